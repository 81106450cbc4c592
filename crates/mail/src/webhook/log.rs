//! What became of each claim at the game's webhook, and sending claims again.

use fanfare_platform::{Proof, Result, audit::Entry, background::Follower, can};
use fanfare_types::{
    Page, PageRequest, Problem,
    mail::{LoggedDelivery, Replay, WebhookDelivery},
};
use sqlx::PgConnection;

use super::ClaimSender;
use crate::{
    Mail,
    ledger::{self, LedgerPosition},
    settings,
};

impl Mail {
    /// Newest first.
    pub async fn webhook_log(
        &self,
        _: Proof<can::ManageMailSettings>,
        only_undelivered: bool,
        page: PageRequest,
    ) -> Result<Page<LoggedDelivery>> {
        let limit = page.limit()?;
        let db = &mut *self.platform.db().acquire().await?;
        let positions = sqlx::query_scalar!(
            r#"(select position as "position!" from webhook_deliveries
                where $1 and delivered_at is null and position < $2 order by position desc limit $3)
               union all
               (select position from webhook_deliveries where not $1 and position < $2 order by position desc limit $3)"#,
            only_undelivered,
            page.after()?.map_or(i64::MAX, |LedgerPosition(position)| position),
            limit as i64 + 1,
        );
        let positions = positions.fetch_all(&mut *db).await?;
        let claims = ledger::entries_at(db, &positions).await?;
        let rows = claims.into_iter().zip(deliveries_at(db, &positions).await?).rev();
        let rows = rows.map(|(claim, delivery)| LoggedDelivery { claim, delivery }).collect();
        Ok(Page::from_rows(rows, limit, |last| LedgerPosition(last.claim.position), |row| row))
    }

    /// Returns how many claims were queued. Each goes under its first id, so a game that has it grants nothing.
    pub async fn replay(&self, proof: Proof<can::ManageMailSettings>, replay: Replay) -> Result<i64> {
        let mut change = self.platform.begin(&proof).await?;
        if settings::load(change.db()).await?.settings.claim_webhook_url.is_none() {
            return Err(Problem::conflict("no_webhook", "set the claim webhook's address first").into());
        }
        let now = change.now();
        let in_range = |first: i64, last: i64| {
            sqlx::query!(
                "insert into webhook_deliveries (position, next_attempt_at)
                 select position, $3 from claims where position between $1 and $2
                 on conflict (position) do update set attempts = 0, delivered_at = null, next_attempt_at = $3",
                first,
                last,
                now,
            )
        };
        let queue = match replay {
            Replay::One(position) => in_range(position, position),
            Replay::From(position) => in_range(position, i64::MAX),
            Replay::Undelivered => {
                sqlx::query!(
                    "update webhook_deliveries set attempts = 0, next_attempt_at = $1 where delivered_at is null",
                    now
                )
            }
        };
        let queued = queue.execute(change.db()).await?.rows_affected() as i64;
        change.commit(Entry::new("claim_webhook.replay", "").after(replay), ()).await?;
        self.platform.wake(ClaimSender::NAME);
        Ok(queued)
    }
}

/// In order of position.
pub(crate) async fn deliveries_at(db: &mut PgConnection, positions: &[i64]) -> Result<Vec<WebhookDelivery>> {
    let deliveries = sqlx::query_as!(
        WebhookDelivery,
        "select * from webhook_deliveries where position = any($1) order by position",
        positions
    );
    Ok(deliveries.fetch_all(db).await?)
}
