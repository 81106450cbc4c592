use fanfare_feed::cache::Kind;
use fanfare_platform::Proof;
use fanfare_testing::TestStores;
use fanfare_types::{
    PageRequest,
    access::Role,
    audit::AuditFilter,
    feed::{CacheState, Explanation, Verdict, Via},
};

use crate::world::{World, code, post_id, staff, user};

async fn why(world: &World, post: &str) -> Explanation {
    world.feed.explain(Proof::system(), &user("me"), &post_id(post)).await.unwrap()
}

#[tokio::test]
async fn each_reason_comes_with_its_evidence() {
    let mut world = World::without_workers(TestStores::start().await).await;
    world.connect(&[("me", "a")]).await;
    world.feed_of("me").await;
    world.post("a", "p").await;
    world.post("a", "newer").await;
    assert_eq!(why(&world, "p").await.verdict, Verdict::FanOutUnderWay);
    let check = world.feed.check(Proof::system(), &user("me")).await.unwrap();
    assert_eq!((check.cache, check.arriving.len()), (CacheState::Matches, 2));
    world.start_workers();
    world.settle().await;
    let shown = why(&world, "p").await;
    assert_eq!((shown.verdict, shown.position, shown.via), (Verdict::Shown, Some(2), Some(Via::Pushed)));

    let (ops, reason) = (staff(Role::LiveOps), async || {
        let Explanation { verdict, cause, .. } = why(&world, "p").await;
        (verdict, cause.map(|cause| cause.by))
    });
    let by_staff = Some("On Call".to_owned());
    world.unfollow("me", "a").await;
    assert_eq!(reason().await, (Verdict::NotFollowing, None));
    world.users.set_suspended(ops.proof().unwrap(), &user("a"), true).await.unwrap();
    assert_eq!(reason().await, (Verdict::AuthorSuspended, by_staff.clone()));
    world.feed.hide_post(ops.proof().unwrap(), &post_id("p")).await.unwrap();
    assert_eq!(reason().await, (Verdict::PostHidden, by_staff.clone()));
    world.users.delete(ops.proof().unwrap(), &user("a"), Default::default()).await.unwrap();
    assert_eq!(reason().await, (Verdict::AuthorDeleted, by_staff));
    world.feed.delete_post(Proof::system(), &post_id("p")).await.unwrap();
    assert_eq!(reason().await, (Verdict::PostDeleted, Some("Fanfare".to_owned())));
}

#[tokio::test]
async fn a_damaged_cache_is_found_and_mended() {
    let world = World::start().await;
    world.connect(&[("me", "a"), ("other", "stranger")]).await;
    let check = async || world.feed.check(Proof::system(), &user("me")).await.unwrap();
    assert_eq!(check().await.cache, CacheState::NotCached);
    world.feed_of("me").await;
    world.feed_of("other").await;
    world.post("a", "lost").await;
    world.post("stranger", "stray").await;
    world.settle().await;
    assert_eq!((check().await.cache, check().await.cached_posts), (CacheState::Matches, 1));

    world.overwrite(Kind::Feed, "me", &world.cached_bytes(Kind::Feed, "other").await.unwrap()).await;
    let found = check().await;
    assert_eq!(
        (found.cache, found.missing, found.unexpected),
        (CacheState::Differs, vec![post_id("lost")], vec![post_id("stray")])
    );
    assert_eq!(why(&world, "lost").await.verdict, Verdict::MissingFromCache);
    world.feed.fan_out_again(Proof::system(), &post_id("lost")).await.unwrap();
    world.settle().await;
    assert_eq!(check().await.missing, []);
    world.feed.rebuild(Proof::system(), &user("me")).await.unwrap();
    assert_eq!(check().await.cache, CacheState::Matches);
    assert_eq!(world.feed_of("me").await, ["lost"]);
}

#[tokio::test]
async fn a_look_changes_nothing_for_the_user_and_is_audited() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    world.post("a", "p").await;
    let look = async |proof| world.feed.preview(proof, &user("me"), PageRequest::default()).await;
    let last_seen = async || fanfare_users::find(world.platform.db(), &user("me")).await.unwrap().last_seen_at;
    assert_eq!(look(staff(Role::Support).proof().unwrap()).await.unwrap().items.len(), 1);
    assert_eq!((last_seen().await, world.cached_bytes(Kind::Feed, "me").await), (None, None));
    let log = world.platform.audit_log(Proof::system(), AuditFilter::default(), PageRequest::default()).await.unwrap();
    assert_eq!((log.items[0].action.as_str(), log.items[0].object_id.as_str()), ("user.view_feed", "me"));
    world.feed_of("me").await;
    assert!(last_seen().await.is_some());

    world.delete_user("me").await;
    assert_eq!(look(staff(Role::Support).proof().unwrap()).await.unwrap().items.len(), 1);
    assert_eq!(code(look(Proof::system()).await), "user_not_found");
}
