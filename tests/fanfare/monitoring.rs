//! The overview's figures and the jobs page's orders, on the real engines.

use fanfare_backend::Backend;
use fanfare_platform::{Clock, Proof, monitor::Meter};
use fanfare_testing::{TestServer, TestStores, eventually};
use fanfare_types::{
    PageRequest,
    activity::ActivityRange,
    health::ProcessRole,
    jobs::{Task, TaskOrder, TaskState},
    overview::Concern,
};
use serde_json::{Value, json};

use crate::BINARY;

/// A server, and this process as a second one that runs no work.
async fn start() -> (TestStores, TestServer, Backend) {
    let stores = TestStores::start().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    let console = Backend::connect(stores.config(&Clock::default())).await.unwrap();
    server.post("/v1/users", json!({"users": [{"id": "author"}, {"id": "reader"}]})).await.success();
    server.put("/v1/users/reader/following/author", json!({})).await.success();
    (stores, server, console)
}

async fn feed(server: &TestServer) -> Vec<Value> {
    let page = server.get("/v1/users/reader/feed").await.success();
    page["items"].as_array().unwrap().iter().map(|post| post["id"].clone()).collect()
}

async fn latest_task(console: &Backend) -> Option<Task> {
    console
        .tasks(Proof::system(), false, PageRequest::default())
        .await
        .unwrap()
        .items
        .into_iter()
        .next()
        .map(|(_, task)| task)
}

#[tokio::test]
async fn each_engine_counts_what_it_accepts_and_no_repeat() {
    let (_stores, mut server, console) = start().await;
    feed(&server).await;
    server.put("/v1/reward-items/gem", json!({"name": "Gem", "max_per_mail": 9})).await.success();
    let mail =
        json!({"title": "Gift", "content": "Here", "actions": [{"type": "reward", "item": "gem", "quantity": 1}]});
    server.post("/v1/broadcasts", mail.clone()).await.success();
    server.post("/v1/users/reader/mail", mail).await.success();
    for _ in 0..2 {
        let event = |id, kind| json!({"id": id, "type": kind, "product": "hat"});
        let events =
            [event(1, "PRODUCT_VIEWED"), event(2, "PRODUCT_LIKED"), event(3, "PRODUCT_VIEWED"), event(4, "UNKNOWN")];
        server.post("/v1/events", json!({"events": events})).await.success();
        server.post("/v1/posts", json!({"id": "1", "author": "author", "body": "Hello"})).await.success();
        server.post("/v1/users/reader/mail/claim-all", json!({})).await.success();
    }
    server.settle().await;
    assert_eq!(console.situation(Proof::system()).await.unwrap().concerns, [Concern::RefusedEvents(2)]);

    assert!(server.stop().await.success());
    let activity = console.platform.activity(Proof::system(), ActivityRange::Hour).await.unwrap();
    let meters = [Meter::Events, Meter::Posts, Meter::FeedDeliveries, Meter::MailDeliveries, Meter::Claims];
    assert_eq!(meters.map(|meter| activity.of(meter).total()), [3, 1, 1, 2, 2]);
    assert_eq!(console.situation(Proof::system()).await.unwrap().health.processes, []);
}

#[tokio::test]
async fn the_overview_knows_each_process_by_its_role_and_sees_lag_without_a_worker() {
    let stores = TestStores::start().await;
    let start = async |role: &str| TestServer::prepare(BINARY).on(&stores).role(role).started().await;
    let web = start("web").await;
    let console = Backend::connect(stores.config(&Clock::default())).await.unwrap();
    let with_roles = async |roles: &[ProcessRole]| {
        let situation = console.situation(Proof::system()).await.unwrap();
        let is_so = situation.health.processes.iter().map(|process| &process.role).eq(roles);
        is_so.then_some(situation)
    };
    web.post("/v1/events", json!({"events": [{"id": 1, "type": "PRODUCT_VIEWED", "product": "hat"}]})).await.success();
    let alone = eventually("the web process reports", async || with_roles(&[ProcessRole::Web]).await).await;
    assert!(!alone.health.has_worker() && alone.lag.ranking > 0.0);

    let _worker = start("worker").await;
    web.settle().await;
    let both = eventually("both report", async || with_roles(&[ProcessRole::Web, ProcessRole::Worker]).await).await;
    assert!(both.health.has_worker() && both.lag.ranking == 0.0);
}

#[tokio::test]
async fn a_paused_fan_out_holds_through_a_crash_shows_as_lag_and_loses_no_post() {
    let (_stores, mut server, console) = start().await;
    feed(&server).await;
    console.background.pause_follower(Proof::system(), "fan_outs", true).await.unwrap();
    server.post("/v1/posts", json!({"id": "held", "author": "author", "body": "Hello"})).await.success();
    server.kill().await;
    server.restart().await;
    server.settle().await;
    let lag = async || console.platform.activity(Proof::system(), ActivityRange::Hour).await.unwrap();
    eventually("the lag is charted", async || (lag().await.of(Meter::FanOutLag).total() > 0).then_some(())).await;
    let situation = console.situation(Proof::system()).await.unwrap();
    assert!(situation.lag.fan_out > 0.0);
    assert_eq!(situation.concerns, [Concern::PausedFollower("fan_outs".into())]);

    console.background.pause_follower(Proof::system(), "fan_outs", false).await.unwrap();
    server.settle().await;
    assert_eq!(feed(&server).await, ["held"]);
    assert_eq!(console.situation(Proof::system()).await.unwrap().lag.fan_out, 0.0);
}

#[tokio::test]
async fn a_cancelled_recompute_leaves_the_rankings_as_they_were() {
    let (_stores, mut server, console) = start().await;
    let view = json!({"id": 1, "type": "PRODUCT_VIEWED", "product": "hat", "occurred_at": "2024-05-01T12:00:00Z"});
    server.post("/v1/events", json!({"events": [view]})).await.success();
    server.post("/v1/boards/default/weights", json!({"weights": {"views": 7}})).await.success();
    server.settle().await;
    server.stop().await;
    let board = serde_json::from_value(json!("default")).unwrap();
    let range = || serde_json::from_value(json!({"from": "2024-01-01"})).unwrap();
    console.ranking.recompute(Proof::system(), &board, range()).await.unwrap();
    console.order_task(Proof::system(), latest_task(&console).await.unwrap().id, TaskOrder::Cancel).await.unwrap();

    server.restart().await;
    let score = async || {
        server.settle().await;
        server.get("/v1/boards/default/rankings/daily?at=2024-05-01").await.success()["items"][0]["score"].clone()
    };
    assert_eq!(score().await, 0.1);
    assert_eq!(latest_task(&console).await.unwrap().state, TaskState::Cancelled);
    assert!(console.ranking.recomputes(Proof::system(), &board).await.unwrap().is_empty());
    console.ranking.recompute(Proof::system(), &board, range()).await.unwrap();
    assert_eq!(score().await, 7.0);
}
