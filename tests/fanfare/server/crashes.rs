use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use fanfare_testing::{TestServer, eventually};
use nix::sys::signal::{Signal, kill};

use super::{STORES, add_user, await_log, has_user, process_of};
use crate::BINARY;

#[tokio::test]
async fn what_was_acknowledged_survives_kill_9() {
    let mut server = TestServer::start(BINARY).await;
    add_user(&server, "before-the-server-died").await;
    server.kill().await;
    server.restart().await;

    add_user(&server, "before-everything-died").await;
    let stores = STORES.map(|store| process_of(&server, store).unwrap());
    // Paused, the server cannot restart its stores.
    server.signal(Signal::SIGSTOP);
    stores.into_iter().for_each(|store| kill(store, Signal::SIGKILL).unwrap());
    server.kill().await;
    server.restart().await;

    assert!(has_user(&server, "before-the-server-died").await);
    assert!(has_user(&server, "before-everything-died").await);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_stores_do_not_outlive_a_killed_server() {
    let mut server = TestServer::start(BINARY).await;
    assert!(STORES.iter().all(|store| super::is_running(&server, store)));
    server.kill().await;
    for store in STORES {
        eventually("the store stops", async || (!super::is_running(&server, store)).then_some(())).await;
    }
}

#[tokio::test]
async fn a_first_start_that_is_killed_while_it_creates_the_database_is_done_over() {
    let mut server = TestServer::prepare(BINARY);
    server.spawn();
    let half_made = server.data_directory().join("postgres.new/PG_VERSION");
    while !half_made.exists() {
        assert!(!server.data_directory().join("postgres").exists() && !server.log().contains("error"));
        std::thread::yield_now();
    }
    server.kill().await;

    server.restart().await;
    add_user(&server, "ada").await;
    assert!(!half_made.exists());
}

#[tokio::test]
async fn a_store_that_dies_is_started_again() {
    let server = TestServer::start(BINARY).await;
    add_user(&server, "ada").await;
    for (store, name) in STORES.into_iter().zip(["Postgres", "Redis"]) {
        let first = process_of(&server, store).unwrap();
        kill(first, Signal::SIGKILL).unwrap();
        await_log(&server, &format!("the private {name} is running again")).await;
        assert_ne!(process_of(&server, store).unwrap(), first);
    }
    eventually("the user is read again", async || has_user(&server, "ada").await.then_some(())).await;
    server.settle().await;
}

/// On macOS nothing stops the stores of a killed server.
#[tokio::test]
async fn a_left_over_store_is_stopped_but_a_stranger_with_its_process_id_is_not() {
    let mut server = TestServer::start(BINARY).await;
    server.stop().await;
    let record = |file: &str, process: &Child| fs::write(server.data_directory().join(file), process.id().to_string());

    let lock = File::open(server.data_directory().join("redis.pid")).unwrap();
    lock.lock().unwrap();
    let mut left_over = Command::new("sleep").arg("600").stdin(lock).process_group(0).spawn().unwrap();
    record("redis.pid", &left_over).unwrap();
    let mut stranger = Command::new("sleep").arg("600").process_group(0).spawn().unwrap();
    record("postgres.pid", &stranger).unwrap();
    record("postgres/postmaster.pid", &stranger).unwrap();

    server.restart().await;

    assert!(!left_over.wait().unwrap().success());
    assert_eq!(stranger.try_wait().unwrap(), None);
    stranger.kill().unwrap();
    stranger.wait().unwrap();
}
