//! What `fanfare serve` promises about itself and its private stores.

mod crashes;
mod first_start;
mod fleet;
mod outages;
mod overload;
mod private_stores;
mod refusals;
mod stopping;
mod tls;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;

use fanfare_testing::{Answer, TestServer, eventually};
use nix::unistd::Pid;
use serde_json::json;

const STORES: [&str; 2] = ["postgres", "redis"];
const BODY: &str = r#"{"users": [{"id": "last"}]}"#;

async fn add_user(server: &TestServer, id: &str) {
    server.post("/v1/users", json!({"users": [{"id": id}]})).await.success();
}

async fn has_user(server: &TestServer, id: &str) -> bool {
    server.get(&format!("/v1/users/{id}")).await.status == 200
}

fn process_of(server: &TestServer, store: &str) -> Option<Pid> {
    let recorded = fs::read_to_string(server.data_directory().join(store).with_extension("pid")).ok()?;
    recorded.parse().ok().map(Pid::from_raw)
}

/// Unlike a signal, the lock does not count a process that has ended but is not yet reaped.
fn is_running(server: &TestServer, store: &str) -> bool {
    File::open(server.data_directory().join(store).with_extension("pid")).unwrap().try_lock_shared().is_err()
}

async fn await_log(server: &TestServer, words: &str) {
    eventually(words, async || server.log().contains(words).then_some(())).await;
}

#[track_caller]
fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}

#[track_caller]
fn assert_refused_for_now(answer: &Answer, code: &str) {
    assert_eq!((answer.status, answer.body["code"].as_str()), (503, Some(code)), "{answer:?}");
    assert_eq!(answer.headers["content-type"], "application/problem+json");
    assert_eq!(answer.headers["retry-after"], "1");
}

fn connect(server: &TestServer) -> TcpStream {
    TcpStream::connect(server.url().trim_start_matches("http://")).unwrap()
}

/// Returns once the server has begun on the request, and asks for [`BODY`].
fn request_without_its_body(server: &TestServer) -> TcpStream {
    announce_body(server, BODY.len())
}

fn announce_body(server: &TestServer, length: usize) -> TcpStream {
    let mut connection = connect(server);
    let head = format!(
        "POST /v1/users HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\nContent-Type: application/json\r\n\
         Content-Length: {length}\r\nConnection: close\r\nExpect: 100-continue\r\n\r\n",
        server.key(),
    );
    connection.write_all(head.as_bytes()).unwrap();
    let mut interim = *b"HTTP/1.1 100 Continue\r\n\r\n";
    connection.read_exact(&mut interim).unwrap();
    assert!(interim.starts_with(b"HTTP/1.1 100"));
    connection
}

async fn await_cache(server: &TestServer) {
    let has_cache = async || (server.get("/v1/status").await.body["cache_available"] == true).then_some(());
    eventually("the cache is in use", has_cache).await;
}
