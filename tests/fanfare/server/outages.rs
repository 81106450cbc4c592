//! Each answer here comes while the store is still away, so a request that waited for it would hang the test.

use fanfare_testing::{TestServer, TestStores, eventually};
use serde_json::json;

use super::{add_user, assert_refused_for_now, has_user};
use crate::BINARY;
use crate::feed::{add_fans, feed, post};

#[tokio::test]
async fn while_postgres_is_killed_or_frozen_requests_get_503() {
    let stores = TestStores::start().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    add_user(&server, "ada").await;
    let is_refused = async || {
        let event = json!({"events": [{"id": "1", "type": "PRODUCT_VIEWED", "product": "hat"}]});
        let answers = tokio::join!(
            server.get("/v1/users/ada/feed"),
            server.get("/v1/users/ada/mail"),
            server.post("/v1/events", event),
            server.post("/v1/users", json!({"users": [{"id": "bo"}]})),
        );
        <[_; 4]>::from(answers).iter().for_each(|answer| assert_refused_for_now(answer, "unavailable"));
        eventually("it is not ready", async || (server.get("/readyz").await.status == 503).then_some(())).await;
    };
    let recovers = async || {
        eventually("the user is read again", async || has_user(&server, "ada").await.then_some(())).await;
        server.settle().await;
    };

    let frozen = stores.postgres.freeze().await;
    is_refused().await;
    drop(frozen);
    recovers().await;

    stores.postgres.kill().await;
    // Each of its processes ends when it notices that its parent has.
    eventually("it is noticed", async || (server.get("/readyz").await.status == 503).then_some(())).await;
    is_refused().await;
    stores.postgres.start().await;
    recovers().await;
}

#[tokio::test]
async fn while_a_redis_node_is_frozen_feeds_are_served_and_idle_comes() {
    let stores = TestStores::start_with_redis_cluster().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    add_fans(&server, "author", 12).await;
    let all_have = async |posts: &[&str]| {
        server.settle().await;
        for fan in 0..12 {
            assert_eq!(feed(&server, &format!("fan{fan}")).await, posts);
        }
    };
    all_have(&[]).await;

    let frozen = stores.redis.nodes[2].freeze();
    post(&server, "author", "p1").await;
    all_have(&["p1"]).await;
    assert_eq!(server.get("/readyz").await.status, 200);
    drop(frozen);

    super::await_cache(&server).await;
    all_have(&["p1"]).await;
}
