//! Change events, written as Debezium's documentation describes them.

use fanfare_kafka::Kind;
use serde_json::{Value, json};

use crate::support::*;

const NULL: Value = Value::Null;
const UNAVAILABLE: &str = "__debezium_unavailable_value";

fn change(op: &str, before: Value, after: Value) -> Value {
    json!({"before": before, "after": after, "source": {"connector": "postgresql"}, "op": op, "ts_ms": 1})
}

fn with_schema(columns: Value, payload: Value) -> Value {
    let row = |name| json!({"type": "struct", "fields": columns, "optional": true, "field": name});
    json!({"schema": {"type": "struct", "fields": [row("before"), row("after")]}, "payload": payload})
}

fn row(id: u32, text: &str) -> Value {
    json!({"id": id, "user_id": 7, "text": text, "data": null, "likes": 0, "deleted_at": null})
}

#[tokio::test]
async fn a_table_of_posts_is_mirrored() {
    let Some(mut site) = Site::open(&[Kind::Posts]).await else { return };
    site.map_columns("author=user_id, body=text");
    let topic = &site.kafka.posts;
    site.send(topic, (1..=6).map(|id| change("r", NULL, row(id, "snapshot")))).await;
    let changes = [
        change("u", NULL, with(row(1, "edited"), json!({"data": r#"{"image": "a.png"}"#}))),
        change("u", NULL, with(row(1, UNAVAILABLE), json!({"data": UNAVAILABLE, "likes": 1}))),
        change("d", json!({"id": 2, "user_id": 0, "text": ""}), NULL),
        change("u", NULL, with(row(3, "snapshot"), json!({"deleted_at": 1_772_366_400_000_000_i64}))),
        change("u", NULL, row(2, "a deleted post stays so")),
        change("u", NULL, row(5, "edited, and then changed back unseen")),
        change("c", NULL, row(7, "created")),
        change("u", NULL, row(8, "first seen in an update")),
        change("r", NULL, row(5, "snapshot")),
        change("r", NULL, row(6, "a second snapshot")),
        change("u", NULL, row(9, UNAVAILABLE)),
        change("u", NULL, with(row(7, "taken over"), json!({"user_id": 8}))),
        change("c", NULL, json!({"id": 10, "user_id": 7, "body": "not the mapped column"})),
        change("t", NULL, NULL),
        change("u", NULL, with(row(7, "created"), json!({"is_deleted": "N"}))),
        change("u", NULL, with(row(7, "created"), json!({"deleted_at": "9999-12-31T00:00:00Z"}))),
    ];
    site.send(topic, changes).await;
    let key = json!({"schema": {"type": "struct", "fields": [{"type": "int32", "field": "id"}]}, "payload": {"id": 4}});
    site.send_bytes(topic, Some(&key.to_string()), None).await;
    site.send_bytes(topic, Some(r#"{"id": 2}"#), None).await;

    site.consume().await;

    let posts = site.posts_by("7").await;
    let shown: Vec<_> = posts.iter().map(|post| json!([post["id"], post["body"], post["data"]])).collect();
    let expected = json!([
        ["8", "first seen in an update", null],
        ["7", "created", null],
        ["6", "a second snapshot", null],
        ["5", "snapshot", null],
        ["1", "edited", {"image": "a.png"}],
    ]);
    assert_eq!(json!(shown), expected);
    assert_eq!(site.codes().await, ["value_unavailable", "id_conflict", "missing_column", "truncate", "invalid_input"]);
}

#[tokio::test]
async fn times_are_read_in_every_unit_with_and_without_a_schema() {
    let Some(site) = Site::open(&[Kind::Posts]).await else { return };
    let seconds = 1_772_366_400_i64;
    let cases = [
        ("io.debezium.time.Date", json!(seconds / 86_400), "2026-03-01T00:00:00Z"),
        ("io.debezium.time.Timestamp", json!(seconds * 1000 + 123), "2026-03-01T12:00:00.123Z"),
        ("org.apache.kafka.connect.data.Timestamp", json!(seconds * 1000), "2026-03-01T12:00:00Z"),
        ("io.debezium.time.MicroTimestamp", json!(1_529_507_596_945_104_i64), "2018-06-20T15:13:16.945104Z"),
        ("io.debezium.time.NanoTimestamp", json!(seconds * 1_000_000_000 + 1999), "2026-03-01T12:00:00.000001Z"),
        ("io.debezium.time.ZonedTimestamp", json!("2026-03-01T12:00:00.5Z"), "2026-03-01T12:00:00.500Z"),
    ];
    let post = |id: &str, author: &str, time: &Value| {
        change("c", NULL, json!({"id": id, "author": author, "body": "", "created_at": time}))
    };
    for (name, time, _) in &cases {
        let described = with_schema(json!([{"field": "created_at", "name": name}]), post(name, name, time));
        site.send(&site.kafka.posts, [described, post(&format!("bare {name}"), name, time)]).await;
    }
    site.send(&site.kafka.posts, [0, 9_223_372_036_825_200_000_i64].map(|time| post("p", "ann", &json!(time)))).await;

    site.consume().await;

    for (name, _, expected) in cases {
        let times: Vec<_> = site.posts_by(name).await.iter().map(|post| post["created_at"].clone()).collect();
        assert_eq!(times, [expected; 2], "{name}");
    }
    assert_eq!(site.codes().await, ["invalid_input"; 2]);
}

#[tokio::test]
async fn decimals_are_exact_or_refused() {
    let Some(mut site) = Site::open(&[Kind::Events]).await else { return };
    site.map_columns("product=sku");
    let sale = |sku: &str, price: Value| {
        let row = json!({"id": 1, "type": "PAYMENT_SUCCEEDED", "sku": sku, "price": price, "quantity": 2});
        change("c", NULL, with(row, json!({"occurred_at": 1_772_366_400_000_000_i64})))
    };
    let decimal =
        json!([{"field": "price", "name": "org.apache.kafka.connect.data.Decimal", "parameters": {"scale": "2"}}]);
    let messages = [
        // 0x0513 is 1299, 0x0080 is 128, and 0xff is -1.
        with_schema(decimal.clone(), sale("precise", json!("BRM="))),
        with_schema(decimal.clone(), sale("numeric", json!(12.99))),
        sale("variable", json!({"scale": 3, "value": "AIA="})),
        sale("string", json!("12.99")),
        with_schema(decimal, sale("negative", json!("/w=="))),
        sale("without its scale", json!("BRM=")),
        change("d", json!({"id": 1}), NULL),
    ];
    site.send(&site.kafka.events, messages).await;
    site.send_bytes(&site.kafka.events, Some(r#"{"id": 1}"#), None).await;

    site.consume().await;

    for (product, sales) in [("precise", "25.98"), ("numeric", "25.98"), ("variable", "0.256"), ("string", "25.98")] {
        assert_eq!(site.totals(product).await["sales"], sales, "{product}");
    }
    assert_eq!(site.codes().await, ["invalid_price"; 2]);
}

#[tokio::test]
async fn a_table_of_follows_is_mirrored() {
    let Some(mut site) = Site::open(&[Kind::Follows]).await else { return };
    site.map_columns("follower=from_id,followee=to_id,deleted=ended");
    let row = |from: u32, to: u32| json!({"id": to, "from_id": from, "to_id": to, "ended": false});
    let topic = &site.kafka.follows;
    site.send(topic, (2..=6).map(|to| change("r", NULL, row(1, to)))).await;
    let changes = [
        change("d", row(1, 2), NULL),
        change("u", row(1, 3), row(1, 7)),
        change("u", NULL, with(row(1, 4), json!({"ended": true}))),
        change("d", with(row(0, 0), json!({"id": 6})), NULL),
        change("c", NULL, row(1, 8)),
    ];
    site.send(topic, changes).await;
    site.send_bytes(topic, Some(r#"{"from_id": 1, "to_id": 5}"#), None).await;
    site.send_bytes(topic, Some(r#"{"id": 6}"#), None).await;

    site.consume().await;

    assert_eq!(site.following("1").await, ["6", "7", "8"]);
    let letters = site.letters().await;
    assert!(matches!(&letters[..], [only] if only.detail.contains("REPLICA IDENTITY FULL")), "{letters:?}");
}
