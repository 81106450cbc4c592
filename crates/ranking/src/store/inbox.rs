//! Deltas that are durable, but have no place in the log yet.

use std::time::Duration;

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Result,
    background::{Follower, Step},
};
use sqlx::PgConnection;

use super::{Delta, log, merged};
use crate::{Ranking, intake::products};

const DELTAS_PER_STEP: i64 = 50_000;
const ROWS_PER_STEP: i64 = 5000;

/// Wake the [`Sequencer`] after the commit.
pub async fn append(db: &mut PgConnection, deltas: &[Delta<impl serde::Serialize>]) -> Result<()> {
    if !deltas.is_empty() {
        let (size, deltas) = (deltas.len() as i32, serde_json::to_string(deltas)?);
        sqlx::query!("insert into ranking_inbox (size, deltas) values ($1, $2)", size, deltas).execute(db).await?;
    }
    Ok(())
}

/// Moves what has committed from the inbox into one entry of the log.
pub struct Sequencer(pub Ranking);

impl Follower for Sequencer {
    const NAME: &'static str = "ranking_events";
    const INTERVAL: Duration = Duration::from_millis(200);
    const REST: Duration = Duration::from_millis(50);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let rows = sqlx::query_file_scalar!("src/store/take_from_inbox.sql", ROWS_PER_STEP, DELTAS_PER_STEP);
        let rows = rows.fetch_all(&mut *db).await?;
        if rows.is_empty() {
            return Ok(Step::CaughtUp);
        }
        let mut deltas = Vec::<Delta<String>>::new();
        for row in &rows {
            deltas.append(&mut serde_json::from_str(row)?);
        }
        let is_full = rows.len() as i64 == ROWS_PER_STEP || deltas.len() as i64 >= DELTAS_PER_STEP;
        let deltas = merged(deltas);

        self.0.mirror.current().await?;
        let mut keys: Vec<_> = {
            let catalogue = self.0.mirror.catalogue();
            deltas.iter().map(|Delta(id, ..)| catalogue.key_of(id)).collect()
        };
        let lock = log::lock(db).await?;
        let unknown = deltas.iter().zip(&keys).filter(|(_, key)| key.is_none()).map(|(Delta(id, ..), _)| id.as_str());
        let mut created = products::keys_for(db, &lock, &unknown.collect::<Vec<_>>()).await?.into_iter();
        keys.iter_mut().filter(|key| key.is_none()).for_each(|key| *key = created.next());
        let keyed = deltas.into_iter().zip(keys).map(|(Delta(_, slot, metric, amount), key)| {
            Delta(key.expect("every unknown product got a key"), slot, metric, amount)
        });
        log::append(db, &lock, &keyed.collect::<Vec<_>>()).await?;
        Ok(if is_full { Step::More } else { Step::CaughtUp })
    }

    async fn backlog(&self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        let waiting =
            sqlx::query_scalar!("select coalesce(sum(size), 0) from ranking_inbox where received_at <= $1", before);
        Ok(waiting.fetch_one(db).await?)
    }
}
