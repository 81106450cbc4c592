use fanfare_kafka::{Cleared, Kind};
use fanfare_platform::Proof;
use fanfare_types::kafka::TopicState;
use rdkafka::admin::{AdminOptions, AlterConfig, ResourceSpecifier};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_bad_message_is_kept_with_its_cause_and_blocks_nothing() {
    let Some(site) = Site::open(&[Kind::Events]).await else { return };
    site.kafka.create_topic(&site.kafka.dead_letters, &[("max.message.bytes", "4000")]).await;
    let topic = &site.kafka.events;
    let unknown = with(view("bad"), json!({"type": "SHARED"}));
    site.send_bytes(topic, Some("a key"), Some(b"\xff not JSON")).await;
    let messages = [
        json!({"events": [view(1), unknown, 5, view(2)]}),
        json!("x".repeat(5000)),
        json!({"events": vec![0; 10_001]}),
        json!({"events": [view(3)], "sender": "unknown"}),
        with(view("bad"), json!({"id": "\0"})),
        json!({"events": vec![json!(["x".repeat(1000)]); 20]}),
        view(4),
    ];
    site.send(topic, messages).await;
    site.send_bytes(topic, None, Some(("[".repeat(100_000) + &"]".repeat(100_000)).as_bytes())).await;

    let _worker = site.start_worker();
    site.caught_up().await;

    assert_eq!(site.views().await, 3);
    let letters = site.letters().await;
    let summary: Vec<_> = letters.iter().map(|it| (it.origin.offset, it.origin.entry, &*it.code, it.omitted)).collect();
    let mut expected = vec![
        (0, None, "invalid_input", false),
        (1, Some(1), "unknown_type", false),
        (1, Some(2), "invalid_input", false),
        (2, None, "invalid_input", true),
        (3, None, "too_large", true),
        (4, None, "invalid_input", false),
        (5, None, "invalid_id", false),
    ];
    expected.extend((0..20).map(|entry| (6, Some(entry), "invalid_input", false)));
    expected.push((8, None, "invalid_input", true));
    assert_eq!(summary, expected);
    assert_eq!((&letters[0].origin.topic, letters[0].key.as_deref()), (topic, Some(&b"a key"[..])));
    assert_eq!(letters[0].value.as_deref(), Some(&b"\xff not JSON"[..]));
    assert_eq!(letters[1].value, Some(unknown.to_string().into_bytes()));
    assert_eq!(letters[1].detail, r#""SHARED" is not an event type"#);
    site.reported(&site.kafka.dead_letters, TopicState::Working, Some(28)).await;
}

#[tokio::test]
async fn a_replay_applies_what_has_been_mended_and_a_discard_clears_the_rest() {
    let Some(site) = Site::open(&[Kind::Follows]).await else { return };
    site.users.register(Proof::system(), from(json!({"users": [{"id": "bob"}]}))).await.unwrap();
    site.users.delete(Proof::system(), &id("bob"), from(json!({}))).await.unwrap();
    site.send(&site.kafka.follows, [json!({"follows": [follow("ann", "bob"), follow("ann", "cy")]}), json!({})]).await;
    let _worker = site.start_worker();
    site.caught_up().await;
    site.users.restore(Proof::system(), &id("bob")).await.unwrap();
    assert_eq!(site.following("ann").await, ["cy"]);

    let replayed = site.dead_letters().await.replay(Some("user_deleted")).await.unwrap();
    site.caught_up().await;

    assert_eq!(replayed, Cleared { taken: 1, kept: 1 });
    assert_eq!(site.following("ann").await, ["bob", "cy"]);
    assert_eq!(site.codes().await, ["invalid_input"]);
    assert_eq!(site.dead_letters().await.discard(None).await.unwrap(), Cleared { taken: 1, kept: 0 });
    assert_eq!(site.codes().await, [""; 0]);
}

#[tokio::test]
async fn an_offset_is_committed_only_when_its_dead_letter_is_stored() {
    let Some(site) = Site::open(&[Kind::Events]).await else { return };
    // A compacted topic refuses a message without a key.
    site.kafka.create_topic(&site.kafka.dead_letters, &[("cleanup.policy", "compact")]).await;
    site.send(&site.kafka.events, [with(view(1), json!({"type": "SHARED"})), view(2)]).await;

    let worker = site.start_worker();
    let paused = site.reported(&site.kafka.events, TopicState::Paused, Some(2)).await;
    worker.stop().await;

    assert!(paused.cause.unwrap().contains("cannot store a dead letter"));
    assert_eq!(site.kafka.lag().await, 2);
    let mended = AlterConfig::new(ResourceSpecifier::Topic(&site.kafka.dead_letters)).set("cleanup.policy", "delete");
    site.kafka.admin().alter_configs([&mended], &AdminOptions::new()).await.unwrap().remove(0).unwrap();
    site.consume().await;
    assert_eq!((site.views().await, site.codes().await), (json!(1), vec!["unknown_type".to_owned()]));
}
