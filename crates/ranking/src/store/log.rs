//! The ordered log of deltas, by which every process keeps its columns current.

use std::collections::BTreeSet;

use fanfare_platform::{Result, counter};
use futures::TryStreamExt;
use sqlx::PgConnection;

use super::Delta;
use crate::{
    carry::stale,
    rules::span::{QUARTERS_PER_DAY, Span, utc_date},
};

/// Evidence that this transaction holds the engine's one write lock.
///
/// Whatever changes the log, the products, the settings or the stale days takes it first. All of them are rare or
/// batched, so one lock costs little, and there is no order of locks to get wrong.
pub struct Lock(());

pub async fn lock(db: &mut PgConnection) -> Result<Lock> {
    sqlx::query_scalar!("select value from counters where name = 'ranking_log' for update").fetch_one(db).await?;
    Ok(Lock(()))
}

/// Also marks the days whose carry the deltas may change. Returns the entry's position.
pub async fn append(db: &mut PgConnection, lock: &Lock, deltas: &[Delta<u32>]) -> Result<i64> {
    let slots: BTreeSet<_> = deltas.iter().map(|Delta(_, slot, ..)| *slot).collect();
    let days: BTreeSet<_> = slots.iter().map(|slot| utc_date(slot.quarter())).collect();
    let position = counter::advance(db, "ranking_log", 1).await?;
    sqlx::query!(
        "with active as (insert into active_days select unnest($3::date[]) on conflict do nothing)
         insert into ranking_log (position, size, days, deltas) values ($1, $2, $3, $4)",
        position,
        deltas.len() as i32,
        &Vec::from_iter(days),
        serde_json::to_string(deltas)?,
    )
    .execute(&mut *db)
    .await?;
    stale::mark_slots(db, lock, &slots).await?;
    Ok(position)
}

/// Visits the deltas of a span that lie after position `after`, up to `until`.
/// False, and nothing is visited, if the log no longer reaches back that far.
pub async fn replay(
    db: &mut PgConnection,
    after: i64,
    until: i64,
    span: &Span,
    mut visit: impl FnMut(Delta<u32>),
) -> Result<bool> {
    // An imported date is logged under its midnight in UTC, which can lie outside the times of its period.
    let (first_day, last_day) = (utc_date(span.times.start), utc_date(span.times.end + QUARTERS_PER_DAY));
    let mut entries = sqlx::query!(
        r#"select trimmed.value as trimmed, log.deltas as "deltas?"
           from counters as trimmed
           left join ranking_log as log
             on trimmed.value <= $1 and position > $1 and position <= $2
            and days[cardinality(days)] >= $3 and days[1] <= $4
           where trimmed.name = 'ranking_trimmed'"#,
        after,
        until,
        first_day,
        last_day,
    )
    .fetch(db);
    let mut is_complete = true;
    while let Some(entry) = entries.try_next().await? {
        is_complete = entry.trimmed <= after;
        let deltas: Vec<Delta<u32>> = serde_json::from_str(entry.deltas.as_deref().unwrap_or("[]"))?;
        deltas.into_iter().filter(|Delta(_, slot, ..)| span.holds(*slot)).for_each(&mut visit);
    }
    Ok(is_complete)
}
