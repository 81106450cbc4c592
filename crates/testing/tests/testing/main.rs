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
async fn redis_comes_back_empty_at_the_same_address() {
    for stores in [TestStores::start().await, TestStores::start_with_redis_cluster().await] {
        let mut redis = redis::Client::open(stores.redis_url()).unwrap();
        redis.set("key", "value").unwrap();
        stores.flush_redis().await;
        assert_eq!(redis.get("key").unwrap(), None);

        redis.set("key", "value").unwrap();
        stores.stop_redis().await;
        assert!(redis.get("key").is_err());
        stores.start_redis().await;
        assert_eq!(redis.get("key").unwrap(), None);
    }
}

#[tokio::test]
async fn the_cluster_refuses_a_command_across_slots() {
    let stores = TestStores::start_with_redis_cluster().await;
    let refusal = redis::Client::open(stores.redis_url()).unwrap().mget(&["one", "two"]).unwrap_err();
    assert_eq!(refusal.code(), Some("CROSSSLOT"));
}
