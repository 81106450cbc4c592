use chrono::{TimeDelta, Utc};
use fanfare_platform::Proof;
use fanfare_types::{
    PageRequest,
    access::Role,
    feed::{MAX_BODY_CHARS, MAX_DATA_BYTES, NewPost, PostBatch, PostData, PostEdit, PostStatus},
};

use crate::world::{World, code, hours_ago, post_id, staff, user};

fn new_post(id: &str, body: &str) -> NewPost {
    NewPost { id: Some(post_id(id)), ..NewPost::new(user("a"), body) }
}

fn data(json: &str) -> Option<PostData> {
    Some(PostData::from_json(json.to_owned()).unwrap())
}

#[tokio::test]
async fn a_retry_changes_nothing_even_after_an_edit_or_a_deletion() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    let post = NewPost { data: data(r#"{"x": 1, "y": 2}"#), ..new_post("p", "first") };
    let publish = async |post| world.feed.publish(Proof::system(), post).await;
    let stored = publish(post.clone()).await.unwrap();
    assert_eq!(publish(NewPost { data: data(r#"{"y":2,"x":1}"#), ..post.clone() }).await.unwrap(), stored);
    assert_eq!(code(publish(new_post("p", "other")).await), "id_conflict");
    assert_eq!(code(publish(NewPost { created_at: Some(hours_ago(1)), ..post.clone() }).await), "id_conflict");

    let edit = PostEdit { body: Some("second".into()), data: None };
    world.feed.edit_post(Proof::system(), &post_id("p"), edit).await.unwrap();
    assert_eq!(publish(post.clone()).await.unwrap().body, "second");
    for _ in 0..2 {
        world.feed.delete_post(Proof::system(), &post_id("p")).await.unwrap();
    }
    let retried = publish(post).await.unwrap();
    assert_eq!((retried.status, retried.body.as_str(), retried.data), (PostStatus::Deleted, "", None));
    assert_eq!(code(world.feed.post(Proof::system(), &post_id("p")).await), "post_not_found");
    assert_eq!(code(world.feed.unhide_post(Proof::system(), &post_id("p")).await), "post_not_found");
    world.settle().await;
    assert!(world.feed_of("me").await.is_empty());
}

#[tokio::test]
async fn data_comes_back_as_sent_and_an_edit_shows_on_return() {
    let world = World::start().await;
    let other = world.another_process().await;
    world.connect(&[("me", "a")]).await;
    let exact = data(r#"{"z":12345678901234567890123,"a":"\u0000","n":1.10}"#);
    world.feed.publish(Proof::system(), NewPost { data: exact.clone(), ..new_post("p", "text") }).await.unwrap();
    let item =
        async || other.feed.read(Proof::system(), &user("me"), PageRequest::default()).await.unwrap().items.remove(0);
    assert_eq!(item().await.data, exact);
    world
        .feed
        .edit_post(Proof::system(), &post_id("p"), serde_json::from_str(r#"{"data": null}"#).unwrap())
        .await
        .unwrap();
    let edited = item().await;
    assert_eq!((edited.body.as_str(), edited.data, edited.edited_at.is_some()), ("text", None, true));
}

#[tokio::test]
async fn a_batch_takes_the_good_posts_and_names_the_others() {
    let world = World::start().await;
    world.connect(&[("me", "a"), ("me", "banned")]).await;
    world.users.set_suspended(Proof::system(), &user("banned"), true).await.unwrap();
    let posts = vec![
        new_post("z", &"글".repeat(MAX_BODY_CHARS)),
        new_post("y", "same"),
        new_post("y", "same"),
        new_post("y", "other"),
        new_post("long", &"x".repeat(MAX_BODY_CHARS + 1)),
        new_post("nul", "\0"),
        NewPost { data: data(&format!("{:?}", "x".repeat(MAX_DATA_BYTES))), ..new_post("big", "") },
        NewPost { data: data(r#""\ud800""#), ..new_post("broken", "") },
        NewPost { created_at: Some(Utc::now() + TimeDelta::hours(1)), ..new_post("future", "") },
        NewPost::new(user("nobody"), ""),
        NewPost::new(user("banned"), ""),
    ];
    let saved = world.feed.publish_batch(Proof::system(), PostBatch { posts }).await.unwrap();
    assert_eq!((saved.accepted, saved.duplicates), (2, 1));
    let rejected: Vec<_> = saved.rejected.iter().map(|post| (post.index, post.code.as_str())).collect();
    let invalid = "invalid_input";
    let codes = ["id_conflict", invalid, invalid, "too_large", invalid, invalid, "unknown_user", "user_suspended"];
    assert_eq!(rejected, (3..).zip(codes).collect::<Vec<_>>());
    assert_eq!(world.feed_of("me").await, ["y", "z"]);
}

#[tokio::test]
async fn a_timeline_shows_hidden_posts_to_staff_alone() {
    let world = World::start().await;
    world.register(["a"]).await;
    for id in ["p1", "p2", "p3", "p4"] {
        world.post("a", id).await;
    }
    world.feed.hide_post(Proof::system(), &post_id("p2")).await.unwrap();
    world.feed.delete_post(Proof::system(), &post_id("p3")).await.unwrap();
    assert_eq!(code(world.feed.post(Proof::system(), &post_id("p2")).await), "post_not_found");
    let ids = async |proof| {
        let page = world.feed.posts_by(proof, &user("a"), PageRequest::default()).await.unwrap();
        page.items.into_iter().map(|post| post.id.into_string()).collect::<Vec<_>>()
    };
    assert_eq!(ids(Proof::system()).await, ["p4", "p1"]);
    assert_eq!(ids(staff(Role::Support).proof().unwrap()).await, ["p4", "p2", "p1"]);
}

#[tokio::test]
async fn staff_post_only_as_an_official_account() {
    let world = World::start().await;
    world.connect(&[("me", "a")]).await;
    let publish =
        async || world.feed.publish_officially(staff(Role::LiveOps).proof().unwrap(), new_post("p", "news")).await;
    assert_eq!(code(publish().await), "not_official");
    world.users.set_official(Proof::system(), &user("a"), true).await.unwrap();
    publish().await.unwrap();
    assert_eq!(world.feed_of("me").await, ["p"]);
}
