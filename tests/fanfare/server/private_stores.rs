use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, iter};

use fanfare_testing::{TestServer, TestStores, scratch_directory};
use nix::unistd::{Uid, User};
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

use super::{add_user, has_user};
use crate::BINARY;

#[tokio::test]
async fn postgres_is_durable_redis_is_a_cache_and_neither_is_open_to_others() {
    let server = TestServer::start(BINARY).await;
    let sockets = server.data_directory().join("sockets");
    for private in ["sockets", "postgres", "postgres.log", "server.json"] {
        assert_eq!(fs::metadata(server.data_directory().join(private)).unwrap().mode() & 0o077, 0, "{private}");
    }
    assert_ne!(fs::metadata(&sockets).unwrap().uid(), 0);

    let options = PgConnectOptions::new().socket(&sockets).port(5432).username("fanfare").database("postgres");
    let mut postgres = options.connect().await.unwrap();
    let settings = [
        ("listen_addresses", ""),
        ("fsync", "on"),
        ("synchronous_commit", "on"),
        ("full_page_writes", "on"),
        ("server_encoding", "UTF8"),
        ("jit", "off"),
    ];
    for (name, wanted) in settings {
        let value = sqlx::query_scalar::<_, String>("select current_setting($1)").bind(name).fetch_one(&mut postgres);
        assert_eq!(value.await.unwrap(), wanted, "{name}");
    }

    let mut redis = redis::Client::open(format!("unix://{}/redis.sock", sockets.display())).unwrap();
    let mut setting = |name| redis::cmd("CONFIG").arg("GET").arg(name).query::<(String, String)>(&mut redis).unwrap().1;
    assert_eq!(["port", "save", "appendonly", "maxmemory-policy"].map(&mut setting), ["0", "", "no", "allkeys-lru"]);
    assert_ne!(setting("maxmemory"), "0");
}

#[tokio::test]
async fn a_data_directory_may_have_any_name() {
    let parent = scratch_directory();
    for name in ["팬 파 레 +%&#?", "it's, \"quoted\" $HOME", &"long".repeat(50)] {
        let mut server = TestServer::prepare(BINARY).in_directory(&parent.path().join(name)).started().await;
        add_user(&server, "ada").await;
        let sockets_before = server.data_directory().join("sockets").canonicalize().unwrap();
        assert_eq!(fs::metadata(&sockets_before).unwrap().mode() & 0o077, 0);

        server.kill().await;
        server.restart().await;

        assert!(has_user(&server, "ada").await);
        let sockets_after = server.data_directory().join("sockets").canonicalize().unwrap();
        assert!(!server.log().contains("WARN"), "a store was out of reach");
        server.stop().await;
        assert!(!sockets_before.exists() && !sockets_after.exists());
    }
}

#[tokio::test]
async fn an_empty_directory_that_is_closed_to_others_can_be_used() {
    let directory = scratch_directory();
    fs::set_permissions(directory.path(), Permissions::from_mode(0o700)).unwrap();
    let server = TestServer::prepare(BINARY).in_directory(directory.path()).started().await;
    add_user(&server, "ada").await;
}

#[tokio::test]
async fn an_ordinary_user_can_serve_from_the_default_directory() {
    let home = scratch_directory();
    // The build may lie where only root can go.
    let binary = home.path().join("fanfare");
    assert!(Command::new("install").arg(BINARY).arg(&binary).status().unwrap().success());
    let mut server = TestServer::prepare(binary.to_str().unwrap());
    server.command().env_remove("FANFARE_DATA_DIR").current_dir(home.path());
    if Uid::effective().is_root() {
        let nobody = User::from_name("nobody").unwrap().unwrap();
        chown(home.path(), Some(nobody.uid.as_raw()), None).unwrap();
        server.command().uid(nobody.uid.as_raw()).gid(nobody.gid.as_raw());
    }

    let server = server.started().await;

    add_user(&server, "ada").await;
    assert_eq!(fs::metadata(home.path().join("fanfare-data")).unwrap().mode() & 0o777, 0o700);
}

#[tokio::test]
async fn the_postgres_that_wrote_the_data_is_preferred_to_one_earlier_on_the_path() {
    let server = TestServer::start(BINARY).await;
    add_user(&server, "ada").await;
    let newer = scratch_directory();
    let program = newer.path().join("postgres");
    fs::write(&program, "#!/bin/sh\necho 'postgres (PostgreSQL) 99.1'\n").unwrap();
    fs::set_permissions(&program, Permissions::from_mode(0o755)).unwrap();
    let usual = env::var_os("PATH").unwrap();
    let path = env::join_paths(iter::once(newer.path().to_owned()).chain(env::split_paths(&usual))).unwrap();

    let server = server.variable("PATH", path).started().await;

    assert!(has_user(&server, "ada").await);
}

#[tokio::test]
async fn only_a_store_without_a_url_is_private() {
    let stores = TestStores::start().await;
    let half = TestServer::prepare(BINARY).variable("FANFARE_DATABASE_URL", stores.database_url()).started().await;
    assert!(half.data_directory().join("sockets/redis.sock").exists());
    assert!(!half.data_directory().join("postgres").exists());
    add_user(&half, "ada").await;

    let working_directory = scratch_directory();
    let mut none = TestServer::prepare(BINARY).on(&stores);
    none.command().env_remove("FANFARE_DATA_DIR").current_dir(working_directory.path());
    assert!(has_user(&none.started().await, "ada").await);
    assert_eq!(fs::read_dir(working_directory.path()).unwrap().count(), 0);
}
