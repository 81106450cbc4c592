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

#[tokio::test]
async fn a_link_never_reads_from_a_primary_that_came_back_with_old_data() {
    let stores = TestStores::start_with_redis_cluster().await;
    let platform = stores.platform(&Clock::default()).await;
    let mut link = platform.cache().link().unwrap();
    let keys: Vec<_> = (0..32).map(|shard| link.key(shard, "value")).collect();
    let node = &stores.redis.nodes[1];
    for value in ["old", "new"] {
        node.save_snapshot().await;
        for key in &keys {
            link.set::<_, _, ()>(key, value).await.unwrap();
        }
    }

    node.kill().await;
    node.start_from_snapshot().await;
    stores.redis.await_service().await;
    assert!(node.ask::<u32>(&["DBSIZE"]).await.unwrap() > 0);

    // The link stands for a read that began before the restart, and its client has had time to reconnect.
    eventually(async || generation(&platform) > Some(link.generation())).await;
    let mut refused = 0;
    for key in keys.iter().cycle().take(3 * keys.len()) {
        match link.get::<_, String>(key).await {
            Ok(value) => assert_eq!(value, "new"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[tokio::test]
async fn where_redis_hides_its_identity_each_new_connection_begins_a_generation() {
    for stores in [TestStores::start().await, TestStores::start_with_redis_cluster().await] {
        stores.redis.tell_all(&["ACL", "SETUSER", "default", "-info"]).await;
        let platform = stores.platform(&Clock::default()).await;
        eventually(async || generation(&platform).is_some()).await;
        let mut link = platform.cache().link().unwrap();
        link.set::<_, _, ()>(link.key(1, "value"), 1).await.unwrap();

        // This process learns of the other's generation by a check, which itself begins none.
        let other = stores.platform(&Clock::default()).await;
        eventually(async || generation(&platform) == generation(&other)).await;
        assert_eq!(generation(&platform), Some(link.generation() + 1));

        stores.redis.nodes[0].tell(&["CLIENT", "KILL", "TYPE", "normal"]).await;
        eventually(async || generation(&platform) >= Some(link.generation() + 3)).await;
    }
}
