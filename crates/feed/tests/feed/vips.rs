use fanfare_feed::cache::Kind;
use fanfare_platform::Proof;
use fanfare_types::{
    PageRequest,
    feed::{FeedSettingsChange, Via, VipReason},
};

use crate::world::{World, code, user};

async fn star_with_ten_fans() -> World {
    let world = World::start().await;
    world.connect(&(0..10).map(|number| (format!("f{number}"), "star")).collect::<Vec<_>>()).await;
    world
}

async fn reasons(world: &World) -> Vec<VipReason> {
    world.settle().await;
    let vips = world.feed.vips(Proof::system(), PageRequest::default()).await.unwrap();
    vips.items.iter().map(|vip| vip.reason).collect()
}

#[tokio::test]
async fn crossing_either_way_loses_and_repeats_nothing() {
    let world = star_with_ten_fans().await;
    let mut wanted = Vec::new();
    for (number, (threshold, via)) in
        [(99, Via::Pushed), (5, Via::Pulled), (99, Via::Pushed), (5, Via::Pulled)].iter().enumerate()
    {
        world.configure(*threshold, 50).await;
        wanted.insert(0, format!("crossing{number}"));
        world.post("star", &wanted[0]).await;
        world.settle().await;
        // One reader keeps their list from before the crossing, and one has it built after.
        world.evict(Kind::Feed, "f1").await;
        assert_eq!((world.feed_of("f0").await, world.feed_of("f1").await), (wanted.clone(), wanted.clone()));
        wanted.insert(0, format!("after{number}"));
        world.post("star", &wanted[0]).await;
        world.settle().await;
        assert_eq!((world.ways("f0").await[0], world.ways("f1").await[0]), (*via, *via));
        assert_eq!((world.feed_of("f0").await, world.feed_of("f1").await), (wanted.clone(), wanted.clone()));
    }
}

#[tokio::test]
async fn an_evicted_vip_list_is_built_again() {
    let world = star_with_ten_fans().await;
    world.configure(5, 50).await;
    world.post("star", "p1").await;
    world.settle().await;
    world.feed_of("f0").await;
    world.evict(Kind::Timeline, "star").await;
    world.post("star", "p2").await;
    world.settle().await;
    assert_eq!(world.feed_of("f0").await, ["p2", "p1"]);
    assert_eq!(world.ways("f0").await, [Via::Pulled; 2]);
}

#[tokio::test]
async fn demotion_waits_until_well_below_the_threshold() {
    let world = star_with_ten_fans().await;
    assert_eq!(world.feed.threshold_effect(Proof::system(), 10).await.unwrap().promoted, 1);
    world.configure(10, 50).await;
    assert_eq!(reasons(&world).await, [VipReason::OverThreshold]);
    assert_eq!(world.feed.threshold_effect(Proof::system(), 12).await.unwrap().demoted, 0);
    assert_eq!(world.feed.threshold_effect(Proof::system(), i64::MAX).await.unwrap().demoted, 1);
    world.unfollow("f0", "star").await;
    world.unfollow("f1", "star").await;
    assert_eq!(reasons(&world).await, [VipReason::WithinMargin]);
    world.unfollow("f2", "star").await;
    assert_eq!(reasons(&world).await, []);
    assert_eq!(world.feed.near_vips(Proof::system()).await.unwrap()[0].followers, 7);
}

#[tokio::test]
async fn an_override_beats_the_threshold_until_it_is_cleared() {
    let world = star_with_ten_fans().await;
    world.feed_of("f0").await;
    let set = async |vip| world.feed.override_vip(Proof::system(), &user("star"), vip).await.unwrap();
    set(Some(true)).await;
    world.post("star", "p").await;
    assert_eq!(reasons(&world).await, [VipReason::AlwaysByOverride]);
    assert_eq!(world.feed_of("f0").await, ["p"]);
    set(Some(false)).await;
    world.configure(1, 50).await;
    assert_eq!(reasons(&world).await, []);
    set(None).await;
    assert_eq!(reasons(&world).await, [VipReason::OverThreshold]);
}

#[tokio::test]
async fn settings_are_checked_and_not_saved_over_a_colleagues() {
    let world = World::start().await;
    let seen = Some(world.feed.settings(Proof::system()).await.unwrap());
    let change = async |change| world.feed.change_settings(Proof::system(), change).await;
    assert_eq!(
        code(change(FeedSettingsChange { vip_threshold: Some(0), ..Default::default() }).await),
        "invalid_input"
    );
    assert_eq!(code(change(FeedSettingsChange { cached_posts: Some(9), ..Default::default() }).await), "invalid_input");
    world.configure(7, i64::MAX).await;
    let stale = FeedSettingsChange { seen, ..Default::default() };
    assert_eq!(code(change(FeedSettingsChange { vip_threshold: Some(8), ..stale.clone() }).await), "setting_changed");
    assert_eq!(
        change(FeedSettingsChange { cleanup_rows_per_second: Some(1), ..stale }).await.unwrap().vip_threshold,
        7
    );
}
