//! API keys, made in this process and used in another.

use std::time::{Duration, Instant};

use fanfare_backend::Backend;
use fanfare_platform::{Clock, Proof};
use fanfare_testing::{Answer, ApiClient, TestServer, TestStores};
use fanfare_types::access::Scope;
use fanfare_types::keys::{KeyLimits, NewApiKey};

use crate::BINARY;

pub async fn start() -> (TestStores, TestServer, Backend) {
    let stores = TestStores::start().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    let backend = Backend::connect(stores.config(&Clock::default())).await.unwrap();
    (stores, server, backend)
}

/// Judges a request by when it was sent, so a slow machine cannot fail it.
pub async fn assert_stops_within_a_second(client: &ApiClient, path: &str, revoke: impl Future<Output = ()>) {
    client.get(path).await.success();
    revoke.await;
    let revoked_at = Instant::now();
    loop {
        let sent_after = revoked_at.elapsed();
        match client.get(path).await.status {
            200 => assert!(sent_after < Duration::from_secs(1), "it still worked after {sent_after:?}"),
            status => return assert_eq!(status, 401),
        }
    }
}

/// Asks many times at once, until a request is refused.
pub async fn first_refusal(client: &ApiClient, path: &str) -> Answer {
    for _ in 0..100 {
        let answers = futures::future::join_all((0..10).map(|_| client.get(path))).await;
        if let Some(refusal) = answers.into_iter().find(|answer| answer.status != 200) {
            return refusal;
        }
    }
    panic!("no request was refused");
}

#[tokio::test]
async fn a_revoked_key_stops_in_another_process_within_a_second() {
    let (_stores, server, backend) = start().await;
    let key = backend.platform.create_key(Proof::system(), NewApiKey::new("shop", &[Scope::FeedRead])).await.unwrap();
    let revoke = async { backend.platform.revoke_key(Proof::system(), key.id).await.unwrap() };
    assert_stops_within_a_second(&server.with_key(&key.secret), "/v1/settings/feed", revoke).await;
}

#[tokio::test]
async fn a_key_past_its_rate_is_told_when_to_come_back() {
    let (_stores, server, backend) = start().await;
    let limits = KeyLimits { expires_at: None, requests_per_second: Some(2) };
    let new = NewApiKey { limits, ..NewApiKey::new("shop", &[Scope::FeedRead]) };
    let client = server.with_key(&backend.platform.create_key(Proof::system(), new).await.unwrap().secret);
    let refusal = first_refusal(&client, "/v1/settings/feed").await;
    assert_eq!((refusal.status, refusal.body["code"].as_str()), (429, Some("too_many_requests")));
    server.get("/v1/settings/feed").await.success();

    let wait: u64 = refusal.headers["retry-after"].to_str().unwrap().parse().unwrap();
    assert!(wait > 0);
    fanfare_testing::eventually("the key works again", async || {
        (client.get("/v1/settings/feed").await.status == 200).then_some(())
    })
    .await;
}
