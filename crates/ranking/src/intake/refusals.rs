//! Refused events, counted by cause and sampled, so that a broken integration is seen by more than its own log.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::ranking::{RefusalCause, Refusals, RefusedEvent, Rejection};
use serde_json::value::RawValue;
use sqlx::PgConnection;

use crate::{Ranking, rules::entry};

const KEPT_EVENTS: i64 = 100;
/// So that one large batch with one fault does not push out all the others.
const KEPT_PER_CAUSE_AND_COMMIT: i64 = 10;

pub struct Refused<'a> {
    pub entry: &'a RawValue,
    pub why: &'a Rejection,
    pub sender: &'a str,
}

impl Ranking {
    pub async fn refusals(&self, _: Proof<can::ReadRankings>) -> Result<Refusals> {
        let latest = sqlx::query_as!(
            RefusedEvent,
            "select at, sender, code, detail, event from refused_events order by id desc limit $1",
            KEPT_EVENTS,
        );
        Ok(Refusals { causes: self.refusal_causes().await?, latest: latest.fetch_all(self.platform.db()).await? })
    }

    async fn refusal_causes(&self) -> Result<Vec<RefusalCause>> {
        let causes = sqlx::query_as!(
            RefusalCause,
            r#"select code, max(last_at) as "last_at!", sum(count)::bigint as "last_week!",
                      coalesce(sum(count) filter (where hour > $1::timestamptz - interval '24 hours'), 0)::bigint as "last_day!"
               from refusal_counts where hour > $1 - interval '168 hours'
               group by code order by 3 desc, code"#,
            self.platform.now(),
        );
        Ok(causes.fetch_all(self.platform.db()).await?)
    }
}

pub async fn record(db: &mut PgConnection, refused: &[Refused<'_>], now: DateTime<Utc>) -> Result<()> {
    if refused.is_empty() {
        return Ok(());
    }
    let (mut counts, mut kept) = (BTreeMap::<&str, i64>::new(), Vec::new());
    for refused in refused {
        let count = counts.entry(&refused.why.code).or_default();
        *count += 1;
        kept.extend((*count <= KEPT_PER_CAUSE_AND_COMMIT).then_some(refused));
    }
    let (causes, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
    let (senders, codes, details, events): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        kept.iter().map(|it| (it.sender, &*it.why.code, &*it.why.detail, entry::outline(it.entry))).collect();
    sqlx::query_file!(
        "src/intake/record_refusals.sql",
        now,
        &causes as &[&str],
        &counts,
        &senders as &[&str],
        &codes as &[&str],
        &details as &[&str],
        &events,
        KEPT_EVENTS,
    )
    .execute(db)
    .await?;
    Ok(())
}
