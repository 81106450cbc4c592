//! Web and worker processes on shared stores.

use std::io::{Write, read_to_string};

use chrono::{TimeDelta, Utc};
use fanfare_backend::Backend;
use fanfare_platform::{Clock, PoolSizes, Proof};
use fanfare_testing::{Answer, TestServer, TestStores, eventually};
use futures::future::join_all;
use nix::sys::signal::Signal;
use reqwest::{Method, header};
use serde_json::{from_value, json};

use super::{BODY, assert_says, await_log, has_user, request_without_its_body};
use crate::BINARY;
use crate::feed::{add_fans, feed, post};

/// They start at the same moment, with the smallest pools.
async fn start<const N: usize>(stores: &TestStores, roles: [&str; N]) -> [TestServer; N] {
    let pools = [
        ("FANFARE_REQUEST_POOL_SIZE", PoolSizes::LEAST.requests.to_string()),
        ("FANFARE_BACKGROUND_POOL_SIZE", PoolSizes::LEAST.background.to_string()),
    ];
    let mut servers = roles.map(|role| TestServer::prepare(BINARY).on(stores).role(role).variables(pools.clone()));
    servers.iter_mut().for_each(TestServer::spawn);
    join_all(servers.iter_mut().map(TestServer::await_ready)).await;
    servers
}

#[tokio::test]
async fn processes_that_start_together_migrate_once_and_do_scheduled_work_once() {
    let stores = TestStores::start().await;
    let servers = start(&stores, ["web", "worker", "all", "worker"]).await;
    servers.iter().for_each(|server| assert!(!server.log().contains("ERROR")));
    let [web, _, _, _] = &servers;
    let mut db = stores.postgres.connect().await;
    let installed = sqlx::query_as::<_, (i64, bool)>(
        "select (select count(*) from installation), (select bool_and(success) from _sqlx_migrations)",
    );
    assert_eq!(installed.fetch_one(&mut db).await.unwrap(), (1, true));

    let soon = Utc::now() + TimeDelta::seconds(2);
    let schedule =
        |title: u8| web.post("/v1/broadcasts", json!({"title": title.to_string(), "content": "", "starts_at": soon}));
    join_all((0..8).map(schedule)).await.into_iter().for_each(|answer| drop(answer.success()));
    eventually("they are due", async || (Utc::now() > soon).then_some(())).await;
    web.settle().await;

    let live = web.get("/v1/common-mail").await.success();
    let column = |name| {
        let mut values: Vec<_> = live["items"].as_array().unwrap().iter().map(|mail| mail[name].to_string()).collect();
        values.sort();
        values.concat().replace('"', "")
    };
    assert_eq!([column("index"), column("title")], ["01234567"; 2]);
}

#[tokio::test]
async fn a_web_process_leaves_the_work_to_workers_and_knows_when_they_have_done_it() {
    let stores = TestStores::start().await;
    let [web] = start(&stores, ["web"]).await;
    add_fans(&web, "author", 1).await;
    assert!(feed(&web, "fan0").await.is_empty());
    post(&web, "author", "p1").await;
    let status = web.get("/v1/status?wait=1").await.success();
    assert_eq!((&status["idle"], &status["backlog"]["fan_outs"]), (&json!(false), &json!(1)));

    let worker = TestServer::prepare(BINARY).on(&stores).variable("FANFARE_ROLE", "worker").started().await;
    web.settle().await;
    assert_eq!(feed(&web, "fan0").await, ["p1"]);

    assert_eq!(worker.setup_link(), None);
    for path in ["/", "/v1/status", "/openapi.json"] {
        assert_eq!(worker.get(path).await.status, 404, "{path}");
    }
}

#[tokio::test]
async fn sessions_live_pages_settings_and_revoked_keys_reach_every_process() {
    let stores = TestStores::start().await;
    let [one, other, _worker] = start(&stores, ["web", "web", "worker"]).await;
    let backend = Backend::connect(stores.config(&Clock::default())).await.unwrap();

    let (email, password) = ("ada@example.com", "a long enough password");
    let token = one.setup_link().unwrap().split_once("token=").unwrap().1.to_owned();
    let admin = json!({"token": token, "name": "Ada", "email": email, "password": password, "time_zone": "UTC"});
    backend.join(from_value(admin).unwrap()).await.unwrap();
    let sign_in =
        one.anonymous_request(Method::POST, "/console/sign-in").form(&[("email", email), ("password", password)]);
    let headers = Answer::to(sign_in).await.headers;
    let mut cookies = headers.get_all(header::SET_COOKIE).iter().filter_map(|it| it.to_str().ok()?.split(';').next());
    let cookie = cookies.find(|cookie| cookie.starts_with("fanfare_session=")).unwrap();
    let visit = async |server: &TestServer, method, path| {
        Answer::to(server.anonymous_request(method, path).header(header::COOKIE, cookie)).await
    };

    // A live page asks the same question again every few seconds, of whichever process answers.
    let rankings = async || visit(&other, Method::GET, "/rankings").await.success().to_string();
    assert!(!rankings().await.contains("purple-hat"));
    let event = json!({"events": [{"id": "1", "type": "PRODUCT_VIEWED", "product": "purple-hat"}]});
    one.post("/v1/events", event).await.success();
    one.settle().await;
    assert!(rankings().await.contains("purple-hat"));

    assert!(visit(&other, Method::POST, "/console/sign-out").await.status < 400);
    assert_ne!(visit(&one, Method::GET, "/rankings").await.status, 200);

    other.get("/v1/settings/feed").await.success();
    one.patch("/v1/settings/feed", json!({"vip_threshold": 7})).await.success();
    assert_eq!(other.get("/v1/settings/feed").await.success()["vip_threshold"], 7);

    let new_key = from_value(json!({"name": "Game", "scopes": ["feed:read"]})).unwrap();
    let created = backend.platform.create_key(Proof::system(), new_key).await.unwrap();
    let clients = [&one, &other].map(|server| server.with_key(&created.secret));
    for client in &clients {
        client.get("/v1/settings/feed").await.success();
    }
    backend.platform.revoke_key(Proof::system(), created.id).await.unwrap();
    for client in &clients {
        let is_refused = async || (client.get("/v1/settings/feed").await.status == 401).then_some(());
        eventually("the key is refused", is_refused).await;
    }
}

#[tokio::test]
async fn sigterm_drains_a_process_and_the_others_carry_on() {
    let stores = TestStores::start().await;
    let [mut leaving, web, mut worker, _successor] = start(&stores, ["web", "web", "worker", "worker"]).await;
    add_fans(&web, "author", 5000).await;
    assert!(feed(&web, "fan4999").await.is_empty());
    let mut request = request_without_its_body(&leaving);
    post(&leaving, "author", "p1").await;

    for server in [&leaving, &worker] {
        server.signal(Signal::SIGTERM);
        await_log(server, "stopping").await;
    }
    let is_closed = async || Answer::try_to(leaving.request(Method::GET, "/readyz")).await.err();
    eventually("it takes no new requests", is_closed).await;
    request.write_all(BODY.as_bytes()).unwrap();

    assert_says(&read_to_string(request).unwrap(), &["HTTP/1.1 200"]);
    assert!(leaving.exit_status().await.success() && worker.exit_status().await.success());
    assert!(has_user(&web, "last").await);
    web.settle().await;
    assert_eq!(feed(&web, "fan4999").await, ["p1"]);
}
