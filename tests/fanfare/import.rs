//! `fanfare import`, from a file to what the API then serves.

mod console;
mod exports;
mod interruptions;
mod site;

use std::collections::HashMap;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::IntoResponse;
use fanfare_testing::{Answer, ApiClient, TestServer, fanfare_command, scratch_directory};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio::process::Command;

use crate::BINARY;

#[derive(Debug)]
struct Finished {
    code: Option<i32>,
    output: String,
    messages: String,
}

impl Finished {
    #[track_caller]
    fn ended_with(&self, code: i32, totals: &str) {
        assert_eq!((self.code, self.output.trim_end()), (Some(code), totals), "{}", self.messages);
    }

    fn refused_rows(&self) -> Vec<u64> {
        self.messages.lines().filter_map(|line| line.strip_prefix("row ")?.split_once(':')?.0.parse().ok()).collect()
    }
}

/// `arguments` are the kind and the flags, between spaces.
async fn import(server: &ApiClient, arguments: &str, content: &str) -> Finished {
    let scratch = scratch_directory();
    let file = scratch.path().join("내보낸 파일 (2).csv");
    std::fs::write(&file, content).unwrap();
    let mut command = Command::from(fanfare_command(BINARY));
    command.arg("import").args(arguments.split(' ')).arg(file);
    command.env("FANFARE_URL", server.url()).env("FANFARE_API_KEY", server.key()).env("NO_PROXY", "*");
    let done = command.output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { code: done.status.code(), output: text(done.stdout), messages: text(done.stderr) }
}

/// Each ranked product's id, name, views and sales.
async fn ranking(server: &ApiClient, date: &str) -> Value {
    server.settle().await;
    let page = server.get(&format!("/v1/boards/default/rankings/daily?at={date}")).await.success();
    let row = |it: &Value| {
        json!([it["product"]["id"], it["product"]["name"], it["metrics"]["views"], it["metrics"]["sales"]])
    };
    page["items"].as_array().unwrap().iter().map(row).collect()
}

#[tokio::test]
async fn orders_count_once_however_often_they_are_imported_and_mended() {
    let server = TestServer::start(BINARY).await;
    let flags = "events --set type=purchase --column product=SKU --column occurred_at=Paid --time-zone Asia/Seoul --batch-size 2";
    let orders = |price: &str, year: &str| {
        format!(
            "Order,SKU,Paid,Price,Quantity\n#1001,00123,2024-02-01 08:30,10.5,2\n#1001,00123,2024-02-01 08:30,10.5,2\n\
             #1002,00123,2024-02-01 08:31,{price},1\n#1003,00123,2024-02-01 08:32,10.5,-1\n#1004,00123,{year}-02-01 08:33,1,1\n"
        )
    };
    let first = import(&server, flags, &orders("free", "1924")).await;
    first.ended_with(1, "events: 3 taken, 0 duplicates, 2 refused");
    assert_eq!(first.refused_rows(), [4, 6]);
    assert!(first.messages.contains("row 4: price: \"free\" is not a number"), "{first:?}");
    assert_eq!(ranking(&server, "2024-01-31").await, json!([["00123", null, 0, "31.5"]]));

    import(&server, flags, &orders("7", "2024")).await.ended_with(0, "events: 2 taken, 3 duplicates, 0 refused");
    let other_invoice = "Order,SKU,Paid,Price,Quantity\n#2001,00123,2024-02-01 08:30,10.5,2\n";
    import(&server, flags, other_invoice).await.ended_with(0, "events: 1 taken, 0 duplicates, 0 refused");
    import(&server, "products", "id,name\n00123,Hat\n00123,모자\n")
        .await
        .ended_with(0, "products: 1 taken, 1 duplicates, 0 refused");
    assert_eq!(ranking(&server, "2024-01-31").await, json!([["00123", "모자", 0, "60.5"]]));
}

#[tokio::test]
async fn metrics_wait_for_the_setting_that_they_need() {
    let server = TestServer::start(BINARY).await;
    let file = "date;product;views;sales\n01/02/2024;cap;1.200;15,50\n";
    let ambiguous = import(&server, "metrics", file).await;
    ambiguous.ended_with(1, "");
    assert!(ambiguous.messages.contains("row 2") && ambiguous.messages.contains("--date-order"), "{ambiguous:?}");

    import(&server, "metrics --date-order dmy", file).await.ended_with(0, "metrics: 1 taken, 0 duplicates, 0 refused");
    import(&server, "metrics --date-order dmy", file).await.ended_with(0, "metrics: 0 taken, 1 duplicates, 0 refused");
    assert_eq!(ranking(&server, "2024-02-01").await, json!([["cap", null, 1200, "15.5"]]));
}

