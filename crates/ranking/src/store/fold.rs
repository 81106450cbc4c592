//! Adds the log to the totals, and removes what is old.
//!
//! Reads do not wait for this, so under load it lets the log grow: a hot product's row is then written once for
//! thousands of events.

use std::time::{Duration, Instant};

use fanfare_platform::{
    Proof, Result,
    background::{Follower, Step},
    can, counter,
};
use fanfare_types::ranking::Amount;
use foldhash::HashMap;
use parking_lot::Mutex;
use sqlx::PgConnection;

use super::Delta;
use crate::Ranking;

/// A step reads on until it has this many totals to write.
const TOTALS_PER_STEP: usize = 400_000;
const TOTALS_PER_STATEMENT: usize = 20_000;
const ENTRIES_PER_READ: i64 = 20;
/// Once it has caught up, it rests this many times as long as that took.
const REST_PER_WORK: u32 = 10;
const LONGEST_REST: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Folder {
    rests_until: Mutex<Option<Instant>>,
}

impl Follower for Folder {
    const NAME: &'static str = "ranking_totals";
    const INTERVAL: Duration = Duration::from_secs(2);
    const CAN_PAUSE: bool = true;

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let started = Instant::now();
        if self.rests_until.lock().is_some_and(|until| started < until) {
            return Ok(Step::CaughtUp);
        }
        let step = fold(db).await?;
        if step == Step::CaughtUp {
            trim(db).await?;
            *self.rests_until.lock() = Some(Instant::now() + LONGEST_REST.min(started.elapsed() * REST_PER_WORK));
        }
        Ok(step)
    }
}

impl Ranking {
    /// Brings the totals, and so the view for analysts, up to the end of the log without waiting for the worker.
    pub async fn fold_totals(&self, _: Proof<can::ManageRankings>) -> Result<()> {
        loop {
            let mut transaction = self.platform.db().begin().await?;
            let step = fold(&mut transaction).await?;
            transaction.commit().await?;
            if step == Step::CaughtUp {
                return Ok(());
            }
        }
    }
}

/// Keeps the totals as they are until the transaction ends. Returns the last position that they hold.
pub async fn hold(db: &mut PgConnection) -> Result<i64> {
    Ok(sqlx::query_scalar!("select value from counters where name = 'ranking_folded' for update").fetch_one(db).await?)
}

async fn fold(db: &mut PgConnection) -> Result<Step> {
    let is_behind = sqlx::query_scalar!(
        r#"select min(value) < max(value) as "is_behind!" from counters where name in ('ranking_log', 'ranking_folded')"#
    );
    if !is_behind.fetch_one(&mut *db).await? {
        return Ok(Step::CaughtUp);
    }
    let folded = hold(db).await?;
    let (mut position, mut step, mut sums) = (folded, Step::More, HashMap::<_, Amount>::default());
    while step == Step::More && sums.len() < TOTALS_PER_STEP {
        let entries = sqlx::query_scalar!(
            "select deltas from ranking_log where position > $1 and position <= $1 + $2 order by position",
            position,
            ENTRIES_PER_READ,
        );
        let entries = entries.fetch_all(&mut *db).await?;
        if (entries.len() as i64) < ENTRIES_PER_READ {
            step = Step::CaughtUp;
        }
        for entry in entries {
            if sums.len() >= TOTALS_PER_STEP {
                step = Step::More;
                break;
            }
            for Delta(product, slot, metric, amount) in serde_json::from_str::<Vec<Delta<i32>>>(&entry)? {
                for grain in slot.grains() {
                    *sums.entry((*grain as i16, grain.floor(slot.quarter()), product, metric)).or_default() += amount;
                }
            }
            position += 1;
            tokio::task::yield_now().await;
        }
    }
    let mut sums = Vec::from_iter(sums);
    sums.sort_unstable_by_key(|(key, _)| *key);
    for sums in sums.chunks(TOTALS_PER_STATEMENT) {
        sqlx::query!(
            "insert into ranking_totals (grain, start, product, metric, amount)
             select * from unnest($1::smallint[], $2::integer[], $3::integer[], $4::smallint[], $5::text[]::numeric[])
             on conflict (grain, start, product, metric) do update set amount = ranking_totals.amount + excluded.amount",
            &sums.iter().map(|((grain, ..), _)| *grain).collect::<Vec<_>>(),
            &sums.iter().map(|((_, start, ..), _)| *start).collect::<Vec<_>>(),
            &sums.iter().map(|((_, _, product, _), _)| *product).collect::<Vec<_>>(),
            &sums.iter().map(|((.., metric), _)| i16::from(*metric)).collect::<Vec<_>>(),
            &sums.iter().map(|(_, amount)| amount.to_string()).collect::<Vec<_>>(),
        )
        .execute(&mut *db)
        .await?;
    }
    counter::advance(db, "ranking_folded", position - folded).await?;
    Ok(step)
}

/// Columns that go unread for longer than the log is kept are loaded afresh.
async fn trim(db: &mut PgConnection) -> Result<()> {
    sqlx::query!(
        "with old as (
             delete from ranking_log
             where position <= (select value from counters where name = 'ranking_folded')
               and logged_at < now() - interval '15 minutes'
             returning position
         )
         update counters set value = (select max(position) from old)
         where name = 'ranking_trimmed' and value < (select max(position) from old)"
    )
    .execute(db)
    .await?;
    Ok(())
}
