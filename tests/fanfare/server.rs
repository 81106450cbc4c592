//! What `fanfare serve` promises about itself and its private stores.

mod crashes;
mod first_start;
mod private_stores;
mod refusals;
mod stopping;

use std::fs::{self, File};

use fanfare_testing::{TestServer, eventually};
use nix::unistd::Pid;
use serde_json::json;

const STORES: [&str; 2] = ["postgres", "redis"];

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
