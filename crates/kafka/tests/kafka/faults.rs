//! Redeliveries, stalls and outages.

use std::time::Duration;

use fanfare_kafka::Kind;
use fanfare_platform::{Error, Proof, bookmark::Move};
use fanfare_testing::eventually;
use fanfare_types::kafka::TopicState;
use rdkafka::{admin::AdminOptions, producer::FutureRecord};
use serde_json::json;

use crate::support::*;

const SHORT_STALL: Duration = Duration::from_secs(3);

#[tokio::test]
async fn a_redelivery_of_everything_changes_nothing() {
    let Some(site) = Site::open(&[Kind::Events, Kind::Posts, Kind::Follows]).await else { return };
    site.send(&site.kafka.events, [view(1), json!("bad")]).await;
    site.send(&site.kafka.follows, [follow("ann", "bob"), follow("ann", "cy")]).await;
    let posts = [
        json!({"author": "bob", "body": "no id"}),
        json!({"id": "p", "author": "bob", "body": "first"}),
        json!({"action": "edit", "id": "p", "body": "edited in Kafka"}),
    ];
    site.send(&site.kafka.posts, posts).await;
    site.consume().await;
    site.feed.unfollow(Proof::system(), &id("ann"), &id("bob")).await.unwrap();
    site.feed.edit_post(Proof::system(), &id("p"), from(json!({"body": "edited in the API"}))).await.unwrap();

    site.await_members(0).await;
    site.kafka.admin().delete_groups(&[&site.kafka.group], &AdminOptions::new()).await.unwrap().remove(0).unwrap();
    site.send(&site.kafka.follows, [follow("ann", "dan")]).await;
    assert_eq!(site.kafka.lag().await, 8);
    site.consume().await;

    assert_eq!(site.views().await, 1);
    assert_eq!(site.following("ann").await, ["cy", "dan"]);
    assert_eq!(site.bodies_by("bob").await, ["edited in the API", "no id"]);
    assert_eq!(site.codes().await, ["invalid_input"]);
}

#[tokio::test]
async fn a_bookmark_moves_with_its_operation_or_neither_happens() {
    let Some(site) = Site::open(&[]).await else { return };
    site.users.register(Proof::system(), from(json!({"users": [{"id": "ann"}, {"id": "bob"}]}))).await.unwrap();
    let step = |from: i32, to: i32| Move { name: "log".to_owned(), from: json!(from), to: json!(to) };
    let follow = async |target| site.feed.follow(Proof::system(), &id("ann"), &id(target)).await;

    step(0, 1).along_with(follow("bob")).await.unwrap();
    step(1, 2).along_with(site.feed.unfollow(Proof::system(), &id("ann"), &id("bob"))).await.unwrap();
    let overtaken = step(0, 1).along_with(follow("bob")).await;
    let refused = step(2, 3).along_with(follow("nobody")).await;

    assert!(matches!((overtaken, refused), (Err(Error::Unavailable(_)), Err(Error::Refused(_)))));
    assert_eq!(site.following("ann").await, [""; 0]);
    assert_eq!(site.platform.bookmark("log").await.unwrap(), Some(json!(2)));
}

#[tokio::test]
async fn a_stalled_consumer_loses_its_partitions_and_then_repeats_nothing() {
    let Some(mut site) = Site::open(&[Kind::Follows]).await else { return };
    let (topic, unusable) = (site.kafka.follows.clone(), format!("{}.compacted", site.kafka.group));
    site.kafka.create_topic(&unusable, &[("cleanup.policy", "compact")]).await;
    let unfollow = with(follow("ann", "a"), json!({"action": "unfollow"}));
    site.send(&topic, [json!({"follows": [follow("ann", "a"), unfollow, follow("ann", "b"), "bad"]})]).await;
    (site.settings.longest_stall, site.settings.dead_letter_topic) = (SHORT_STALL, unusable);
    let _stalled = site.start_worker();
    site.reported(&topic, TopicState::Paused, Some(1)).await;
    site.await_members(0).await;
    // The bookmark is now within the message.
    site.feed.follow(Proof::system(), &id("ann"), &id("a")).await.unwrap();

    site.settings.dead_letter_topic = site.kafka.dead_letters.clone();
    site.consume().await;
    site.feed.unfollow(Proof::system(), &id("ann"), &id("b")).await.unwrap();
    site.send(&topic, [follow("ann", "c")]).await;
    site.caught_up().await;

    assert_eq!(site.following("ann").await, ["a", "c"]);
    assert_eq!(site.codes().await, ["invalid_input"]);
}

#[tokio::test]
async fn an_outage_of_postgres_that_outlasts_the_membership_drops_nothing() {
    let Some(mut site) = Site::open(&[Kind::Events]).await else { return };
    site.settings.longest_stall = SHORT_STALL;
    let _worker = site.start_worker();
    site.send(&site.kafka.events, [view("before")]).await;
    site.caught_up().await;

    site.stores.stop_postgres().await;
    for number in 0..50 {
        site.kafka.send(&site.kafka.events, &number.to_string(), &view(number)).await;
    }
    site.await_members(0).await;
    assert_eq!(site.kafka.lag().await, 50);
    site.stores.restart_postgres().await;
    site.caught_up().await;

    assert_eq!(site.views().await, 51);
    assert_eq!(site.codes().await, [""; 0]);
}

#[tokio::test]
async fn workers_keep_the_order_of_each_key_through_rebalances() {
    let Some(site) = Site::open(&[Kind::Follows]).await else { return };
    let (first, _second) = (site.start_worker(), site.start_worker());
    let send_round = async |round: usize| {
        for (user, star) in (0..6).flat_map(|user| (0..10).map(move |star| (format!("user{user}"), star))) {
            let action = if star % 3 == round { json!({}) } else { json!({"action": "unfollow"}) };
            site.kafka.send(&site.kafka.follows, &user, &with(follow(&user, &star.to_string()), action)).await;
        }
    };

    tokio::join!(send_round(0), site.kafka.rebalance());
    tokio::join!(send_round(1), first.stop());
    send_round(2).await;
    site.caught_up().await;

    for user in 0..6 {
        assert_eq!(site.following(&format!("user{user}")).await, ["2", "5", "8"]);
    }
}

#[tokio::test]
async fn a_topic_that_is_created_anew_is_not_taken_for_a_redelivery() {
    let Some(site) = Site::open(&[Kind::Events]).await else { return };
    let topic = &site.kafka.events;
    let recreate = async || {
        let options = AdminOptions::new().operation_timeout(Some(PATIENCE));
        site.kafka.admin().delete_topics(&[topic], &options).await.unwrap().remove(0).unwrap();
        site.kafka.create_topic(topic, &[]).await;
        eventually("the offsets are forgotten", async || (site.kafka.lag().await == 0).then_some(())).await;
    };
    site.send(topic, (0..2).map(view)).await;
    site.consume().await;

    recreate().await;
    site.send(topic, (2..5).map(view)).await;
    site.consume().await;
    assert_eq!(site.views().await, 5, "a longer topic is told by its later timestamps");

    recreate().await;
    let (value, an_hour_ago) = (view(5).to_string(), site.platform.now().timestamp_millis() - 3_600_000);
    site.kafka.send_record(FutureRecord::to(topic).partition(0).timestamp(an_hour_ago).payload(value.as_bytes())).await;
    site.consume().await;
    assert_eq!(site.views().await, 6, "one with earlier timestamps is told by its length");
}
