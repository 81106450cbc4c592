//! The statements on the two tables. They know nothing of the intents that wait in Postgres.

use std::time::Duration;

use fanfare_platform::Result;
use fanfare_types::health::{StoreDetail, StoreState};
use futures::TryStreamExt;
use scylla::{
    client::session::Session,
    statement::{
        batch::{Batch, BatchType},
        prepared::PreparedStatement,
    },
};

use super::{
    BUCKET_SIZE, Intent,
    requests::{PATIENCE, away, is_read_failure, prepare, rows, together},
};
use crate::graph::LAST_KEY;

/// The most keys that Scylla takes in an `IN`, and few enough for a batch to be small.
pub(super) const ROWS_PER_REQUEST: usize = 100;
/// Into how many a range of keys is cut, if it cannot be read whole.
const PARTS: i64 = 16;

pub(in crate::graph) struct Tables {
    session: Session,
    /// In quotes.
    keyspace: String,
    pub settling_time: Duration,
    followees: PreparedStatement,
    some_followees: PreparedStatement,
    followers: PreparedStatement,
    add_following: PreparedStatement,
    add_follower: PreparedStatement,
    remove_following: PreparedStatement,
    remove_follower: PreparedStatement,
    drop_followings: PreparedStatement,
    drop_bucket: PreparedStatement,
}

struct Write<'a> {
    /// A user, and the bucket if the table is `followers`.
    partition: (i64, Option<i64>),
    statement: &'a PreparedStatement,
    values: Vec<i64>,
}

impl Tables {
    pub(super) async fn prepare(session: Session, keyspace: String, settling_time: Duration) -> anyhow::Result<Self> {
        let prepare = |text: &str| prepare(&session, text.replace("{ks}", &keyspace));
        Ok(Self {
            followees: prepare(
                "select followee, bucket from {ks}.followings \
                 where follower = ? and followee > ? and followee <= ? limit ?",
            )
            .await?,
            some_followees: prepare(
                "select followee, bucket from {ks}.followings where follower = ? and followee in ?",
            )
            .await?,
            followers: prepare(
                "select follower from {ks}.followers where followee = ? and bucket = ? and follower > ? limit ?",
            )
            .await?,
            add_following: prepare(
                "insert into {ks}.followings (follower, followee, bucket) values (?, ?, ?) using timestamp ?",
            )
            .await?,
            add_follower: prepare(
                "insert into {ks}.followers (follower, followee, bucket) values (?, ?, ?) using timestamp ?",
            )
            .await?,
            remove_following: prepare(
                "delete from {ks}.followings using timestamp ? where follower = ? and followee = ?",
            )
            .await?,
            remove_follower: prepare(
                "delete from {ks}.followers using timestamp ? where follower = ? and followee = ? and bucket = ?",
            )
            .await?,
            drop_followings: prepare("delete from {ks}.followings using timestamp ? where follower = ?").await?,
            drop_bucket: prepare("delete from {ks}.followers using timestamp ? where followee = ? and bucket = ?")
                .await?,
            settling_time,
            keyspace,
            session,
        })
    }

    /// Each with its bucket. Cassandra refuses a read that meets 100,000 tombstones, as a user who follows and
    /// unfollows all day leaves behind. Their partition is then read in parts.
    pub(super) async fn stored_followees(&self, user: i64, after: i64, limit: usize) -> Result<Vec<(i64, i64)>> {
        let (mut found, mut ranges) = (Vec::new(), vec![(after.clamp(0, LAST_KEY), LAST_KEY)]);
        while found.len() < limit
            && let Some((after, last)) = ranges.pop()
        {
            let room = (limit - found.len()) as i32;
            match rows::<(i64, i64)>(&self.session, &self.followees, (user, after, last, room)).await {
                Err(error) if is_read_failure(&error) && last - after > BUCKET_SIZE => {
                    let bound = |part: i64| after + (last - after) * part / PARTS;
                    ranges.extend((0..PARTS).rev().map(|part| (bound(part), bound(part + 1))));
                }
                rows => found.extend(rows?),
            }
        }
        Ok(found)
    }

