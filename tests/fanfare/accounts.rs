//! Deleting an account, from the tombstone to the receipt.

use fanfare_testing::{Answer, ApiClient, TestServer, TestStores, eventually};
use reqwest::Method;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::{
    BINARY,
    feed::{add_fans, feed, post},
};

async fn post_once(api: &ApiClient, path: &str, body: Value) -> Value {
    Answer::to(api.request(Method::POST, path).header("Idempotency-Key", "once").json(&body)).await.success()
}

/// The tables in which any row holds `text`.
async fn tables_holding(db: &mut PgConnection, text: &str) -> Vec<String> {
    let tables = sqlx::query_scalar::<_, String>("select tablename::text from pg_tables where schemaname = 'public'");
    let mut found = Vec::new();
    for table in tables.fetch_all(&mut *db).await.unwrap() {
        let search = format!("select exists (select from {table} as row where strpos(row::text, $1) > 0)");
        if sqlx::query_scalar(AssertSqlSafe(search)).bind(text).fetch_one(&mut *db).await.unwrap() {
            found.push(table);
        }
    }
    found
}

#[tokio::test]
async fn a_purge_leaves_nothing_and_a_new_account_inherits_nothing() {
    let stores = TestStores::start().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    let mut db = PgConnection::connect(&stores.database_url()).await.unwrap();
    add_fans(&server, "private-id", 30).await;
    server.post("/v1/users", json!({"users": [{"id": "private-id", "name": "private name"}]})).await.success();
    for target in ["fan0", "private-id"] {
        server.put(&format!("/v1/users/private-id/following/{target}"), json!({})).await.success();
    }
    post(&server, "fan0", "other").await;
    post(&server, "private-id", "private-hidden").await;
    server.post("/v1/posts/private-hidden/hide", json!({})).await.success();
    post_once(&server, "/v1/posts", json!({"id": "private-post", "author": "private-id", "body": "private words"}))
        .await;
    post_once(&server, "/v1/users/private-id/mail", json!({"title": "private title", "content": "private mail"})).await;
    assert_eq!(feed(&server, "fan1").await, ["private-post"]);
    assert_eq!(feed(&server, "private-id").await, ["private-post", "other"]);
    assert!(tables_holding(&mut db, "private").await.contains(&"idempotent_answers".to_owned()));

    let deletion = server.delete("/v1/users/private-id?grace_seconds=0").await.success();
    server.settle().await;
    let receipt = server.get(&format!("/v1/deletions/{}", deletion["id"])).await.success();
    assert_eq!((&receipt["state"], &receipt["user"]), (&json!("finished"), &Value::Null));
    assert_eq!([&receipt["removed"]["follows"], &receipt["removed"]["posts"]], [32, 2]);
    assert!(receipt["removed"]["mail"].as_i64().unwrap() > 0);
    assert_eq!(tables_holding(&mut db, "private").await, [""; 0]);
    let fan = server.get("/v1/users/fan0").await.success();
    assert_eq!([&fan["followers"], &fan["following"]], [0, 0]);

    server.post("/v1/users", json!({"users": [{"id": "private-id"}]})).await.success();
    let heir = server.get("/v1/users/private-id").await.success();
    assert_eq!((&heir["name"], &heir["followers"], &heir["deletion"]), (&Value::Null, &json!(0), &Value::Null));
    assert_eq!(server.get("/v1/users/private-id/mail").await.success()["items"], json!([]));
    post(&server, "private-id", "private-post").await;
    server.settle().await;
    assert!(feed(&server, "fan1").await.is_empty() && feed(&server, "private-id").await.is_empty());
}

#[tokio::test]
async fn a_purge_is_paced_paused_and_survives_kill_9() {
    let mut server = TestServer::start(BINARY).await;
    add_fans(&server, "star", 3000).await;
    add_fans(&server, "small", 1).await;
    server.patch("/v1/settings/feed", json!({"cleanup_rows_per_second": 10})).await.success();
    let path = format!("/v1/deletions/{}", server.delete("/v1/users/star?grace_seconds=0").await.success()["id"]);
    let running = eventually("the purge begins", async || {
        Some(server.get(&path).await.success()).filter(|deletion| deletion["removed"]["follows"] != 0)
    })
    .await;
    assert!(running["expected_rows"] == 3000 && running["seconds_left"].as_i64().unwrap() > 100, "{running}");
    assert_eq!(server.post("/v1/users/star/restore", json!({})).await.status, 409);
    server.delete("/v1/users/small?grace_seconds=0").await.success();
    eventually("a small purge overtakes it", async || {
        (server.get("/v1/users/small").await.status == 404).then_some(())
    })
    .await;

    let paused = server.patch(&path, json!({"paused": true})).await.success();
    server.patch("/v1/settings/feed", json!({"cleanup_rows_per_second": 2000})).await.success();
    server.settle().await;
    assert_eq!(server.get(&path).await.success()["removed"], paused["removed"]);
    assert_eq!(server.get("/v1/users/star").await.success()["status"], "deleted");

    server.patch(&path, json!({"paused": false})).await.success();
    server.kill().await;
    server.restart().await;
    server.settle().await;
    assert_eq!(server.get(&path).await.success()["removed"]["follows"], 3000);
    assert_eq!(server.get("/v1/users/star").await.status, 404);
    assert_eq!(server.get("/v1/users/fan0").await.success()["following"], 0);
}

#[tokio::test]
async fn a_purge_waits_for_a_write_that_found_the_user_alive() {
    let stores = TestStores::start().await;
    let server = TestServer::start_on(BINARY, &stores).await;
    add_fans(&server, "leaver", 0).await;
    add_fans(&server, "stayer", 1).await;
    // This holds a follow up between finding its users and adding its edge.
    let mut db = PgConnection::connect(&stores.database_url()).await.unwrap();
    sqlx::raw_sql("begin; lock table follows").execute(&mut db).await.unwrap();
    let api = server.client();
    let follow = tokio::spawn(async move { api.put("/v1/users/leaver/following/stayer", json!({})).await.success() });
    let mut waiters = async |count: i64| {
        eventually("they wait", async || {
            let waiting = sqlx::query_scalar::<_, i64>("select count(*) from pg_locks where not granted");
            (waiting.fetch_one(&mut db).await.unwrap() >= count).then_some(())
        })
        .await;
    };
    waiters(1).await;
    server.delete("/v1/users/leaver?grace_seconds=0").await.success();
    waiters(2).await;
    sqlx::raw_sql("commit").execute(&mut db).await.unwrap();
    follow.await.unwrap();
    server.settle().await;
    assert_eq!(server.get("/v1/users/leaver").await.status, 404);
    assert_eq!(server.get("/v1/users/stayer").await.success()["followers"], 1);
}
