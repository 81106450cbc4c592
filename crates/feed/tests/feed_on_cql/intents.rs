//! Postgres and the two tables agree in the end, and reads are right before that.

use std::time::Duration;

use fanfare_feed::graph::BUCKET_SIZE;
use fanfare_platform::Proof;
use fanfare_types::feed::Via;
use sqlx::AssertSqlSafe;

use crate::{
    keyspace::Keyspace,
    world::{World, user},
};

impl World {
    async fn sql(&self, statement: &str) {
        sqlx::query(AssertSqlSafe(statement)).execute(self.platform.db()).await.unwrap();
    }

    async fn rows_in(&self, table: &str) -> i64 {
        let count = sqlx::query_scalar(AssertSqlSafe(format!("select count(*) from {table}")));
        count.fetch_one(self.platform.db()).await.unwrap()
    }
}

#[tokio::test]
async fn a_change_is_in_both_tables_on_return() {
    let keyspace = Keyspace::new().await;
    let world = keyspace.world().await;
    world.connect(&[("me", "a"), ("me", "b")]).await;
    world.unfollow("me", "b").await;
    assert_eq!(keyspace.follows().await, [(world.key_of("me").await, world.key_of("a").await, 0)]);
}

#[tokio::test]
async fn a_follow_that_missed_a_table_shows_at_once_and_is_written_later() {
    for lost in [&["followings"][..], &["followers"], &["followings", "followers"]] {
        let mut keyspace = Keyspace::new().await;
        keyspace.settings.sync_period = Duration::from_secs(3600);
        let mut world = keyspace.world().await;
        world.start_workers();
        world.connect(&[("me", "a")]).await;
        let written = keyspace.follows().await;
        for table in lost {
            keyspace.run(&format!("truncate {table}")).await;
        }
        world.post("a", "before").await;
        world.settle().await;
        assert_eq!(world.feed_of("me").await, ["before"]);
        world.post("a", "after").await;
        world.settle().await;
        assert_eq!(world.ways("me").await, [Via::Pushed, Via::Storage]);
        world.connect(&[("me", "a")]).await;
        assert_eq!(world.counts("a").await, (1, 0));
        assert!(keyspace.rows(lost[0]).await.is_empty(), "the repeat waits for the settling time");

        world.sql("update follow_intents set queued_at = queued_at - interval '2 hours'").await;
        world.settle().await;
        assert_eq!((keyspace.follows().await, world.rows_in("follow_intents").await), (written, 0));
    }
}

#[tokio::test]
async fn an_unfollow_that_missed_the_tables_holds_and_no_feed_is_cached_without_it() {
    let keyspace = Keyspace::new().await;
    let mut world = keyspace.world().await;
    world.connect(&[("me", "a"), ("me", "b"), ("other", "a")]).await;
    world.post("a", "unwanted").await;
    world.post("b", "wanted").await;
    world.unfollow("me", "a").await;
    let (me, a) = (world.key_of("me").await, world.key_of("a").await);
    for table in ["followings", "followers"] {
        keyspace.run(&format!("truncate {table}")).await;
        let old_row =
            format!("insert into {table} (follower, followee, bucket) values ({me}, {a}, 0) using timestamp 1");
        keyspace.run(&old_row).await;
    }
    assert_eq!(world.feed_of("me").await, ["wanted"]);
    assert_eq!(world.followers_of("a", 1).await, ["other"]);
    world.unfollow("me", "a").await;
    assert_eq!(world.counts("a").await, (1, 0));

    world.start_workers();
    world.settle().await;
    assert_eq!(keyspace.follows().await.len(), 2);
    assert_eq!(world.feed_of("me").await, ["wanted"]);
}

#[tokio::test]
async fn a_late_repeat_does_not_revive_an_unfollow_even_after_the_clock_was_set_back() {
    let keyspace = Keyspace::new().await;
    let mut world = keyspace.world().await;
    world.connect(&[("me", "first")]).await;
    world.sql("update follow_versions set version = version + 600000000").await;
    world.connect(&[("me", "a")]).await;
    world.sql("create table old_intents as select * from follow_intents").await;
    world.unfollow("me", "a").await;
    world.start_workers();
    world.settle().await;
    world.sql("insert into follow_intents overriding system value select * from old_intents").await;
    world.settle().await;
    assert_eq!(keyspace.follows().await, [(world.key_of("me").await, world.key_of("first").await, 0)]);
}

