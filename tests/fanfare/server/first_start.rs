//! How people and client commands get in, and what the demo keeps apart.

use std::fs;

use fanfare_backend::Backend;
use fanfare_platform::Config;
use fanfare_testing::{TestServer, TestStores};
use serde_json::{Value, json};

use super::{add_user, assert_says, has_user};
use crate::BINARY;

#[tokio::test]
async fn the_setup_link_is_printed_until_there_is_an_admin() {
    let stores = TestStores::start().await;
    let server = TestServer::prepare(BINARY).on(&stores).variable("FANFARE_PUBLIC_URL", "https://ops.example.com/");
    let mut server = server.started().await;
    let link = server.setup_link().unwrap();
    assert!(link.starts_with("https://ops.example.com/join"), "{link}");

    let backend = Backend::connect(Config::new(stores.database_url(), stores.redis_url())).await.unwrap();
    let form = json!({
        "token": link.rsplit(['/', '=']).next(),
        "name": "Admin",
        "email": "admin@example.com",
        "password": "a password that is long enough",
        "time_zone": "Asia/Seoul",
    });
    backend.join(serde_json::from_value(form).unwrap()).await.unwrap();

    server.restart().await;
    assert_eq!(server.setup_link(), None);
}

#[tokio::test]
async fn the_key_for_client_commands_lasts_one_start() {
    let mut server = TestServer::start(BINARY).await;
    let note: Value = serde_json::from_slice(&fs::read(server.data_directory().join("server.json")).unwrap()).unwrap();
    let key = note["key"].as_str().unwrap();
    assert_eq!(note["url"], server.url());
    assert_eq!(server.with_key(key).get("/v1/status").await.status, 200);
    assert!(!server.log().contains(key));

    server.restart().await;
    assert_eq!(server.with_key(key).get("/v1/status").await.status, 401);
}

#[tokio::test]
async fn demo_data_and_real_data_never_meet() {
    let mut real = TestServer::start(BINARY).await;
    add_user(&real, "real").await;
    real.stop().await;

    let mut demo = TestServer::prepare(BINARY).in_directory(real.data_directory()).argument("--demo").started().await;
    assert!(!has_user(&demo, "real").await);
    add_user(&demo, "made-up").await;
    assert!(demo.stop().await.success());

    real.restart().await;
    assert!(has_user(&real, "real").await);
    assert!(!has_user(&real, "made-up").await);
}

#[tokio::test]
async fn the_demo_stays_out_of_an_outside_database() {
    let stores = TestStores::start().await;
    let message = TestServer::prepare(BINARY).on(&stores).argument("--demo").refusal().await;
    assert_says(&message, &["--demo", "FANFARE_DATABASE_URL"]);
}
