//! Feeds across processes and crashes.

use fanfare_testing::{ApiClient, TestServer, TestStores};
use serde_json::{Value, json};

use crate::BINARY;

/// Registers `count` users, `fan0` and up, who follow `author`.
pub async fn add_fans(api: &ApiClient, author: &str, count: usize) {
    let fans: Vec<_> = (0..count).map(|number| format!("fan{number}")).collect();
    let users: Vec<_> = fans.iter().map(String::as_str).chain([author]).map(|id| json!({"id": id})).collect();
    api.post("/v1/users", json!({"users": users})).await.success();
    let follows: Vec<_> = fans.iter().map(|fan| json!({"follower": fan, "followee": author})).collect();
    api.post("/v1/follows", json!({"follows": follows})).await.success();
}

pub async fn post(api: &ApiClient, author: &str, id: &str) -> Value {
    api.post("/v1/posts", json!({"id": id, "author": author, "body": id})).await.success()
}

pub async fn feed(api: &ApiClient, reader: &str) -> Vec<String> {
    let page = api.get(&format!("/v1/users/{reader}/feed?limit=100")).await.success();
    page["items"].as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn two_servers_on_a_redis_cluster_agree() {
    let stores = TestStores::start_with_redis_cluster().await;
    let (one, other) = (TestServer::start_on(BINARY, &stores).await, TestServer::start_on(BINARY, &stores).await);
    one.patch("/v1/settings/feed", json!({"vip_threshold": 10})).await.success();
    for (author, fans) in [("friend", 3), ("star", 10), ("idol", 10)] {
        add_fans(&one, author, fans).await;
    }
    one.settle().await;
    assert!(feed(&other, "fan0").await.is_empty());
    for (author, id) in [("friend", "f1"), ("star", "s1"), ("idol", "i1"), ("friend", "f2")] {
        post(&one, author, id).await;
    }
    other.settle().await;
    assert_eq!(feed(&other, "fan0").await, ["f2", "i1", "s1", "f1"]);
    let preview = one.get("/v1/users/fan0/feed/preview").await.success();
    assert_eq!([&preview["items"][0]["via"], &preview["items"][1]["via"]], ["pushed", "pulled"]);

    one.delete("/v1/users/star").await.success();
    one.delete("/v1/posts/f2").await.success();
    assert_eq!(feed(&other, "fan0").await, ["i1", "f1"]);
    other.delete("/v1/users/fan0/following/idol").await.success();
    other.post("/v1/users/star/restore", json!({})).await.success();
    assert_eq!(feed(&one, "fan0").await, ["s1", "f1"]);
}

#[tokio::test]
async fn acknowledged_posts_reach_cached_feeds_after_kill_9() {
    let stores = TestStores::start().await;
    let mut server = TestServer::start_on(BINARY, &stores).await;
    add_fans(&server, "author", 9000).await;
    assert!(feed(&server, "fan8999").await.is_empty());
    let mut wanted: Vec<_> = (0..20).map(|number| format!("p{number}")).collect();
    for id in &wanted {
        post(&server, "author", id).await;
    }
    server.kill().await;

    server.restart().await;
    server.settle().await;
    wanted.reverse();
    assert_eq!(feed(&server, "fan8999").await, wanted);
    assert_eq!(server.get("/v1/users/fan8999/feed/why/p19").await.success()["via"], "pushed");
}

#[tokio::test]
async fn any_id_names_a_post_and_bad_input_is_refused() {
    let server = TestServer::start(BINARY).await;
    add_fans(&server, "author", 1).await;
    for (id, path) in [("batch", "/v1/posts/batch"), ("글/1 %", "/v1/posts/%EA%B8%80%2F1%20%25")] {
        post(&server, "author", id).await;
        assert_eq!(server.patch(path, json!({"body": "new"})).await.success()["id"], id);
        assert_eq!(server.get(path).await.success()["body"], "new");
        server.delete(path).await.success();
        assert_eq!(server.get(path).await.status, 404);
    }
    for (body, status) in [
        (json!({"author": "author"}), 400),
        (json!({"author": "author", "body": "", "createdAt": "2020-01-01T00:00:00Z"}), 400),
        (json!({"author": "author", "body": "", "created_at": "0001-01-01T00:00:00Z"}), 422),
        (json!({"author": "author", "body": "", "created_at": "2999-01-01T00:00:00Z"}), 422),
        (json!({"author": "author", "body": "", "data": "x".repeat(20_000)}), 413),
        (json!({"author": "nobody", "body": ""}), 422),
    ] {
        assert_eq!(server.post("/v1/posts", body).await.status, status);
    }
    assert_eq!(server.get("/v1/users/nobody/feed").await.body["code"], "user_not_found");
}
