use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    Problem,
    mail::{Broadcast, BroadcastId, Correction, NewBroadcast, check_deadline},
};
use sqlx::types::Json;

use super::{check_revision, get, wrong_status};
use crate::{Mail, locks};

impl Mail {
    /// Changes the text or the deadlines of mail that has gone out, in every mailbox at once.
    pub async fn correct(
        &self,
        proof: Proof<can::PublishMail>,
        id: BroadcastId,
        correction: Correction,
    ) -> Result<Broadcast> {
        let mut change = self.platform.begin(&proof).await?;
        let version = locks::broadcasts(change.db()).await?;
        let before = get(change.db(), id).await?;
        if before.index.is_none() {
            return Err(wrong_status(&before, "only mail that has gone out can be corrected").into());
        }
        correction.revision.into_iter().try_for_each(|seen| check_revision(&before, seen))?;
        locks::against_visits(change.db()).await?;
        let (old, now) = (before.mail.clone(), self.platform.now());
        let mail = NewBroadcast {
            title: correction.title.unwrap_or(old.title),
            content: correction.content.unwrap_or(old.content),
            translations: correction.translations.unwrap_or(old.translations),
            valid_until: moved("valid_until", old.valid_until, correction.valid_until, now)?,
            expires_at: moved("expires_at", old.expires_at, correction.expires_at, now)?,
            ..old
        };
        mail.check()?;
        sqlx::query!(
            "update broadcasts
             set title = $2, content = $3, translations = $4, valid_until = $5, expires_at = $6,
                 revision = revision + 1, version = $7
             where id = $1",
            id.0,
            mail.title,
            mail.content,
            Json(&mail.translations) as _,
            mail.valid_until,
            mail.expires_at,
            version,
        )
        .execute(change.db())
        .await?;
        let corrected = get(change.db(), id).await?;
        change.commit(Entry::new("broadcast.correct", id).before(before.mail).after(mail), corrected).await
    }
}

/// Users who came after a deadline have been passed over for good, so moving it then would reach only some.
fn moved(
    field: &str,
    old: Option<DateTime<Utc>>,
    wanted: Option<Option<DateTime<Utc>>>,
    now: DateTime<Utc>,
) -> Result<Option<DateTime<Utc>>, Problem> {
    let Some(new) = wanted.filter(|new| *new != old) else { return Ok(old) };
    if old.is_some_and(|old| old <= now) {
        return Err(Problem::conflict("deadline_is_over", format!("{field} has passed: send the mail again")).at(field));
    }
    check_deadline(field, new, now).map(|()| new)
}
