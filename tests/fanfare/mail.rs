//! Mail through the real binary.

use std::collections::BTreeMap;

use fanfare_testing::{Answer, ApiClient, TestServer, TestStores, eventually};
use reqwest::Method;
use serde_json::{Value, json};

use crate::BINARY;

async fn open_game(api: &ApiClient, users: usize) {
    api.post("/v1/users", json!({"users": Vec::from_iter((0..users).map(|id| json!({"id": id})))})).await.success();
    api.put("/v1/reward-items/gem", json!({"name": "Gem", "max_per_mail": 1000, "approval_above": 500}))
        .await
        .success();
}

fn gift(gems: i64) -> Value {
    json!({"title": "Gift", "content": "", "actions": [{"type": "reward", "item": "gem", "quantity": gems}]})
}

fn claim(api: &ApiClient, user: usize) -> reqwest::RequestBuilder {
    api.request(Method::POST, &format!("/v1/users/{user}/mail/common0/claim"))
}

#[tokio::test]
async fn two_servers_agree_on_every_mailbox_at_once() {
    let stores = TestStores::start_with_redis_cluster().await;
    let (one, other) = (TestServer::start_on(BINARY, &stores).await, TestServer::start_on(BINARY, &stores).await);
    let titles = async |user: usize| {
        let page = other.get(&format!("/v1/users/{user}/mail")).await.success();
        Vec::from_iter(page["items"].as_array().unwrap().iter().map(|mail| mail["title"].clone()))
    };
    open_game(&one, 2).await;
    assert_eq!(one.post("/v1/users/1/mail", gift(600)).await.success()["status"], "awaiting_approval");
    let broadcast =
        format!("/v1/broadcasts/{}", one.post("/v1/broadcasts", gift(5)).await.success()["id"].as_str().unwrap());
    assert_eq!(titles(1).await, ["Gift"]);
    one.patch(&broadcast, json!({"title": "A gift"})).await.success();
    assert_eq!(titles(1).await, ["A gift"]);

    let (first, second) = tokio::join!(Answer::to(claim(&one, 0)), Answer::to(claim(&other, 0)));
    assert_eq!((first.status + second.status, &first.body["claim_id"]), (200 + 409, &second.body["claim_id"]));
    stores.stop_redis().await;
    let recalled = one.post(&format!("{broadcast}/recall"), json!({})).await.success();
    assert_eq!(recalled["stats"], json!({"delivered": 2, "read": 1, "claimed": 1}));
    assert_eq!(titles(1).await, [""; 0]);
    assert_eq!(Answer::to(claim(&other, 1)).await.status, 410);
    assert_eq!(one.post(&format!("{broadcast}/send-again"), json!({})).await.success()["index"], 1);
    assert_eq!(other.get("/v1/users/0/mail-counts").await.success(), json!({"unread": 0, "unclaimed": 0}));
    assert_eq!(other.get("/v1/users/1/mail-counts").await.success(), json!({"unread": 1, "unclaimed": 1}));
}

#[tokio::test(flavor = "multi_thread")]
async fn claims_in_flight_at_a_kill_are_paid_exactly_once() {
    const USERS: usize = 400;
    let mut server = TestServer::start(BINARY).await;
    open_game(&server, USERS).await;
    server.post("/v1/broadcasts", gift(5)).await.success();
    let rush = |api: ApiClient| {
        let client = |first: usize| {
            let api = api.clone();
            tokio::spawn(async move {
                let mut claims = Vec::new();
                for user in (first..USERS).step_by(8) {
                    let Ok(answer) = Answer::try_to(claim(&api, user).header("Idempotency-Key", "once")).await else {
                        break;
                    };
                    claims.push((user.to_string(), answer.success()["claim_id"].clone()));
                }
                claims
            })
        };
        let clients = Vec::from_iter((0..8).map(client));
        async move {
            let mut claims = BTreeMap::new();
            for client in clients {
                claims.extend(client.await.unwrap());
            }
            claims
        }
    };
    let interrupted = rush(server.client());
    let claimed = async || server.get("/v1/broadcasts/1").await.success()["stats"]["claimed"].as_u64().unwrap();
    eventually("claims are under way", async || (claimed().await > 20).then_some(())).await;
    server.kill().await;
    let acknowledged = interrupted.await;
    server.restart().await;

    let ledger = async || {
        server.settle().await;
        let page = server.get("/v1/claims?limit=1000").await.success();
        let entry = |claim: &Value| (claim["user"].as_str().unwrap().to_owned(), claim["claim_id"].clone());
        Vec::from_iter(page["items"].as_array().unwrap().iter().map(entry))
    };
    let survivors = ledger().await;
    assert!(acknowledged.into_iter().all(|claim| survivors.contains(&claim)));
    let (retried, paid) = (rush(server.client()).await, ledger().await);
    assert_eq!(paid.len(), USERS);
    assert_eq!(BTreeMap::from_iter(paid), retried);
}

