use std::time::Duration;

use fanfare_platform::{
    Platform, Result,
    background::{Follower, Step},
};
use fanfare_types::mail::LedgerEntry;
use futures::future::join_all;
use serde_json::json;
use sqlx::PgConnection;

use super::{
    client::{Attempt, Client},
    pause_after, signature,
};
use crate::ledger;

const CALLS_AT_ONCE: i64 = 64;

/// Posts each claim to the game's webhook, at least once and in no fixed order.
pub(crate) struct ClaimSender {
    platform: Platform,
    client: Client,
}

impl ClaimSender {
    pub(crate) fn new(platform: Platform) -> Self {
        Self { platform, client: Client::default() }
    }

    async fn post(&self, url: &str, keys: &[Vec<u8>], claim: &LedgerEntry) -> Attempt {
        let body = json!({ "type": "mail.claimed", "timestamp": claim.claimed_at, "data": claim }).to_string();
        let (id, timestamp) = (claim.claim_id.to_string(), self.platform.now().timestamp());
        let signatures: Vec<_> = keys.iter().map(|key| signature::sign(key, &id, timestamp, &body)).collect();
        let signed = |request: reqwest::RequestBuilder| {
            request
                .header("webhook-id", id)
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", signatures.join(" "))
        };
        self.client.post(url, body, signed).await
    }
}

impl Follower for ClaimSender {
    const NAME: &'static str = "claim_webhook";
    const INTERVAL: Duration = Duration::from_secs(1);
    const CAN_PAUSE: bool = true;

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let now = self.platform.now();
        let endpoint = sqlx::query!(
            r#"select claim_webhook_url as "url!",
                      array_remove(array[signing_key, case when retired_signing_key_until > $1 then retired_signing_key end], null)
                          as "keys!"
               from mail_settings where claim_webhook_url is not null"#,
            now,
        );
        let Some(endpoint) = endpoint.fetch_optional(&mut *db).await? else { return Ok(Step::CaughtUp) };
        let due = sqlx::query!(
            "select position, attempts from webhook_deliveries where next_attempt_at <= $1
             order by next_attempt_at, position limit $2",
            now,
            CALLS_AT_ONCE,
        );
        let mut due = due.fetch_all(&mut *db).await?;
        if due.is_empty() {
            return Ok(Step::CaughtUp);
        }
        due.sort_by_key(|delivery| delivery.position);
        let positions: Vec<_> = due.iter().map(|delivery| delivery.position).collect();
        let claims = ledger::entries_at(db, &positions).await?;
        let attempts = join_all(claims.iter().map(|claim| self.post(&endpoint.url, &endpoint.keys, claim))).await;

        let (mut outcomes, mut were_taken, mut retries) = (Vec::new(), Vec::new(), Vec::new());
        for (delivery, attempt) in due.iter().zip(attempts) {
            were_taken.push(attempt.is_ok());
            retries.push(pause_after(delivery.attempts + 1).filter(|_| attempt.is_err()).map(|pause| now + pause));
            outcomes.push(attempt.unwrap_or_else(|failure| failure));
        }
        sqlx::query!(
            "update webhook_deliveries d
             set attempts = attempts + 1, last_attempt_at = $5, outcome = made.outcome, next_attempt_at = made.retry_at,
                 delivered_at = case when made.was_taken then $5::timestamptz end
             from unnest($1::bigint[], $2::text[], $3::boolean[], $4::timestamptz[]) as made (position, outcome, was_taken, retry_at)
             where d.position = made.position and d.position = any($1)",
            &positions,
            &outcomes,
            &were_taken,
            &retries as _,
            now,
        )
        .execute(db)
        .await?;
        Ok(Step::More)
    }
}
