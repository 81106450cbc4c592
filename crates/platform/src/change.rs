use chrono::{DateTime, Utc};
use fanfare_types::access::Ability;
use serde::Serialize;
use sqlx::{PgConnection, PgTransaction};

use crate::{Caller, Platform, Proof, Result, audit::Entry, idempotency};

/// An operation's transaction. It commits only with an audit entry and the answer, and rolls back when dropped.
pub struct Change {
    transaction: PgTransaction<'static>,
    caller: Caller,
    is_audited: bool,
    now: DateTime<Utc>,
}

impl Platform {
    /// If the caller's idempotency key was used before, this returns [`crate::Error::Replayed`].
    pub async fn begin<P: Ability>(&self, proof: &Proof<P>) -> Result<Change> {
        let mut transaction = self.db().begin().await?;
        crate::bookmark::move_if_pending(&mut transaction).await?;
        let (caller, now) = (proof.caller().clone(), self.now());
        if let Some(key) = &caller.idempotency_key {
            idempotency::reserve(&mut transaction, &[key], now).await?.into_iter().collect::<Result<()>>()?;
        }
        Ok(Change { transaction, caller, is_audited: proof.is_audited(), now })
    }
}

impl Change {
    pub fn db(&mut self) -> &mut PgConnection {
        &mut self.transaction
    }

    /// When the change began.
    pub fn now(&self) -> DateTime<Utc> {
        self.now
    }

    /// `answer` is what a repeat under the same idempotency key gets, so it must be what the API sends.
    pub async fn commit<T: Serialize>(mut self, entry: Entry, answer: T) -> Result<T> {
        let user_id = entry.user_id();
        if self.is_audited {
            entry.write(&mut self.transaction, &self.caller.actor, self.now).await?;
        }
        if let Some(key) = &self.caller.idempotency_key {
            let stored = idempotency::StoredAnswer::success(&answer)?;
            idempotency::store(&mut self.transaction, &[(key, stored, user_id)]).await?;
        }
        self.transaction.commit().await?;
        Ok(answer)
    }
}