#[tokio::test]
async fn follows_and_posts_register_their_users_and_a_deleted_one_costs_only_their_rows() {
    let server = TestServer::start(BINARY).await;
    server.post("/v1/users", json!({"users": [{"id": "gone"}, {"id": "left"}]})).await.success();
    server.delete("/v1/users/gone").await.success();
    server.delete("/v1/users/left").await.success();

    let users = import(&server, "users", "id,name\nann,Ann\nleft,x\nbo,Bo\ngone,x\ncy,Cy\n").await;
    users.ended_with(1, "users: 3 taken, 0 duplicates, 2 refused");
    assert_eq!(users.refused_rows(), [3, 5]);

    let nul = import(&server, "users", "id,attributes\nann,{}\nbo,\"{\"\"a\"\": \"\"\\u0000\"\"}\"\ncy,{}\n").await;
    assert_eq!((nul.refused_rows(), nul.output.ends_with(" 1 refused\n")), (vec![3], true), "{nul:?}");

    let edges = "# from to\nreader ann\nreader gone\nreader 007\ngone ann\nreader ann\n";
    let follows = import(&server, "follows --column follower=1 --column followee=2", edges).await;
    follows.ended_with(1, "follows: 2 taken, 1 duplicates, 2 refused");
    assert_eq!(follows.refused_rows(), [3, 5]);

    let posts = "author,body,created_at\nann,First,1706661000\n007,Second,1706661001\nnew,Unseen,1706661002\n";
    import(&server, "posts", posts).await.ended_with(0, "posts: 3 taken, 0 duplicates, 0 refused");
    import(&server, "posts", posts).await.ended_with(0, "posts: 0 taken, 3 duplicates, 0 refused");
    server.settle().await;
    let feed = server.get("/v1/users/reader/feed").await.success();
    let shown: Value =
        feed["items"].as_array().unwrap().iter().map(|it| json!([it["author"]["name"], it["body"]])).collect();
    assert_eq!(shown, json!([[null, "Second"], ["Ann", "First"]]));
}

#[tokio::test]
async fn mail_arrives_once_and_a_claimed_reward_stays_claimed() {
    let server = TestServer::start(BINARY).await;
    server.post("/v1/users", json!({"users": [{"id": "ann"}]})).await.success();
    server.put("/v1/reward-items/gem", json!({"name": "Gem", "max_per_mail": 10})).await.success();
    let mail = |id, user, claimed_at: Option<u64>| {
        let actions = json!([{"type": "reward", "item": "gem", "quantity": 5}]);
        json!({"id": id, "user": user, "title": "Gift", "content": "For you", "actions": actions, "claimed_at": claimed_at})
    };
    let file = format!(
        "{}\n{}\n{}\n",
        mail("a", "ann", None),
        mail("b", "ann", Some(1_706_661_000)),
        mail("c", "nobody", None)
    );
    let first = import(&server, "mail", &file).await;
    first.ended_with(1, "mail: 2 taken, 0 duplicates, 1 refused");
    assert_eq!(first.refused_rows(), [3]);
    import(&server, "mail", &file).await.ended_with(1, "mail: 0 taken, 2 duplicates, 1 refused");
    let claims = server.post("/v1/users/ann/mail/claim-all", json!({})).await.success();
    assert_eq!(claims["claims"].as_array().unwrap().iter().map(|claim| &claim["mail"]).collect::<Vec<_>>(), ["a"]);
}

#[tokio::test]
async fn a_file_past_both_limits_of_a_request_is_cut_into_batches() {
    let server = TestServer::start(BINARY).await;
    let users: String = (0..10_001).map(|number| format!("u{number}\n")).collect();
    let done = import(&server, "users --column id=1 --batch-size 10000", &users).await;
    done.ended_with(0, "users: 10,001 taken, 0 duplicates, 0 refused");
    // JSON spells each of these characters in six bytes, which makes 18 MB.
    let posts = format!("author,body\n{}", format!("u1,{}\n", "\u{1}".repeat(10_000)).repeat(300));
    import(&server, "posts", &posts).await.ended_with(0, "posts: 300 taken, 0 duplicates, 0 refused");
}

#[tokio::test]
async fn a_lost_answer_and_a_rate_limit_are_waited_out_under_one_key() {
    let server = TestServer::start(BINARY).await;
    let (behind, attempts) = (server.client(), Arc::new(Mutex::new(HashMap::<String, u32>::new())));
    let unreliable = move |uri: Uri, headers: HeaderMap, body: String| async move {
        let key = headers["idempotency-key"].to_str().unwrap().to_owned();
        let attempt = *attempts.lock().unwrap().entry(key.clone()).and_modify(|count| *count += 1).or_default();
        let request = behind.request(Method::POST, uri.path()).header("idempotency-key", key);
        let answer = Answer::to(request.header("content-type", "application/json").body(body)).await.success();
        match attempt {
            0 => StatusCode::SERVICE_UNAVAILABLE.into_response(),
            1 => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "0")]).into_response(),
            _ => axum::Json(answer).into_response(),
        }
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let proxy = ApiClient::new(&format!("http://{}", listener.local_addr().unwrap()), server.key());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(unreliable)).into_future());

    let done = import(&proxy, "users", "id\nann\nbo\n").await;
    done.ended_with(0, "users: 2 taken, 0 duplicates, 0 refused");
    let wrong_key = import(&server.with_key("not-a-key"), "users", "id\ncy\n").await;
    wrong_key.ended_with(1, "");
    assert!(wrong_key.messages.contains("401"), "{wrong_key:?}");
}

#[tokio::test]
async fn a_dry_run_reads_standard_input_and_needs_no_server() {
    let scratch = scratch_directory();
    let mut command = Command::from(fanfare_command(BINARY));
    command.args(["import", "users", "-", "--dry-run", "--data-dir"]).arg(scratch.path());
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(b"ID;Name\n007;Ann\n").await.unwrap();
    let done = process.wait_with_output().await.unwrap();
    assert_eq!((done.status.code(), &*done.stdout), (Some(0), &b"{\"id\":\"007\",\"name\":\"Ann\"}\n"[..]));
}