#[tokio::test]
async fn a_full_bucket_is_followed_by_another_and_pages_run_through_them() {
    let keyspace = Keyspace::new().await;
    let mut world = keyspace.world().await;
    world.register(["f1", "f2", "f3", "f4", "f5"]).await;
    world.connect(&[("f4", "star")]).await;
    world.sql(&format!("update follower_buckets set arrivals = {}", BUCKET_SIZE - 1)).await;
    world.connect(&[("f2", "star"), ("f3", "star"), ("f5", "star")]).await;
    // As if many had come and gone.
    world.sql(&format!("update follower_buckets set arrivals = {}", BUCKET_SIZE * 4)).await;
    world.connect(&[("f1", "star")]).await;
    world.unfollow("f3", "star").await;
    world.feed.follow(Proof::system(), &user("f3"), &user("star")).await.unwrap();
    let order = ["f2", "f4", "f5", "f1", "f3"];
    assert_eq!(world.followers_of("star", 2).await, order);

    world.start_workers();
    world.settle().await;
    assert_eq!(keyspace.follows().await.iter().map(|(.., bucket)| *bucket).collect::<Vec<_>>(), [4, 0, 4, 0, 1]);
    for limit in [1, 2, 100] {
        assert_eq!(world.followers_of("star", limit).await, order);
    }
    for fan in order {
        world.feed_of(fan).await;
    }
    world.post("star", "p").await;
    world.settle().await;
    for fan in order {
        assert_eq!(world.ways(fan).await, [Via::Pushed]);
    }

    while world.purge_step("star", 2).await > 0 {}
    assert_eq!((keyspace.follows().await, world.counts("f1").await), (vec![], (0, 0)));
}

#[tokio::test]
async fn a_purge_deletes_the_users_own_partitions_whole() {
    let keyspace = Keyspace::new().await;
    let mut world = keyspace.world().await;
    world.connect(&[("f1", "star"), ("f2", "star"), ("star", "f1"), ("star", "star"), ("f1", "f2")]).await;
    let (star, kept) = (world.key_of("star").await, (world.key_of("f1").await, world.key_of("f2").await, 0));
    assert_eq!((world.purge_step("star", 10).await, world.purge_step("star", 10).await), (2, 2));
    world.start_workers();
    world.settle().await;
    let (followings, followers) = (keyspace.rows("followings").await, keyspace.rows("followers").await);
    assert_eq!((followings.len(), followings.iter().filter(|row| row.0 == star).count()), (3, 2));
    assert_eq!((followers.len(), followers.iter().filter(|row| row.1 == star).count()), (3, 2));

    assert_eq!(world.purge_step("star", 10).await, 0);
    assert_eq!(keyspace.follows().await, [kept]);
    assert_eq!((world.rows_in("follow_purges").await, world.rows_in("follower_buckets").await), (0, 2));
}

#[tokio::test]
async fn a_user_with_more_tombstones_than_one_read_may_meet_is_still_read_and_purged() {
    let keyspace = Keyspace::new().await;
    let mut world = keyspace.world().await;
    world.connect(&[("bot", "early")]).await;
    world.sql("alter table users alter key restart with 50000").await;
    world.connect(&[("bot", "late")]).await;
    let bot = world.key_of("bot").await;
    let unfollows = format!(
        "insert into follow_intents (follower, followee, bucket, version, is_follow, purged)
         select {bot}, gone, 0, 1, false, gone from generate_series(1000, 14000) as gone"
    );
    world.sql(&unfollows).await;
    world.post("early", "p1").await;
    world.post("late", "p2").await;
    world.start_workers();
    world.settle().await;
    assert!(keyspace.refuses(&format!("select * from followings where follower = {bot}")).await);
    assert_eq!(world.feed_of("bot").await, ["p2", "p1"]);
    assert_eq!((world.purge_step("bot", 10).await, world.purge_step("bot", 10).await), (2, 0));
}