    /// Those of `followees` whom the user follows, each with its bucket.
    pub(super) async fn stored_among(&self, user: i64, followees: Vec<i64>) -> Result<Vec<(i64, i64)>> {
        rows(&self.session, &self.some_followees, (user, followees)).await
    }

    pub(super) async fn stored_followers(&self, user: i64, bucket: i64, after: i64, limit: usize) -> Result<Vec<i64>> {
        let rows = rows::<(i64,)>(&self.session, &self.followers, (user, bucket, after, limit as i32)).await?;
        Ok(rows.into_iter().map(|(follower,)| follower).collect())
    }

    /// Fails unless a quorum answers a read.
    pub async fn health(&self) -> Result<(StoreState, StoreDetail)> {
        self.stored_followees(0, 0, 1).await?;
        let cluster = self.session.get_cluster_state();
        let nodes = cluster.get_nodes_info();
        let (up, total) = (nodes.iter().filter(|node| node.is_connected()).count(), nodes.len());
        Ok((if up == total { StoreState::Working } else { StoreState::Degraded }, StoreDetail::Nodes { up, total }))
    }

    /// Shows `visit` each follower, followee and bucket in a table.
    pub async fn scan(&self, table: &str, mut visit: impl FnMut((i64, i64, i64))) -> anyhow::Result<()> {
        let select = format!("select follower, followee, bucket from {}.{table}", self.keyspace);
        let mut statement = prepare(&self.session, select).await?;
        statement.set_request_timeout(Some(PATIENCE));
        let mut rows = self.session.execute_iter(statement, ()).await?.rows_stream::<(i64, i64, i64)>()?;
        while let Some(row) = rows.try_next().await? {
            visit(row);
        }
        Ok(())
    }

    /// Writes each intent to both tables, but for a purged user's own partitions: those go whole.
    pub async fn write(&self, intents: &[Intent]) -> Result<()> {
        let mut writes = Vec::with_capacity(intents.len() * 2);
        for &Intent { follower, followee, bucket, version, is_follow, purged } in intents {
            let row = vec![follower, followee, bucket, version];
            if purged != Some(follower) {
                let (statement, values) = match is_follow {
                    true => (&self.add_following, row.clone()),
                    false => (&self.remove_following, vec![version, follower, followee]),
                };
                writes.push(Write { partition: (follower, None), statement, values });
            }
            // The purge would meet a user who follows themselves again, among their followers.
            if purged != Some(followee) || follower == followee {
                let (statement, values) = match is_follow {
                    true => (&self.add_follower, row),
                    false => (&self.remove_follower, vec![version, follower, followee, bucket]),
                };
                writes.push(Write { partition: (followee, Some(bucket)), statement, values });
            }
        }
        self.send(writes).await
    }

    pub(super) async fn drop_partitions(&self, user: i64, buckets: i64, version: i64) -> Result<()> {
        let mut writes =
            vec![Write { partition: (user, None), statement: &self.drop_followings, values: vec![version, user] }];
        for bucket in 0..buckets {
            let values = vec![version, user, bucket];
            writes.push(Write { partition: (user, Some(bucket)), statement: &self.drop_bucket, values });
        }
        self.send(writes).await
    }

    /// A batch within one partition costs a node about as much as one row. A wider one would only add a hop.
    async fn send(&self, mut writes: Vec<Write<'_>>) -> Result<()> {
        writes.sort_by_key(|write| write.partition);
        let partitions = writes.chunk_by(|one, next| one.partition == next.partition);
        let batches: Vec<_> =
            partitions.flat_map(|writes| writes.chunks(ROWS_PER_REQUEST)).map(|rows| self.send_batch(rows)).collect();
        together(batches).await.map(drop)
    }

    async fn send_batch(&self, writes: &[Write<'_>]) -> Result<()> {
        let mut batch = Batch::new(BatchType::Unlogged);
        batch.set_is_idempotent(true);
        writes.iter().for_each(|write| batch.append_statement(write.statement.clone()));
        let values: Vec<_> = writes.iter().map(|write| write.values.clone()).collect();
        self.session.batch(&batch, values).await.map(drop).map_err(away)
    }
}
