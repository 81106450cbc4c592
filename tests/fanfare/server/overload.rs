use std::io::{Write, read_to_string};
use std::time::Duration;

use fanfare_testing::{Answer, ApiClient, TestServer, TestStores, eventually};
use futures::future::join_all;
use reqwest::Method;
use serde_json::json;
use sqlx::Connection;

use super::{BODY, announce_body, assert_refused_for_now, assert_says, connect, has_user, request_without_its_body};
use crate::BINARY;

const MEGABYTE: usize = 1 << 20;

async fn server_with(stores: &TestStores, name: &str, value: &str) -> TestServer {
    TestServer::prepare(BINARY).on(stores).variable(name, value).started().await
}

#[tokio::test]
async fn requests_past_the_limit_are_shed_but_readyz_answers() {
    let stores = TestStores::start().await;
    let server = server_with(&stores, "FANFARE_MAX_REQUESTS", "2").await;
    let [mut first, _second] = [(); 2].map(|()| request_without_its_body(&server));

    assert_refused_for_now(&server.get("/v1/users/last").await, "overloaded");
    assert_eq!(server.get("/readyz").await.status, 200);

    first.write_all(BODY.as_bytes()).unwrap();
    assert_says(&read_to_string(first).unwrap(), &["HTTP/1.1 200"]);
    assert!(has_user(&server, "last").await);
}

#[tokio::test]
async fn connections_past_the_limit_are_shed_but_readyz_answers() {
    let stores = TestStores::start().await;
    let server = server_with(&stores, "FANFARE_MAX_CONNECTIONS", "4").await;
    let newcomer = || ApiClient::new(server.url(), server.key());
    let silent = [(); 20].map(|()| connect(&server));

    assert_refused_for_now(&newcomer().get("/v1/status").await, "overloaded");
    assert_eq!(newcomer().get("/readyz").await.status, 200);

    drop(silent);
    eventually("there is room", async || (newcomer().get("/v1/status").await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn a_client_that_stalls_is_cut_off() {
    let stores = TestStores::start().await;
    let server = server_with(&stores, "FANFARE_CLIENT_TIMEOUT_SECONDS", "2").await;
    let (mut in_its_head, in_its_body) = (connect(&server), announce_body(&server, 100));
    in_its_head.write_all(b"GET /readyz HTTP/1.1\r\nHost: loc").unwrap();
    in_its_head.set_read_timeout(Some(Duration::from_secs(60))).unwrap();

    assert_eq!(read_to_string(in_its_head).unwrap(), "");
    assert_says(&read_to_string(in_its_body).unwrap(), &["HTTP/1.1 408", "too_slow"]);
}

/// A lock holds every write up, so that a server without a budget would keep all the bodies.
#[tokio::test(flavor = "multi_thread")]
async fn a_flood_of_large_bodies_is_shed_and_memory_stays_bounded() {
    const SENT_MEGABYTES: usize = 600;
    let stores = TestStores::start().await;
    let server = server_with(&stores, "FANFARE_MAX_BODY_MEMORY_MB", "16").await;
    let body = axum::body::Bytes::from(BODY.to_owned() + &" ".repeat(3 * MEGABYTE));
    let send = || {
        // Under a key, the body is kept until the answer.
        let request = server.request(Method::POST, "/v1/users").header("Idempotency-Key", rand::random::<u64>());
        tokio::spawn(Answer::try_to(request.body(body.clone())))
    };
    let at_rest = server.peak_megabytes();
    let mut connection = stores.postgres.connect().await;
    let mut holdup = connection.begin().await.unwrap();
    sqlx::query("lock table users").execute(&mut *holdup).await.unwrap();

    let flood: Vec<_> = (0..SENT_MEGABYTES / 3).map(|_| send()).collect();
    let unanswered = || flood.iter().filter(|request| !request.is_finished()).count();
    eventually("all but the bodies that fit are answered", async || (unanswered() <= 5).then_some(())).await;
    let event = json!({"events": [{"id": "1", "type": "PRODUCT_VIEWED", "product": "hat"}]});
    server.post("/v1/events", event).await.success();
    holdup.rollback().await.unwrap();

    // A client that is still sending two seconds after its refusal may miss it.
    let answers = join_all(flood).await.into_iter().filter_map(|answer| answer.unwrap().ok());
    let shed: Vec<_> = answers.filter(|answer| answer.status != 200).collect();
    assert!(!shed.is_empty());
    shed.iter().for_each(|answer| assert_refused_for_now(answer, "overloaded"));
    if let Some((before, after)) = at_rest.zip(server.peak_megabytes()) {
        println!("{} were shed, and the peak of memory rose from {before} to {after} MB", shed.len());
        assert!(after - before < SENT_MEGABYTES as u64 / 3);
    }
    send().await.unwrap().unwrap().success();
}
