//! Following and unfollowing.
//!
//! A change locks its followers before it looks whether a follow exists, so the counts move exactly once. A followee
//! is locked only afterwards: their many followers do not wait for each other's trips to the keyspace.

use fanfare_platform::Result;
use foldhash::HashMap;
use sqlx::PgConnection;

use super::{BUCKET_SIZE, Intent, Tables, intents};
use crate::graph::Edges;

/// Postgres ends a transaction that stands idle, so a large batch comes back to it in between.
const FOLLOWS_PER_LOOK: usize = 1000;

impl Tables {
    pub async fn add(&self, db: &mut PgConnection, edges: &Edges) -> Result<Vec<Intent>> {
        let mut pairs: Vec<_> = edges.followers.iter().copied().zip(edges.followees.iter().copied()).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let versions = take_versions(db, &edges.followers).await?;
        let mut new = Vec::new();
        for pairs in pairs.chunks(FOLLOWS_PER_LOOK) {
            let found = self.find(&mut *db, pairs).await?;
            new.extend(pairs.iter().copied().filter(|pair| !found.contains_key(pair)));
        }
        if new.is_empty() {
            return Ok(Vec::new());
        }
        let added = take_buckets(db, &new, |follower| versions[&follower]).await?;
        intents::record(db, &added).await?;
        Ok(added)
    }

    pub async fn remove(&self, db: &mut PgConnection, follower: i64, followee: i64) -> Result<Vec<Intent>> {
        let version = take_versions(db, &[follower]).await?[&follower];
        let Some(bucket) = self.find(&mut *db, &[(follower, followee)]).await?.into_values().next() else {
            return Ok(Vec::new());
        };
        let removed = vec![Intent { follower, followee, bucket, version, is_follow: false, purged: None }];
        intents::record(db, &removed).await?;
        Ok(removed)
    }
}

/// Locks the followers, and gives each a version above their last. It is Postgres's time in microseconds where that
/// is higher, since compaction expects timestamps to grow with time.
pub(super) async fn take_versions(db: &mut PgConnection, followers: &[i64]) -> Result<HashMap<i64, i64>> {
    // In one order, so that two batches cannot wait for each other.
    let versions = sqlx::query!(
        "insert into follow_versions as last
         select distinct user_key, (extract(epoch from statement_timestamp()) * 1000000)::bigint
         from unnest($1::bigint[]) as user_key order by 1
         on conflict (user_key) do update set version = greatest(last.version + 1, excluded.version)
         returning user_key, version",
        followers,
    );
    Ok(versions.fetch_all(db).await?.into_iter().map(|row| (row.user_key, row.version)).collect())
}

/// Puts new `(follower, followee)` pairs into their followees' buckets, in the order given.
pub(in crate::graph) async fn take_buckets(
    db: &mut PgConnection,
    pairs: &[(i64, i64)],
    version_of: impl Fn(i64) -> i64,
) -> Result<Vec<Intent>> {
    let followees: Vec<_> = pairs.iter().map(|(_, followee)| *followee).collect();
    let totals = sqlx::query!(
        "insert into follower_buckets as earlier
         select user_key, count(*) from unnest($1::bigint[]) as user_key group by 1 order by 1
         on conflict (user_key) do update set arrivals = earlier.arrivals + excluded.arrivals
         returning user_key, arrivals",
        &followees,
    );
    let mut totals: HashMap<_, _> =
        totals.fetch_all(db).await?.into_iter().map(|row| (row.user_key, row.arrivals)).collect();
    let intents = pairs.iter().rev().map(|&(follower, followee)| {
        let earlier = totals.entry(followee).or_default();
        *earlier -= 1;
        let (bucket, version) = (*earlier / BUCKET_SIZE, version_of(follower));
        Intent { follower, followee, bucket, version, is_follow: true, purged: None }
    });
    Ok(intents.collect())
}

pub(super) fn buckets_for(arrivals: i64) -> i64 {
    (arrivals + BUCKET_SIZE - 1) / BUCKET_SIZE
}
