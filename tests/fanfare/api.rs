//! What holds for the whole API.

use std::path::Path;

use fanfare_testing::{Answer, TestServer, TestStores, eventually};
use reqwest::Method;
use serde_json::json;

use crate::BINARY;

async fn post_keyed(server: &TestServer, key: &str, body: serde_json::Value) -> Answer {
    Answer::to(server.request(Method::POST, "/v1/users").header("Idempotency-Key", key).json(&body)).await
}

#[tokio::test]
async fn bad_requests_get_a_problem_document_that_names_the_cause() {
    let server = TestServer::start(BINARY).await;
    let raw = |body: String| Answer::to(server.request(Method::POST, "/v1/users").body(body));
    let users = async |users| server.post("/v1/users", json!({"users": users})).await;
    let nested = format!(r#"{{"users": [{{"id": "a", "attributes": {{"a": {}}}}}]}}"#, "[".repeat(100_000));
    let cases = [
        (raw(r#"{"users": ["#.into()).await, 400, "invalid_input", Some("users")),
        (raw(r#"{"users": []} trailing"#.into()).await, 400, "invalid_input", None),
        (raw(" ".repeat(16 * 1024 * 1024 + 1)).await, 413, "too_large", None),
        (users(json!([{"id": "a"}, {"id": "b", "nmae": "B"}])).await, 400, "invalid_input", Some("users[1].nmae")),
        (users(json!([{"id": ""}])).await, 400, "invalid_input", Some("users[0].id")),
        (users(json!([{"id": "a", "name": "a\u{0}"}])).await, 422, "invalid_input", Some("users[0].name")),
        (users(json!([{"id": "a", "attributes": {"a": ["\u{0}"]}}])).await, 422, "invalid_input", None),
        (
            users(json!([{"id": "a", "created_at": "2026-01-01 10:00"}])).await,
            400,
            "invalid_input",
            Some("users[0].created_at"),
        ),
        (users(json!(vec![json!({"id": "a"}); 10_001])).await, 413, "too_large", Some("users")),
        (server.get("/v1/status?wait=NaN").await, 422, "invalid_input", Some("wait")),
        (server.get("/v1/status?wiat=1").await, 400, "invalid_input", Some("wiat")),
        (server.get("/v1/nothing").await, 404, "not_found", None),
        (server.delete("/v1/status").await, 405, "method_not_allowed", None),
        (server.with_key("wrong").get("/v1/status").await, 401, "unauthenticated", None),
    ];
    for (answer, status, code, field) in cases {
        let seen = (answer.status, answer.body["code"].as_str(), answer.body["field"].as_str());
        assert_eq!(seen, (status, Some(code), field), "{}", answer.body);
        assert_eq!(answer.headers["content-type"], "application/problem+json");
    }
    assert_eq!(raw(nested).await.status, 400);
}

#[tokio::test]
async fn a_repeat_gets_the_first_answer_from_any_process() {
    let stores = TestStores::start().await;
    let (one, other) = (TestServer::start_on(BINARY, &stores).await, TestServer::start_on(BINARY, &stores).await);
    let refused = json!({"users": [{"id": "b", "locale": ""}]});
    for (key, body, status) in [("taken", json!({"users": [{"id": "a"}]}), 200), ("refused", refused, 422)] {
        let (first, again) = (post_keyed(&one, key, body.clone()).await, post_keyed(&other, key, body).await);
        assert_eq!((first.status, again.status, &again.body), (status, status, &first.body));
        assert!(!first.headers.contains_key("idempotent-replayed"));
        assert_eq!(again.headers["idempotent-replayed"], "true");

        let another = post_keyed(&one, key, json!({"users": [{"id": "c"}]})).await;
        assert_eq!((another.status, &another.body["code"]), (422, &json!("idempotency_key_reused")));
    }
}

#[tokio::test]
async fn users_are_created_once_and_updated_by_the_fields_given() {
    let server = TestServer::start(BINARY).await;
    let save = async |users| server.post("/v1/users", json!({"users": users})).await.success();
    let twice = json!([{"id": 7, "name": "First"}, {"id": "7", "name": "Second"}, {"id": "007"}]);
    assert_eq!(save(twice).await, json!({"created": 2, "updated": 0}));
    assert_eq!(save(json!([{"id": "7", "locale": "ko"}, {"id": "007"}])).await, json!({"created": 0, "updated": 1}));
    assert_eq!(save(json!([{"id": "7", "name": "Second"}])).await, json!({"created": 0, "updated": 0}));
}

#[tokio::test]
async fn the_server_is_ready_while_redis_is_away() {
    let stores = TestStores::start().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    stores.stop_redis().await;
    let is_away = async || server.get("/v1/status").await.success()["cache_available"] == false;
    eventually("the server misses Redis", async || is_away().await.then_some(())).await;
    assert_eq!(server.get("/readyz").await.status, 200);
}

/// `UPDATE_OPENAPI=1` rewrites the file.
#[test]
fn the_openapi_file_matches_the_code() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/openapi.json");
    let description = fanfare_api::description().to_pretty_json().unwrap() + "\n";
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(&file, &description).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == description, "run this test with UPDATE_OPENAPI=1");
}

#[test]
fn the_openapi_file_has_no_loose_ends() {
    let description = serde_json::to_value(fanfare_api::description()).unwrap();
    let text = description.to_string();
    for reference in text.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(description.pointer(reference).is_some(), "{reference} is not described");
    }
    let paths = description["paths"].as_object().unwrap().values();
    let operations = paths.flat_map(|methods| methods.as_object().unwrap().values());
    let mut ids: Vec<_> = operations.map(|operation| operation["operationId"].as_str().unwrap()).collect();
    ids.sort_unstable();
    assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None, "generated clients need distinct operation ids");
}
