use fanfare_testing::{TestAuthority, TestRedis, TestServer, TestStores};

use super::{assert_says, await_cache};
use crate::BINARY;
use crate::feed::{add_fans, feed, post};

fn server(stores: &TestStores, authority: &TestAuthority) -> TestServer {
    TestServer::prepare(BINARY).on(stores).variables([
        ("FANFARE_REDIS_CA_FILE", &authority.root),
        ("FANFARE_REDIS_CERTIFICATE_FILE", &authority.certificate),
        ("FANFARE_REDIS_KEY_FILE", &authority.key),
    ])
}

#[tokio::test]
async fn both_stores_are_reached_over_tls_and_only_the_named_authority_is_trusted() {
    let (authority, stranger) = (TestAuthority::generate(), TestAuthority::generate());
    let stores = TestStores::start_with_tls(&authority).await;
    let single = TestRedis::single(256, Some(&authority)).await;

    for (redis_url, author) in [(stores.redis_url(), "ada"), (single.url(), "bo")] {
        let server = server(&stores, &authority).variable("FANFARE_REDIS_URL", redis_url).started().await;
        await_cache(&server).await;
        add_fans(&server, author, 1).await;
        feed(&server, "fan0").await;
        post(&server, author, author).await;
        server.settle().await;
        assert_eq!(server.get(&format!("/v1/users/fan0/feed/why/{author}")).await.success()["via"], "pushed");
    }

    let distrustful = server(&stores, &authority).variable("FANFARE_REDIS_CA_FILE", &stranger.root).started().await;
    assert_eq!(distrustful.get("/v1/status").await.success()["cache_available"], false);
    assert_says(&distrustful.log(), &["Redis is away", "certificate"]);

    let [trusted, other] = [&authority, &stranger].map(|authority| authority.root.to_str().unwrap());
    let misled =
        server(&stores, &authority).variable("FANFARE_DATABASE_URL", stores.database_url().replace(trusted, other));
    assert_says(&misled.refusal().await, &["cannot connect to Postgres", "certificate"]);

    let plain = server(&stores, &authority).variable("FANFARE_REDIS_URL", single.url().replace("rediss", "redis"));
    assert_says(&plain.refusal().await, &["rediss://"]);
}
