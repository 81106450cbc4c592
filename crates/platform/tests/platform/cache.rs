use fanfare_platform::{Clock, Error, Platform, cache::shard_of};
use fanfare_testing::TestStores;
use redis::AsyncCommands;

use crate::eventually;

fn generation(platform: &Platform) -> Option<i64> {
    platform.cache().link().ok().map(|link| link.generation())
}

#[tokio::test]
async fn a_restart_of_redis_moves_every_process_to_one_new_generation() {
    for stores in [TestStores::start().await, TestStores::start_with_redis_cluster().await] {
        let (one, other) = (stores.platform(&Clock::default()).await, stores.platform(&Clock::default()).await);
        let before = one.cache().link().unwrap();
        assert_eq!(generation(&other), Some(before.generation()));

        stores.stop_redis().await;
        eventually(async || generation(&one).is_none()).await;
        assert!(matches!(one.cache().link(), Err(Error::Unavailable(_))));
        one.check_ready().await.unwrap();

        stores.start_redis().await;
        let next = Some(before.generation() + 1);
        eventually(async || generation(&one) == next && generation(&other) == next).await;
        assert_ne!(one.cache().link().unwrap().key(1, "feed"), before.key(1, "feed"));
    }
}

#[tokio::test]
async fn a_process_starts_without_redis_and_takes_it_up_later() {
    let stores = TestStores::start().await;
    stores.stop_redis().await;
    let platform = stores.platform(&Clock::default()).await;
    assert_eq!(generation(&platform), None);
    stores.start_redis().await;
    eventually(async || generation(&platform).is_some()).await;
}

#[tokio::test]
async fn keys_of_one_shard_share_a_cluster_slot() {
    let stores = TestStores::start_with_redis_cluster().await;
    let mut link = stores.platform(&Clock::default()).await.cache().link().unwrap();
    assert!(link.is_cluster());
    let keys = [link.key(shard_of(7), "{a}"), link.key(shard_of(7 + 256), "{b}")];
    let copy = redis::Script::new("redis.call('SET', KEYS[1], 'x'); return redis.call('COPY', KEYS[1], KEYS[2])");
    copy.key(&keys[..]).invoke_async::<()>(&mut link).await.unwrap();
    assert_eq!(link.get::<_, String>(&keys[1]).await.unwrap(), "x");
}
