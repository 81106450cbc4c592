//! The ledger in order.
//!
//! Claims commit in any order, so they take no number. One follower numbers those that have committed, and a game
//! that has read up to a position can never be shown a lower one later.

use std::time::Duration;

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Platform, Proof, Result,
    background::{Follower, Step},
    can,
    monitor::Meter,
};
use fanfare_types::{
    MailId, Page, PageRequest, UserId,
    mail::{LedgerEntry, LedgerRequest, MAX_LEDGER_LIMIT, Reward},
    page::Position,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, types::Json};

use crate::{Mail, webhook::ClaimSender};

const ROWS_PER_STEP: i64 = 5000;

impl Mail {
    /// Oldest first.
    pub async fn ledger(&self, _: Proof<can::InspectMailboxes>, request: LedgerRequest) -> Result<Page<LedgerEntry>> {
        let page = PageRequest { limit: request.limit, cursor: request.cursor };
        let limit = page.limit_up_to(MAX_LEDGER_LIMIT)?;
        let after = page.after()?.map(|LedgerPosition(position)| position).max(request.after).unwrap_or(0).max(0);
        let positions: Vec<_> = (after..i64::MAX).skip(1).take(limit + 1).collect();
        let entries = entries_at(&mut *self.platform.db().acquire().await?, &positions).await?;
        Ok(Page::from_rows(entries, limit, |last| LedgerPosition(last.position), |entry| entry))
    }
}

/// In order of position.
pub(crate) async fn entries_at(db: &mut PgConnection, positions: &[i64]) -> Result<Vec<LedgerEntry>> {
    let rows = sqlx::query!(
        r#"select position as "position!", claim_id, (select id from users where key = user_key) as user_id, mail_id,
                  rewards as "rewards: Json<Vec<Reward>>", claimed_at
           from claims where position = any($1) order by position"#,
        positions,
    );
    let entries = rows.map(|row| LedgerEntry {
        position: row.position,
        claim_id: row.claim_id,
        user: row.user_id.map(UserId::from_stored),
        mail: row.mail_id.map(MailId::from_stored),
        rewards: row.rewards.0,
        claimed_at: row.claimed_at,
    });
    Ok(entries.fetch_all(db).await?)
}

/// Numbers claims, queues them for the webhook, and folds tallies into totals.
pub(crate) struct Bookkeeper(pub(crate) Platform);

impl Follower for Bookkeeper {
    const NAME: &'static str = "mail_ledger";
    const INTERVAL: Duration = Duration::from_secs(1);
    const REST: Duration = Duration::from_millis(50);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        // Only a plain index scan marks the entries of finished rows as dead, so that the next step skips them.
        sqlx::query!(
            "select from set_config('enable_seqscan', 'off', true) as no_scans,
                         set_config('enable_bitmapscan', 'off', true) as no_bitmaps"
        )
        .execute(&mut *db)
        .await?;
        let numbered = sqlx::query_file_scalar!("src/number_claims.sql", ROWS_PER_STEP, self.0.now());
        let numbered = numbered.fetch_one(&mut *db).await?;
        let folded = sqlx::query_file!("src/fold_tallies.sql", ROWS_PER_STEP).fetch_one(db).await?;
        self.0.count(Meter::Claims, numbered);
        self.0.count(Meter::MailDeliveries, folded.delivered);
        if numbered > 0 {
            self.0.wake(ClaimSender::NAME);
        }
        Ok(if numbered.max(folded.tallies) == ROWS_PER_STEP { Step::More } else { Step::CaughtUp })
    }

    async fn backlog(&self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        let waiting = sqlx::query_scalar!(
            "select (select count(*) from claims where position is null and recorded_at <= $1)
                  + (select count(*) from mail_tallies where recorded_at <= $1)",
            before
        );
        Ok(waiting.fetch_one(db).await?)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LedgerPosition(pub(crate) i64);

impl Position for LedgerPosition {
    const KIND: &'static str = "ledger1";
}
