use std::io::Write;

use fanfare_testing::TestServer;
use nix::sys::signal::{Signal, killpg};

use super::{BODY, STORES, add_user, assert_says, await_log, has_user, is_running, request_without_its_body};
use crate::BINARY;

#[tokio::test]
async fn sigterm_stops_the_stores_and_keeps_the_data() {
    let mut server = TestServer::start(BINARY).await;
    add_user(&server, "ada").await;

    assert!(server.stop().await.success());

    assert!(!STORES.iter().any(|store| is_running(&server, store)));
    assert!(!server.log().contains("WARN") && !server.log().contains("ERROR"));
    for leftover in ["sockets", "server.json", "postgres/postmaster.pid"] {
        assert!(!server.data_directory().join(leftover).exists(), "{leftover}");
    }
    server.restart().await;
    assert!(has_user(&server, "ada").await);
}

#[tokio::test]
async fn ctrl_c_lets_a_request_in_progress_finish() {
    let mut server = TestServer::start(BINARY).await;
    let mut request = request_without_its_body(&server);

    // A terminal signals the whole foreground group.
    killpg(server.id(), Signal::SIGINT).unwrap();
    await_log(&server, "stopping").await;
    request.write_all(BODY.as_bytes()).unwrap();

    assert_says(&std::io::read_to_string(request).unwrap(), &["HTTP/1.1 20"]);
    assert!(server.exit_status().await.success());
    server.restart().await;
    assert!(has_user(&server, "last").await);
}

#[tokio::test]
async fn a_request_that_never_ends_does_not_keep_the_server_from_stopping() {
    let mut server = TestServer::start(BINARY).await;
    let _request = request_without_its_body(&server);
    assert!(server.stop().await.success());
    assert_says(&server.log(), &["cut off"]);
}

#[tokio::test]
async fn a_second_signal_does_not_wait() {
    let mut server = TestServer::start(BINARY).await;
    let _request = request_without_its_body(&server);
    server.signal(Signal::SIGINT);
    await_log(&server, "stopping").await;
    server.signal(Signal::SIGINT);
    assert_eq!(server.exit_status().await.code(), Some(1));
    server.restart().await;
}
