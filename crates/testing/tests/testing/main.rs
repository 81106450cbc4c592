//! The test stores do what other tests rely on.
#![allow(clippy::unwrap_used)]

use fanfare_testing::TestStores;
use redis::TypedCommands;
use sqlx::{Connection, PgConnection};

#[tokio::test]
async fn postgres_keeps_its_rows_over_a_restart_and_folds_the_case_of_any_script() {
    let stores = TestStores::start().await;
    let mut before = PgConnection::connect(&stores.database_url()).await.unwrap();
    sqlx::query("create table names as select 'ÉLODIE Ж' as name").execute(&mut before).await.unwrap();

    stores.restart_postgres().await;

    assert!(before.ping().await.is_err());
    let mut after = PgConnection::connect(&stores.database_url()).await.unwrap();
    let matches = sqlx::query_scalar::<_, i64>("select count(*) from names where name ilike 'élodie ж'");
    assert_eq!(matches.fetch_one(&mut after).await.unwrap(), 1);
}

#[tokio::test]
async fn redis_comes_back_at_the_same_address_with_its_snapshot_or_empty() {
    let stores = TestStores::start().await;
    let (node, mut redis) = (&stores.redis.nodes[0], redis::Client::open(stores.redis_url()).unwrap());
    redis.set("key", "old").unwrap();
    node.save_snapshot().await;
    stores.flush_redis().await;
    assert_eq!(redis.get("key").unwrap(), None);

    node.kill().await;
    assert!(redis.get("key").is_err());
    node.start_from_snapshot().await;
    stores.redis.await_service().await;
    assert_eq!(redis.get("key").unwrap().unwrap(), "old");

    stores.start_redis().await;
    assert_eq!(redis.get("key").unwrap(), None);
}

#[tokio::test]
async fn the_cluster_spreads_keys_over_three_nodes_and_refuses_a_command_across_slots() {
    let stores = TestStores::start_with_redis_cluster().await;
    let nodes = &stores.redis.nodes;
    let mut cluster = redis::cluster::ClusterClient::new([nodes[0].url()]).unwrap().get_connection().unwrap();
    ["a", "b", "c"].into_iter().for_each(|key| cluster.set(key, 1).unwrap());
    for node in nodes {
        assert_eq!(node.ask::<u32>(&["DBSIZE"]).await.unwrap(), 1);
    }
    let refusal = nodes[0].ask::<()>(&["MGET", "b", "f"]).await.unwrap_err();
    assert_eq!(refusal.code(), Some("CROSSSLOT"));
}
