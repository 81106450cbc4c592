//! Moving the graph from Postgres to a keyspace.
//!
//! Follows cannot change meanwhile, and servers go on reading them from Postgres. Each page commits how far the copy
//! has come, and the graph changes its home only once the copy is verified.

use anyhow::{Context, Result, bail, ensure};
use chrono::TimeDelta;
use sqlx::{Connection, PgConnection};

use super::{
    CqlSettings,
    cql::{Tables, take_buckets},
    home::{self, Home, Stage},
    verify,
};

const FOLLOWS_PER_PAGE: i64 = 5000;

/// The right to move the graph, which one process has at a time.
pub struct Move(PgConnection);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Copied { follows: i64, of: i64 },
    Verifying,
}

impl Move {
    pub async fn connect(database_url: &str) -> Result<Self> {
        let mut db = PgConnection::connect(database_url).await.context("cannot connect to Postgres")?;
        Home::read(&mut db).await.context("this is not a database that this version of Fanfare has served")?;
        // Reads queue behind a wait for the table, so it must be short.
        sqlx::query("set lock_timeout = '10s'").execute(&mut db).await?;
        let lock = sqlx::query("select pg_advisory_lock(hashtextextended('graph_move', 0))").execute(&mut db).await;
        lock.context("another `fanfare graph` command is running")?;
        Ok(Self(db))
    }

    /// Begins a move or goes on with one. Returns how many follows it verified, or None if the graph was there already.
    pub async fn run(mut self, settings: &CqlSettings, mut report: impl FnMut(Progress)) -> Result<Option<u64>> {
        let db = &mut self.0;
        let home = Home::lock(db).await?;
        let tables = match home.stage() {
            Stage::InKeyspace => return home.tables(settings).await.map(|_| None),
            Stage::Moving => home.tables(settings).await?,
            Stage::InPostgres => {
                let (tables, mark) = home.claim(settings).await?;
                let mut transaction = db.begin().await?;
                home::begin_move(&mut transaction, &settings.keyspace, mark).await?;
                transaction.commit().await?;
                tables
            }
        };
        Home::unlock(db).await?;
        complete(db, &tables, &mut report).await.map(Some).context(
            "the move has stopped, and follows cannot change until `fanfare graph migrate` is run again, \
             or `fanfare graph abort`",
        )
    }

    /// Leaves the graph in Postgres, open to changes again. Says whether a move was under way.
    pub async fn abort(mut self) -> Result<bool> {
        let mut transaction = self.0.begin().await?;
        match Home::read(&mut *transaction).await?.stage() {
            Stage::InPostgres => return Ok(false),
            Stage::InKeyspace => bail!("the follow graph has finished moving, and cannot go back to Postgres"),
            Stage::Moving => home::undo_move(&mut transaction).await?,
        }
        transaction.commit().await?;
        Ok(true)
    }
}

async fn complete(db: &mut PgConnection, tables: &Tables, report: &mut impl FnMut(Progress)) -> Result<u64> {
    let start = sqlx::query!(
        r#"select coalesce(sum(following), 0)::bigint as "follows!", clock_timestamp() as "now!" from feed_accounts"#
    );
    let start = start.fetch_one(&mut *db).await?;
    // Below the version of every later change, even if the clock is set back.
    let version = (start.now - TimeDelta::hours(1)).timestamp_micros();
    while let Some(follows) = copy_page(db, tables, version).await? {
        report(Progress::Copied { follows, of: start.follows });
    }
    report(Progress::Verifying);
    // So that what is verified is on disk.
    tokio::time::sleep(tables.settling_time).await;
    let (follows, differences) = verify::compare(db, tables).await?;
    if !differences.is_empty() {
        sqlx::query!(
            "with buckets as (delete from follower_buckets)
             update graph_home set copied = 0, after_followee = 0, after_follower = 0"
        )
        .execute(&mut *db)
        .await?;
    }
    ensure!(
        differences.is_empty(),
        "the copy differs from the {follows} follows in Postgres: {}. The next run copies everything again. \
         If that does not help, abort, and drop the keyspace",
        differences.join(", and ")
    );
    let mut transaction = db.begin().await?;
    home::finish_move(&mut transaction).await?;
    transaction.commit().await?;
    Ok(follows)
}

/// Returns how many follows are copied by now, or None if there were no more. A page that is copied again after a
/// crash gets the same buckets.
async fn copy_page(db: &mut PgConnection, tables: &Tables, version: i64) -> Result<Option<i64>> {
    let mut transaction = db.begin().await?;
    let rows = sqlx::query!(
        "select follower, followee from follows
         where (followee, follower) > ((select after_followee from graph_home), (select after_follower from graph_home))
         order by followee, follower limit $1",
        FOLLOWS_PER_PAGE,
    );
    let pairs: Vec<_> =
        rows.fetch_all(&mut *transaction).await?.iter().map(|row| (row.follower, row.followee)).collect();
    let Some(&(follower, followee)) = pairs.last() else { return Ok(None) };
    tables.write(&take_buckets(&mut transaction, &pairs, |_| version).await?).await?;
    let copied = sqlx::query_scalar!(
        "update graph_home set copied = copied + $1, after_followee = $2, after_follower = $3 returning copied",
        pairs.len() as i64,
        followee,
        follower,
    );
    let copied = copied.fetch_one(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(Some(copied))
}
