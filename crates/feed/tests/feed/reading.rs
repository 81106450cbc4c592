use fanfare_feed::cache::{Entry, Kind};
use fanfare_platform::Proof;
use fanfare_testing::TestStores;
use fanfare_types::{
    PageRequest,
    feed::NewerRequest,
    page::Position,
    users::{UserBatch, UserUpdate},
};

use crate::world::{World, code, hours_ago, post_id, user};

#[tokio::test]
async fn pages_run_from_the_cache_into_storage_through_equal_times() {
    let world = World::start().await;
    world.configure(2, 10).await;
    world.connect(&[("me", "friend"), ("me", "star"), ("fan", "star")]).await;
    world.settle().await;
    assert!(world.feed_of("me").await.is_empty());
    let (time, mut wanted) = (hours_ago(1), Vec::new());
    for number in 0..45 {
        wanted.insert(0, format!("p{number}"));
        world.post_at(["friend", "star", "friend"][number % 3], &wanted[0], time).await;
    }
    world.settle().await;
    for limit in [1, 7, 45, 100] {
        assert_eq!(world.paged("me", limit).await, wanted);
    }
}

#[tokio::test]
async fn own_posts_show_only_to_a_user_who_follows_themselves() {
    let world = World::start().await;
    world.register(["me"]).await;
    world.post("me", "mine").await;
    assert!(world.feed_of("me").await.is_empty());
    world.connect(&[("me", "me")]).await;
    assert_eq!(world.feed_of("me").await, ["mine"]);
}

#[tokio::test]
async fn every_removal_holds_on_return_in_another_process() {
    let world = World::start().await;
    let other = world.another_process().await;
    world.configure(2, 50).await;
    world.connect(&[("me", "a"), ("me", "b"), ("me", "c"), ("me", "star"), ("fan", "star")]).await;
    for (author, id) in [("a", "a1"), ("a", "a2"), ("b", "b1"), ("c", "c1"), ("star", "s1")] {
        world.post(author, id).await;
    }
    world.settle().await;
    assert_eq!(other.feed_of("me").await, ["s1", "c1", "b1", "a2", "a1"]);

    world.feed.delete_post(Proof::system(), &post_id("a1")).await.unwrap();
    assert_eq!(other.feed_of("me").await, ["s1", "c1", "b1", "a2"]);
    world.feed.hide_post(Proof::system(), &post_id("a2")).await.unwrap();
    assert_eq!(other.feed_of("me").await, ["s1", "c1", "b1"]);
    world.users.set_suspended(Proof::system(), &user("b"), true).await.unwrap();
    assert_eq!(other.feed_of("me").await, ["s1", "c1"]);
    world.delete_user("star").await;
    assert_eq!(other.feed_of("me").await, ["c1"]);
    world.unfollow("me", "c").await;
    assert!(other.feed_of("me").await.is_empty());

    // The feed was rebuilt by the unfollow, while all of these were away.
    world.users.restore(Proof::system(), &user("star")).await.unwrap();
    world.users.set_suspended(Proof::system(), &user("b"), false).await.unwrap();
    assert_eq!(other.feed_of("me").await, ["s1", "b1"]);
    world.feed.unhide_post(Proof::system(), &post_id("a2")).await.unwrap();
    world.settle().await;
    assert_eq!(other.feed_of("me").await, ["s1", "b1", "a2"]);
}

#[tokio::test]
async fn a_page_is_full_behind_a_cache_of_hidden_posts() {
    let world = World::start().await;
    world.configure(100, 10).await;
    world.connect(&[("me", "quiet"), ("me", "loud")]).await;
    for number in 0..33 {
        world.post(if number < 3 { "quiet" } else { "loud" }, &format!("p{number}")).await;
    }
    world.feed_of("me").await;
    world.delete_user("loud").await;
    assert_eq!(world.paged("me", 2).await, ["p2", "p1", "p0"]);
}

#[tokio::test]
async fn a_new_name_shows_on_return() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    world.post("a", "p").await;
    let author = async || {
        let page = world.feed.read(Proof::system(), &user("me"), PageRequest::default()).await.unwrap();
        page.items[0].author.name.clone()
    };
    assert_eq!(author().await, None);
    let users = vec![UserUpdate { name: Some("새 이름".into()), ..UserUpdate::new(user("a")) }];
    world.another_process().await.users.register(Proof::system(), UserBatch { users }).await.unwrap();
    assert_eq!(author().await.unwrap(), "새 이름");
}

#[tokio::test]
async fn newer_posts_are_counted_and_paged_down_to_the_named_one() {
    let world = World::start().await;
    world.configure(100, 10).await;
    world.connect(&[("me", "a")]).await;
    let time = hours_ago(1);
    for number in 0..30 {
        world.post_at("a", &format!("p{number}"), time).await;
    }
    world.feed.delete_post(Proof::system(), &post_id("p4")).await.unwrap();
    let newer = async |than: &str, cursor| {
        let request = NewerRequest { than: post_id(than), limit: None, cursor };
        world.feed.read_newer(Proof::system(), &user("me"), request).await
    };
    let first = newer("p4", None).await.unwrap();
    assert_eq!((first.count, first.items.len(), first.items[0].id.as_str()), (25, 20, "p29"));
    let rest = newer("p4", first.next_cursor).await.unwrap();
    assert_eq!((rest.count, rest.items[4].id.as_str(), rest.next_cursor), (5, "p5", None));
    assert_eq!(newer("p27", None).await.unwrap().count, 2);
    assert_eq!(newer("p29", None).await.unwrap().count, 0);
    assert_eq!(code(newer("never", None).await), "post_not_found");
}

#[tokio::test]
async fn a_cursor_from_outside_of_time_is_harmless() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    world.post("a", "p").await;
    for (extreme, wanted) in [(i64::MAX, 1), (i64::MIN, 0)] {
        let cursor = Some(Entry { micros: extreme, post: extreme }.to_cursor());
        let page = PageRequest { limit: None, cursor };
        assert_eq!(code(world.feed.read(Proof::system(), &user("me"), page.clone()).await), "invalid_cursor");
        assert_eq!(world.feed.posts_by(Proof::system(), &user("a"), page).await.unwrap().items.len(), wanted);
    }
}

#[tokio::test]
async fn paging_that_began_in_storage_skips_nothing_when_a_cache_comes_back() {
    let world = World::without_workers(TestStores::start().await).await;
    world.connect(&[("me", "a")]).await;
    world.feed_of("me").await;
    let empty_list = world.cached_bytes(Kind::Feed, "me").await.unwrap();
    world.evict(Kind::Feed, "me").await;
    world.post("a", "p1").await;
    world.post("a", "p2").await;
    let page = async |cursor| {
        let request = PageRequest { limit: Some(1), cursor };
        world.feed.preview(Proof::system(), &user("me"), request).await.unwrap()
    };
    let first = page(None).await;
    world.overwrite(Kind::Feed, "me", &empty_list).await;
    assert_eq!(page(first.next_cursor).await.items[0].id, post_id("p1"));
}
