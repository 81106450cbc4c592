//! A start that cannot work says why, and changes nothing.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fanfare_testing::{TestServer, scratch_directory};

use super::{STORES, add_user, assert_says, process_of};
use crate::BINARY;

#[tokio::test]
async fn a_second_server_on_the_same_directory() {
    let first = TestServer::start(BINARY).await;
    let stores = STORES.map(|store| process_of(&first, store));
    let second = || TestServer::prepare(BINARY).in_directory(first.data_directory());

    for server in [second(), second().argument("--demo")] {
        assert_says(&server.refusal().await, &["already running", &first.id().to_string()]);
    }

    assert_eq!(STORES.map(|store| process_of(&first, store)), stores);
    assert!(first.data_directory().join("server.json").exists());
    assert!(!first.data_directory().join("demo").exists());
    add_user(&first, "ada").await;
}

#[tokio::test]
async fn a_port_in_use() {
    let occupant = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = occupant.local_addr().unwrap().to_string();
    let message = harmless_refusal(TestServer::prepare(BINARY).argument("--listen").argument(&address)).await;
    assert_says(&message, &[&address, "in use", "--listen"]);
}

#[tokio::test]
async fn the_default_address_is_on_loopback() {
    // If this fails, the port is in use all the same.
    let _occupant = TcpListener::bind("127.0.0.1:3000");
    let mut server = TestServer::prepare(BINARY);
    server.command().env_remove("FANFARE_LISTEN");
    assert_says(&harmless_refusal(server).await, &["127.0.0.1:3000 is already in use"]);
}

#[tokio::test]
async fn a_missing_program() {
    let empty = scratch_directory();
    let server = || TestServer::prepare(BINARY).variable("FANFARE_PROGRAMS_DIR", empty.path());
    assert_says(&harmless_refusal(server()).await, &["postgres", "not installed", "FANFARE_DATABASE_URL"]);

    let unused_database = format!("postgres://localhost/none?host={}", empty.path().display());
    let message = harmless_refusal(server().variable("FANFARE_DATABASE_URL", unused_database)).await;
    assert_says(&message, &["redis-server", "not installed", "FANFARE_REDIS_URL"]);
}

#[tokio::test]
async fn data_from_another_major_version_of_postgres() {
    let mut server = TestServer::start(BINARY).await;
    server.stop().await;
    fs::write(server.data_directory().join("postgres/PG_VERSION"), "9.4\n").unwrap();
    let before = modification_times(server.data_directory());

    let message = TestServer::prepare(BINARY).in_directory(server.data_directory()).refusal().await;

    assert_says(&message, &["written by Postgres 9.4", "is version", "pg_upgrade"]);
    assert_eq!(modification_times(server.data_directory()), before);
}

#[tokio::test]
async fn a_directory_with_files_of_the_same_names_that_are_not_fanfares() {
    let project = scratch_directory();
    fs::create_dir(project.path().join("sockets")).unwrap();
    fs::write(project.path().join("sockets/chat.js"), "").unwrap();
    let before = modification_times(project.path());

    let message = TestServer::prepare(BINARY).in_directory(project.path()).refusal().await;

    assert_says(&message, &["not a Fanfare data directory", "sockets"]);
    assert_eq!(modification_times(project.path()), before);
}

/// Root's borrowed user cannot enter it, and an ordinary user cannot write in it.
#[tokio::test]
async fn a_data_directory_out_of_reach() {
    let closed = scratch_directory();
    fs::set_permissions(closed.path(), Permissions::from_mode(0o500)).unwrap();
    let message = TestServer::prepare(BINARY).in_directory(&closed.path().join("data")).refusal().await;
    assert_says(&message, &["cannot", closed.path().to_str().unwrap()]);
    assert!(!closed.path().join("data").exists());
}

#[tokio::test]
async fn a_bad_setting_is_named_but_not_repeated() {
    let settings = [
        ("FANFARE_BOOTSTRAP_KEY", "too-short-a-secret"),
        ("FANFARE_DATABASE_URL", "mysql://user:secret@localhost/fanfare"),
        ("FANFARE_DATABASE_URL", ""),
        ("FANFARE_REDIS_URL", "secret"),
        ("FANFARE_PUBLIC_URL", "fanfare.example.com"),
        ("FANFARE_PUBLIC_URL", "https://example.com/fanfare"),
        ("FANFARE_ENVIRONMENT", "a label that is too long for the console's frame"),
        ("FANFARE_LISTEN", "3000"),
        ("FANFARE_ROLE", "both"),
        ("FANFARE_DATABASE_URL", "postgres://user:secret@localhost/fanfare?sslmode=require&sslrootcert=root.pem"),
        ("FANFARE_REDIS_CA_FILE", "no-such-file.pem"),
        ("FANFARE_REDIS_CA_FILE", concat!(env!("CARGO_MANIFEST_DIR"), "/LICENSE")),
        ("FANFARE_REQUEST_POOL_SIZE", "1"),
        ("FANFARE_MAX_REQUESTS", "many"),
        ("FANFARE_LOG", "fanfare=loud"),
    ];
    for (name, value) in settings {
        let message = harmless_refusal(TestServer::prepare(BINARY).variable(name, value)).await;
        assert_says(&message, &[name, "not valid"]);
        assert!(!message.contains("secret"), "{message}");
    }
}

#[tokio::test]
async fn a_role_without_shared_stores() {
    let message = harmless_refusal(TestServer::prepare(BINARY).role("worker")).await;
    assert_says(&message, &["FANFARE_DATABASE_URL", "FANFARE_REDIS_URL"]);
}

async fn harmless_refusal(server: TestServer) -> String {
    let parent = scratch_directory();
    let message = server.in_directory(&parent.path().join("data")).refusal().await;
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0, "something was created");
    message
}

fn modification_times(path: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let children =
        fs::read_dir(path).into_iter().flatten().flat_map(|child| modification_times(&child.unwrap().path()));
    children.chain([(path.to_owned(), fs::metadata(path).unwrap().modified().unwrap())]).collect()
}