#[tokio::test]
async fn a_purged_account_that_comes_back_is_not_paid_again() {
    let server = TestServer::start(BINARY).await;
    open_game(&server, 1).await;
    server.post("/v1/broadcasts", gift(5)).await.success();
    let paid = Answer::to(claim(&server, 0).header("Idempotency-Key", "once")).await.success();
    server.delete("/v1/users/0?grace_seconds=0").await.success();
    server.settle().await;
    open_game(&server, 1).await;
    assert_eq!(Answer::to(claim(&server, 0)).await.status, 404);
    let ledger = server.get("/v1/claims").await.success();
    assert_eq!((&ledger["items"][0]["claim_id"], &ledger["items"][0]["user"]), (&paid["claim_id"], &Value::Null));
}

#[tokio::test]
async fn an_uploaded_list_keeps_ids_as_text_and_is_refused_past_a_million() {
    let server = TestServer::start(BINARY).await;
    server.post("/v1/users", json!({"users": [{"id": "007"}, {"id": "7"}]})).await.success();
    let upload = |file: String| Answer::to(server.request(Method::POST, "/v1/audience-lists?name=winners").body(file));
    let list = upload("name,user\nA,007\nB,ghost\nA,007\n".into()).await.success();
    assert_eq!([&list["matched"], &list["unknown"], &list["repeated"]], [1, 1, 1]);
    server
        .post("/v1/broadcasts", json!({"title": "Won", "content": "", "audience": {"list": list["id"]}}))
        .await
        .success();
    for (user, unread) in [("007", 1), ("7", 0)] {
        assert_eq!(server.get(&format!("/v1/users/{user}/mail-counts")).await.success()["unread"], unread);
    }
    assert_eq!(upload(format!("id\n7\n{}\n", "x".repeat(129))).await.body["code"], "unreadable_file");
    assert_eq!(upload("7\n".repeat(1_000_001)).await.status, 413);
}

#[tokio::test]
async fn odd_input_is_refused_and_never_a_fault() {
    let server = TestServer::start(BINARY).await;
    open_game(&server, 1).await;
    let with = |name: &str, value: Value| {
        let mut mail = gift(5);
        mail["expires_at"] = json!("9998-12-31T00:00:00Z");
        mail[name] = value;
        server.post("/v1/broadcasts", mail)
    };
    let answers = [
        with("title", json!("a\u{0}")).await,
        with("content", json!("x".repeat(10_001))).await,
        with("starts_at", json!("+200000-01-01T00:00:00Z")).await,
        with("repeat", json!({"every": "day", "time_zone": "Mars/Olympus"})).await,
        with("repeat", json!({"every": "day", "time_zone": "UTC", "until": "2001-01-01T00:00:00Z"})).await,
        with("audience", json!({"list": "x"})).await,
        with("audience", json!({"attributes": [{"name": "a", "one_of": ["\u{0}"]}]})).await,
        with("actions", json!([{"type": "reward", "item": "gem", "quantity": 1, "quantiy": 2}])).await,
        server.get("/v1/broadcasts/common0").await,
        server.get("/v1/broadcasts?text=%00").await,
        server.get("/v1/users/0/mail?peak=true").await,
        server.get("/v1/users/0/mail?cursor=x").await,
        server.get("/v1/common-mail?user=nobody").await,
        server.post("/v1/users/0/mail/common99999999999999999999/claim", json!({})).await,
    ];
    for answer in answers {
        assert!((400..500).contains(&answer.status), "{answer:?}");
    }
    assert_eq!(server.get("/v1/broadcasts").await.success()["items"], json!([]));
    assert_eq!(server.get(&format!("/v1/claims?after={}", i64::MAX)).await.success()["items"], json!([]));
    let extremes = json!({"created_before": "1900-01-01T00:00:00Z", "attributes": [{"name": "a", "at_most": 1e308}]});
    with("audience", extremes).await.success();
    assert_eq!(server.get("/v1/users/0/mail").await.success()["items"], json!([]));
}
