//! Kafka's settings and commands. The intake itself is tested in its crate.

use fanfare_testing::{KafkaBroker, TestKafka, TestServer, fanfare_command, lasting_ports};
use serde_json::{Value, json};

use crate::BINARY;

#[tokio::test]
async fn a_server_consumes_under_sasl_and_its_dead_letters_are_replayed_by_command() {
    let Some(kafka) = TestKafka::start().await else { return };
    let mut variables = kafka.variables();
    variables.extend([
        ("FANFARE_KAFKA_BROKERS", kafka.broker.sasl_address.clone()),
        ("FANFARE_KAFKA_CA_FILE", kafka.broker.certificate_file.display().to_string()),
        ("FANFARE_KAFKA_USERNAME", KafkaBroker::USERNAME.to_owned()),
        ("FANFARE_KAFKA_PASSWORD", KafkaBroker::PASSWORD.to_owned()),
    ]);
    let mut server = TestServer::prepare(BINARY).variable("FANFARE_LOG", "info,librdkafka=trace,rdkafka=trace");
    server.command().envs(variables.clone());
    let mut server = server.started().await;
    let dead_letters = |action| {
        let output = fanfare_command(BINARY).args(["dead-letters", action]).envs(variables.clone()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let share = json!({"id": 1, "type": "SHARED", "product": "hat", "occurred_at": "2026-03-01T12:00:00Z"});
    kafka.send(&kafka.events, "hat", &share).await;
    kafka.consumed().await;

    let letter: Value = serde_json::from_str(&dead_letters("list")).unwrap();
    assert_eq!([&letter["code"], &letter["key"], &letter["value"]], ["unknown_type", "hat", &share.to_string()]);
    server
        .post("/v1/metrics", json!({"name": "shares", "event_type": "SHARED", "aggregate": "count", "scale": "linear"}))
        .await
        .success();
    assert_eq!(dead_letters("replay"), "Replayed 1, kept 0.\n");
    kafka.consumed().await;
    server.settle().await;

    let standing = server.get("/v1/boards/default/rankings/daily/products/hat?at=2026-03-01").await.success();
    assert_eq!(standing["metrics"]["custom"]["shares"], "1");
    assert_eq!(dead_letters("list"), "");
    assert!(server.stop().await.success());
    assert!(!server.log().contains(KafkaBroker::PASSWORD));
}

#[tokio::test]
async fn a_bad_setting_is_refused_by_name_and_no_secret_is_repeated() {
    let brokers = format!("127.0.0.1:{}", lasting_ports::<1>()[0]);
    let cases = [
        ("BROKERS", "sasl://ann:a-secret@kafka.invalid:9092", "BROKERS is not valid"),
        ("EVENT_TOPICS", "^every.*", "EVENT_TOPICS is not valid"),
        ("EVENT_TOPICS", "off", "EVENT_TOPICS is off"),
        ("POST_TOPICS", "fanfare.dead-letters", "POST_TOPICS is not valid"),
        ("POST_COLUMNS", "body=text", "POST_COLUMNS needs FANFARE_KAFKA_POST_TOPICS"),
        ("EVENT_COLUMNS", "sku=product", "EVENT_COLUMNS is not valid: the fields are id, type, product"),
        ("PASSWORD", "a-secret", "USERNAME and FANFARE_KAFKA_PASSWORD go together"),
        ("SASL_MECHANISM", "GSSAPI", "SASL_MECHANISM is not valid"),
        ("TLS", "yes", "TLS is not valid"),
        ("CA_FILE", "a-secret", "CA_FILE is not valid"),
    ];
    for (name, value, expected) in cases {
        let server = TestServer::prepare(BINARY).variable("FANFARE_KAFKA_BROKERS", &brokers);
        let refusal = server.variable(&format!("FANFARE_KAFKA_{name}"), value).refusal().await;
        assert!(refusal.contains(&format!("FANFARE_KAFKA_{expected}")) && !refusal.contains("a-secret"), "{refusal}");
    }
    let without_brokers = TestServer::prepare(BINARY).variable("FANFARE_KAFKA_GROUP", "shop");
    assert!(without_brokers.refusal().await.contains("FANFARE_KAFKA_GROUP needs FANFARE_KAFKA_BROKERS"));
    let demo = TestServer::prepare(BINARY).variable("FANFARE_KAFKA_BROKERS", &brokers).argument("--demo");
    assert!(demo.refusal().await.contains("cannot be used with FANFARE_KAFKA_BROKERS"));
}
