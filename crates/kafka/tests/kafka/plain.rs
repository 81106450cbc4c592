//! Messages in the API's JSON.

use chrono::DateTime;
use fanfare_kafka::Kind;
use fanfare_platform::Proof;
use fanfare_types::kafka::TopicState;
use rdkafka::producer::{FutureProducer, FutureRecord, Producer};
use serde_json::{Value, json};

use crate::support::*;

async fn send_at(site: &Site, topic: &str, time: &str, value: Value) {
    let (millis, value) = (DateTime::parse_from_rfc3339(time).unwrap().timestamp_millis(), value.to_string());
    site.kafka.send_record(FutureRecord::to(topic).partition(0).timestamp(millis).payload(value.as_bytes())).await;
}

#[tokio::test]
async fn events_count_once_alone_in_batches_and_under_every_compression() {
    let Some(site) = Site::open(&[Kind::Events]).await else { return };
    let topic = &site.kafka.events;
    site.send(topic, [view(0), json!({"events": (0..6000).map(view).collect::<Vec<_>>()}), json!({"events": []})])
        .await;
    for codec in ["gzip", "snappy", "lz4", "zstd"] {
        let producer: FutureProducer = site.kafka.config().set("compression.type", codec).create().unwrap();
        let value = with(view(codec), json!({"worth_compressing": "a".repeat(5000)})).to_string();
        producer.send(FutureRecord::to(topic).key(codec).payload(&value), PATIENCE).await.unwrap();
    }
    send_at(&site, topic, "2026-03-01T23:59:59Z", json!({"id": 1, "type": "PRODUCT_LIKED", "product": "hat"})).await;
    let sale = br#"{"id": 1, "type": "PAYMENT_SUCCEEDED", "product": "hat", "price": 999999999999.000001,
                    "occurred_at": "2026-03-01T00:00:00Z"}"#;
    site.send_bytes(topic, None, Some(sale)).await;

    site.consume().await;

    let totals = site.totals("hat").await;
    assert_eq!([&totals["views"], &totals["likes"]], [6004, 1], "an event without a time has its message's");
    assert_eq!(totals["sales"], "999999999999.000001");
    assert_eq!(site.codes().await, [""; 0]);
}

#[tokio::test]
async fn aborted_transactions_do_not_count_and_markers_leave_no_lag() {
    let Some(site) = Site::open(&[Kind::Events]).await else { return };
    let producer: FutureProducer = site.kafka.config().set("transactional.id", &site.kafka.group).create().unwrap();
    producer.init_transactions(PATIENCE).unwrap();
    for is_committed in [true, false] {
        producer.begin_transaction().unwrap();
        let value = view(is_committed).to_string();
        producer.send(FutureRecord::to(&site.kafka.events).key("k").payload(&value), PATIENCE).await.unwrap();
        if is_committed { producer.commit_transaction(PATIENCE) } else { producer.abort_transaction(PATIENCE) }
            .unwrap();
    }

    let _worker = site.start_worker();
    site.caught_up().await;

    assert_eq!(site.views().await, 1);
    site.reported(&site.kafka.events, TopicState::Working, Some(0)).await;
}

#[tokio::test]
async fn posts_are_published_edited_and_deleted_in_order() {
    let Some(site) = Site::open(&[Kind::Posts]).await else { return };
    let topic = &site.kafka.posts;
    let post = |id: &str, body: &str| json!({"id": id, "author": "ann", "body": body});
    send_at(&site, topic, "2026-03-01T10:00:00Z", post("first", "repeated by its producer")).await;
    send_at(&site, topic, "2026-03-01T10:00:05Z", post("first", "repeated by its producer")).await;
    let batch =
        [post("2", "old"), json!({"action": "edit", "id": 2, "body": "new"}), post("3", "gone"), post("4", "gone")];
    let later = [
        json!({"posts": batch}),
        json!({"action": "delete", "id": "3"}),
        json!({"action": "delete", "id": "never seen"}),
        post("3", "gone"),
        post("first", "other content"),
        json!({"action": "edit", "id": "never seen", "body": "lost"}),
        json!({"author": "bob", "body": "twin"}),
        json!({"author": "bob", "body": "twin"}),
    ];
    site.send(topic, later).await;
    site.send_bytes(topic, Some("4"), None).await;
    site.send_bytes(topic, None, Some(br#"{"id": "5", "author": "cy", "body": "", "data": {"z": 1.10, "a": 2}}"#))
        .await;

    site.consume().await;

    assert_eq!(site.bodies_by("ann").await, ["new", "repeated by its producer"]);
    assert_eq!(site.posts_by("ann").await[1]["created_at"], "2026-03-01T10:00:00Z");
    assert_eq!(site.bodies_by("bob").await, ["twin", "twin"]);
    let data = site.feed.post(Proof::system(), &id("5")).await.unwrap().data.unwrap();
    assert_eq!(data.as_json(), r#"{"z": 1.10, "a": 2}"#);
    assert_eq!(site.codes().await, ["id_conflict", "post_not_found"]);
}

#[tokio::test]
async fn follows_keep_their_order_and_register_their_users_but_not_a_deleted_one() {
    let Some(site) = Site::open(&[Kind::Follows]).await else { return };
    let users = json!({"users": [{"id": "ann", "name": "Ann"}, {"id": "gone"}]});
    site.users.register(Proof::system(), from(users)).await.unwrap();
    site.users.delete(Proof::system(), &id("gone"), from(json!({}))).await.unwrap();
    let unfollow = |followee| with(follow("ann", followee), json!({"action": "unfollow"}));
    let batch = ["a", "b", "gone", "c", "d"].map(|followee| follow("ann", followee));
    let messages = [
        json!({"follows": batch}),
        unfollow("a"),
        unfollow("b"),
        follow("ann", "b"),
        unfollow("nobody"),
        unfollow("gone"),
    ];
    site.send(&site.kafka.follows, messages).await;
    site.send_bytes(&site.kafka.follows, Some(&follow("ann", "d").to_string()), None).await;

    site.consume().await;

    assert_eq!(site.following("ann").await, ["b", "c"]);
    assert_eq!(site.account(Proof::system(), &id("ann")).await.unwrap().profile.name.unwrap(), "Ann");
    assert!(site.account(Proof::system(), &id("nobody")).await.is_err());
    assert_eq!(site.codes().await, ["user_deleted", "user_not_found"]);
    assert_eq!(site.letters().await[0].origin.entry, Some(2));
}
