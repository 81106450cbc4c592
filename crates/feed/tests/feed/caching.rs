//! The cache changes a read's cost, never its content.

use chrono::Utc;
use fanfare_feed::cache::{Claim, Entry, Found, Kind, MAX_PULLED_AUTHORS};
use fanfare_platform::Proof;
use fanfare_testing::{TestStores, eventually};
use fanfare_types::feed::{FanOutState, NewPost, PostBatch, Via};

use crate::world::{World, hours_ago, post_id, user};

#[tokio::test]
async fn only_readers_have_a_cached_feed_and_it_expires() {
    let world = World::start().await;
    world.connect(&[("reader", "a"), ("dormant", "a")]).await;
    world.feed_of("reader").await;
    world.post("a", "p").await;
    world.settle().await;
    assert_eq!((world.ways("reader").await, world.ways("dormant").await), (vec![Via::Pushed], vec![Via::Storage]));
    assert_eq!(world.cached_bytes(Kind::Feed, "dormant").await, None);
    let (mut link, key) = world.list_key(Kind::Feed, "reader").await;
    assert!(redis::cmd("TTL").arg(key).query_async::<i64>(&mut link).await.unwrap() > 0);
    let fan_out = world.feed.post_report(Proof::system(), &post_id("p")).await.unwrap().fan_out.unwrap();
    assert_eq!((fan_out.state, fan_out.visited, fan_out.delivered), (FanOutState::Pushed, 2, 1));
}

#[tokio::test]
async fn a_list_is_trimmed_without_losing_a_post_that_came_out_of_order() {
    let world = World::start().await;
    world.configure(100, 10).await;
    world.connect(&[("me", "a")]).await;
    world.feed_of("me").await;
    let ages: Vec<_> = (0..60).map(|number| number * 37 % 60).collect();
    for batch in ages.chunks(6) {
        for age in batch {
            world.post_at("a", &format!("p{age}"), hours_ago(*age)).await;
        }
        world.settle().await;
    }
    let bytes = world.cached_bytes(Kind::Feed, "me").await.unwrap();
    assert!((30 + 10 * 12..=30 + 15 * 12).contains(&bytes.len()), "{} bytes", bytes.len());
    assert_eq!(world.paged("me", 7).await, (0..60).map(|age| format!("p{age}")).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_push_during_a_build_is_kept() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    let claim = Claim { version: 1, token: 7 };
    world.overwrite(Kind::Feed, "me", &claim.encode()).await;
    world.post("a", "during").await;
    world.settle().await;
    let claimed = world.cached_bytes(Kind::Feed, "me").await;
    assert_eq!(Found::decode(claimed.as_deref(), 1, 200), Found::ToBuild(Some(claim)));

    assert_eq!(world.feed_of("me").await, ["during"]);
    let pushed = &claimed.unwrap()[claim.encode().len()..];
    let built = world.cached_bytes(Kind::Feed, "me").await.unwrap();
    assert!(pushed.len() == 12 && built.ends_with(pushed));
    assert!(matches!(Found::decode(Some(&built), 1, 200), Found::Usable(list) if list.entries.len() == 1));
}

#[tokio::test]
async fn a_push_that_arrives_after_the_unfollow_and_the_rebuild_does_not_show() {
    let world = World::start().await;
    world.connect(&[("me", "a"), ("me", "b")]).await;
    let time = Utc::now();
    world.post_at("a", "late", time).await;
    world.post("b", "wanted").await;
    world.settle().await;
    world.unfollow("me", "a").await;
    assert_eq!(world.feed_of("me").await, ["wanted"]);
    let list = world.cached_bytes(Kind::Feed, "me").await.unwrap();
    world.overwrite(Kind::Feed, "me", &[list, Entry::encode_pushed(&[Entry::new(time, 1)])].concat()).await;
    assert_eq!(world.feed_of("me").await, ["wanted"]);
}

#[tokio::test]
async fn an_import_of_old_posts_shows_in_cached_feeds() {
    let world = World::start().await;
    world.configure(2, 50).await;
    world.connect(&[("me", "a"), ("me", "star"), ("fan", "star")]).await;
    world.settle().await;
    world.feed_of("me").await;
    let post = |age: i64| NewPost {
        id: Some(post_id(&format!("p{age}"))),
        created_at: Some(hours_ago(age)),
        ..NewPost::new(user(["a", "star"][age as usize % 2]), "")
    };
    world.feed.publish_batch(Proof::system(), PostBatch { posts: (0..2500).map(post).collect() }).await.unwrap();
    world.settle().await;
    assert_eq!(world.paged("me", 100).await, (0..2500).map(|age| format!("p{age}")).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_fan_out_of_several_chunks_reaches_the_last_follower_in_a_cluster() {
    let mut world = World::without_workers(TestStores::start_with_redis_cluster().await).await;
    let fans = fanfare_feed::fan_out::CHUNK + 5;
    world.connect(&(0..fans).map(|number| (format!("fan{number:05}"), "big")).collect::<Vec<_>>()).await;
    world.connect(&[("fan00000", "small")]).await;
    let readers = [0, 1, fans - 6, fans - 5, fans - 1].map(|number| format!("fan{number:05}"));
    for reader in &readers {
        world.feed_of(reader).await;
    }
    world.post("big", "first").await;
    world.post("small", "second").await;
    world.start_workers();
    world.settle().await;
    for reader in &readers {
        assert_eq!(world.ways(reader).await.pop(), Some(Via::Pushed));
    }
    let report = async |id| world.feed.post_report(Proof::system(), &post_id(id)).await.unwrap().fan_out.unwrap();
    let (first, second) = (report("first").await, report("second").await);
    assert_eq!((first.followers, first.visited, first.delivered), (fans, fans, 5));
    let end = |it: &fanfare_types::feed::FanOut| it.queued_at.timestamp_micros() as f64 + it.seconds * 1e6;
    assert!(end(&second) < end(&first), "the small post finishes a step before the big one");
}

#[tokio::test]
async fn feeds_are_right_and_idle_comes_while_redis_is_away() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    world.post("a", "before").await;
    world.settle().await;
    world.feed_of("me").await;
    let old_list = world.cached_bytes(Kind::Feed, "me").await.unwrap();

    world.stores.stop_redis().await;
    world.post("a", "during").await;
    assert_eq!(world.feed_of("me").await, ["during", "before"]);
    world.settle().await;
    world.stores.start_redis().await;
    eventually("the cache is back", async || world.platform.cache().link().ok()).await;
    // As if Redis had only been frozen, and still held the list.
    world.overwrite(Kind::Feed, "me", &old_list).await;
    assert_eq!(world.feed_of("me").await, ["during", "before"]);
    world.post("a", "after").await;
    world.settle().await;
    assert_eq!(world.ways("me").await, [Via::Pushed, Via::Storage, Via::Storage]);
}

#[tokio::test]
async fn a_reader_of_very_many_vips_is_served_from_storage() {
    let world = World::start().await;
    world.configure(1, 10).await;
    world.connect(&(0..=MAX_PULLED_AUTHORS).map(|number| ("me", format!("star{number}"))).collect::<Vec<_>>()).await;
    world.settle().await;
    world.post("star0", "p0").await;
    assert_eq!(world.feed_of("me").await, ["p0"]);
    world.post("star100", "p1").await;
    assert_eq!(world.feed_of("me").await, ["p1", "p0"]);
}
