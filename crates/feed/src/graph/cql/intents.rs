//! Changes that are committed in Postgres, until the keyspace is sure to hold them.

use std::{sync::Arc, time::Duration};

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Result,
    background::{Follower, Step},
};
use sqlx::PgConnection;

use super::Tables;

const INTENTS_PER_STEP: usize = 2000;

#[derive(Clone, Copy)]
pub(in crate::graph) struct Intent {
    pub follower: i64,
    pub followee: i64,
    pub bucket: i64,
    pub version: i64,
    pub is_follow: bool,
    /// The user whose purge removes this follow.
    pub purged: Option<i64>,
}

/// Returns their ids.
pub(super) async fn record(db: &mut PgConnection, intents: &[Intent]) -> Result<Vec<i64>> {
    let column = |of: fn(&Intent) -> i64| intents.iter().map(of).collect::<Vec<_>>();
    let (followers, followees) = (column(|it| it.follower), column(|it| it.followee));
    let (buckets, versions) = (column(|it| it.bucket), column(|it| it.version));
    let (are_follows, purged): (Vec<_>, Vec<_>) = intents.iter().map(|it| (it.is_follow, it.purged)).unzip();
    let ids = sqlx::query_scalar!(
        "insert into follow_intents (follower, followee, bucket, version, is_follow, purged)
         select * from unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::boolean[], $6::bigint[])
         returning id",
        &followers,
        &followees,
        &buckets,
        &versions,
        &are_follows,
        &purged as _,
    );
    Ok(ids.fetch_all(db).await?)
}

/// Writes those of the intents that are still there.
pub(super) async fn write(db: &mut PgConnection, tables: &Tables, ids: &[i64]) -> Result<()> {
    let intents = sqlx::query_as!(
        Intent,
        "select follower, followee, bucket, version, is_follow, purged from follow_intents where id = any($1)",
        ids,
    );
    tables.write(&intents.fetch_all(db).await?).await
}

/// Writes each intent a second time, and deletes it. That makes up for a process that died after its commit. It
/// first lets the settling time pass, so it also makes up for a node that died with the write still in memory.
pub(in crate::graph) struct Repeat(pub Arc<Tables>);

impl Follower for Repeat {
    const NAME: &'static str = "follow_intents";
    const INTERVAL: Duration = Duration::from_millis(500);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let oldest = sqlx::query!(
            r#"select id, queued_at <= clock_timestamp() - make_interval(secs => $1) as "is_due!"
               from follow_intents order by id limit $2"#,
            self.0.settling_time.as_secs_f64(),
            INTENTS_PER_STEP as i64,
        );
        // Strictly in order: an intent that outlived a later one for the same follow would hide it from reads.
        let oldest = oldest.fetch_all(&mut *db).await?;
        let ids: Vec<_> = oldest.iter().take_while(|row| row.is_due).map(|row| row.id).collect();
        if !ids.is_empty() {
            crate::plan_for(db, ids.len()).await?;
            write(db, &self.0, &ids).await?;
            sqlx::query!("delete from follow_intents where id = any($1)", &ids).execute(db).await?;
        }
        Ok(if ids.len() == INTENTS_PER_STEP { Step::More } else { Step::CaughtUp })
    }

    async fn backlog(&self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        let settled = before - self.0.settling_time;
        let due = sqlx::query_scalar!("select count(*) from follow_intents where queued_at <= $1", settled);
        Ok(due.fetch_one(db).await?)
    }
}
