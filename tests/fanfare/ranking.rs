//! Rankings across processes and crashes.

use fanfare_testing::{Answer, ApiClient, TestServer, TestStores};
use futures::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::BINARY;

const DAY: &str = "/v1/boards/default/rankings/daily?at=2026-03-01";

fn views(batch: &str, product: &str, count: usize) -> Value {
    let view = |number| {
        let id = format!("{batch}-{number}");
        json!({"id": id, "type": "PRODUCT_VIEWED", "product": product, "occurred_at": "2026-03-01T12:00:00Z"})
    };
    json!({"events": (0..count).map(view).collect::<Vec<_>>()})
}

async fn scores(api: &ApiClient, path: &str) -> Value {
    let page = api.get(path).await.success();
    page["items"].as_array().unwrap().iter().map(|item| json!([item["product"]["id"], item["score"]])).collect()
}

#[tokio::test]
async fn two_servers_on_a_redis_cluster_agree() {
    let stores = TestStores::start_with_redis_cluster().await;
    let (one, other) = (TestServer::start_on(BINARY, &stores).await, TestServer::start_on(BINARY, &stores).await);
    assert_eq!(scores(&other, DAY).await, json!([]));
    for server in [&one, &other] {
        server.post("/v1/events", views("first", "mug", 30)).await.success();
    }
    other.post("/v1/events", views("second", "tea", 20)).await.success();
    one.settle().await;
    assert_eq!(scores(&other, DAY).await, json!([["mug", 3.0], ["tea", 2.0]]));

    one.post("/v1/boards/default/rules", json!({"kind": "exclude", "product": "mug"})).await.success();
    assert_eq!(scores(&other, DAY).await, json!([["tea", 2.0]]));
    other
        .post("/v1/boards/default/weights", json!({"weights": {"views": 1}, "recompute_from": "2026-01-01"}))
        .await
        .success();
    stores.flush_redis().await;
    other.settle().await;
    assert_eq!(scores(&one, "/v1/boards/default/rankings/daily?at=2026-03-02").await, json!([["tea", 2.0]]));
    assert_eq!(scores(&one, DAY).await, json!([["tea", 20.0]]));
}

#[tokio::test]
async fn what_was_acknowledged_before_a_crash_counts_once() {
    let mut server = TestServer::start(BINARY).await;
    let batches: Vec<_> = (0..40).map(|batch| views(&batch.to_string(), "mug", 50)).collect();
    let api = server.client();
    let send = async |batch| Answer::try_to(api.request(Method::POST, "/v1/events").json(batch)).await;
    let crash = async {
        send(&batches[0]).await.unwrap().success();
        server.kill().await;
    };
    let ((), answers) = tokio::join!(crash, join_all(batches[1..].iter().map(send)));
    let acknowledged = [true].into_iter().chain(answers.iter().map(|it| it.as_ref().is_ok_and(|it| it.status == 200)));

    server.restart().await;
    for (batch, was_acknowledged) in batches.iter().zip(acknowledged) {
        let again = server.post("/v1/events", batch.clone()).await.success();
        assert!(!was_acknowledged || again["duplicates"] == 50, "{again}");
    }
    server.settle().await;
    assert_eq!(scores(&server, DAY).await, json!([["mug", 200.0]]));
}

#[tokio::test]
async fn strange_requests_are_refused_with_their_cause() {
    let server = TestServer::start(BINARY).await;
    let reads = [
        ("/v1/boards/none/rankings/daily", 404),
        ("/v1/boards/default/rankings/fortnightly", 400),
        ("/v1/boards/default/rankings/daily?at=yesterday", 400),
        ("/v1/boards/default/rankings/yearly?at=%2B262142-12-31", 422),
        ("/v1/boards/default/rankings/hourly?at=0000-01-01T00:00:00Z", 422),
        ("/v1/boards/default/rankings/daily?limit=1001", 422),
        ("/v1/boards/default/rankings/daily?cursor=abc", 400),
        ("/v1/boards/default/rankings/daily?weights_version=-2147483648", 404),
        ("/v1/boards/default/rankings/daily/products/a%00b", 400),
    ];
    for (path, status) in reads {
        assert_eq!(server.get(path).await.status, status, "{path}");
    }
    let writes = [
        ("weights", json!({"weights": {"views": 1e7}}), "weights.views"),
        ("weights", json!({"carry": {"rate": 0.6}}), "carry.rate"),
        ("weights", json!({"recompute_from": "+262142-12-31"}), "recompute_from"),
        ("weights", json!({"ends_at": "2020-01-01T00:00:00Z"}), "ends_at"),
        ("recomputes", json!({"from": "2026-01-02", "to": "2026-01-01"}), "to"),
        ("preview", json!({"weights": {"clicks": 1}, "period": "daily"}), "weights.clicks"),
        ("backtest", json!({"weights": {}, "from": "2026-01-01", "to": "2026-01-02", "top": 0}), "top"),
    ];
    for (path, body, field) in writes {
        let answer = server.post(&format!("/v1/boards/default/{path}"), body).await;
        assert_eq!((answer.status, answer.body["field"].as_str()), (422, Some(field)));
    }
}
