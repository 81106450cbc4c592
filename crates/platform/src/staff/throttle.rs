//! Limits on wrong passwords and codes. They are counted in Postgres, so they hold across processes.
//!
//! A limit for each email would let anyone keep its owner out. So a browser that has signed in to the account before
//! is counted apart, and strangers cannot use up its attempts. No limit depends on a network address, which a proxy
//! hides and a guesser can change.

use chrono::TimeDelta;
use fanfare_types::Problem;

use super::Stamp;
use crate::{Platform, Result};

pub(super) struct Limit {
    subject: String,
    attempts: i32,
    /// At most a day: housekeeping removes older counts.
    window: TimeDelta,
}

impl Limit {
    /// The first bounds the hashing and the rows that strangers can cause, whatever emails they try.
    pub fn for_unknown_browser(email: &str) -> Vec<Self> {
        vec![
            Self { subject: "unknown browsers".into(), attempts: 50, window: TimeDelta::seconds(10) },
            Self { subject: format!("email {email}"), attempts: 10, window: TimeDelta::minutes(5) },
        ]
    }

    pub fn for_known_browser(stamp: Stamp) -> Vec<Self> {
        vec![Self { subject: format!("browser {stamp}"), attempts: 10, window: TimeDelta::minutes(5) }]
    }

    /// A code has only six digits, so patient guessing needs a limit too. A new password begins the counts anew.
    pub fn for_codes(stamp: Stamp) -> Vec<Self> {
        vec![
            Self { subject: format!("code {stamp}"), attempts: 5, window: TimeDelta::minutes(5) },
            Self { subject: format!("daily code {stamp}"), attempts: 20, window: TimeDelta::days(1) },
        ]
    }
}

impl Platform {
    /// Counts the attempt before it is made, so that parallel guesses are all counted, and takes it back on success.
    pub(super) async fn throttled<T>(&self, limits: Vec<Limit>, attempt: impl Future<Output = Result<T>>) -> Result<T> {
        for limit in &limits {
            self.count_attempt(limit).await?;
        }
        let success = attempt.await?;
        for Limit { subject, .. } in limits {
            let refund = sqlx::query!(
                "update sign_in_attempts set attempts = attempts - 1 where subject = $1 and attempts > 0",
                subject
            );
            // The work is committed, and its answer may be one that is shown only once.
            if let Err(error) = refund.execute(self.db()).await {
                tracing::warn!(%error, "a successful attempt stays counted");
            }
        }
        Ok(success)
    }

    async fn count_attempt(&self, Limit { subject, attempts, window }: &Limit) -> Result<()> {
        let now = self.now();
        let counted = sqlx::query!(
            "insert into sign_in_attempts as old values ($1, 1, $2)
             on conflict (subject) do update set
                 attempts = case when old.since > $3 then old.attempts + 1 else 1 end,
                 since = case when old.since > $3 then old.since else $2 end
             returning attempts, since",
            subject,
            now,
            now - *window,
        )
        .fetch_one(self.db())
        .await?;
        if counted.attempts > *attempts {
            let seconds = (counted.since + *window - now).num_seconds().max(1).unsigned_abs();
            return Err(Problem::too_fast(seconds, "too many attempts: try again later").into());
        }
        Ok(())
    }
}
