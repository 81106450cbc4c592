//! The fast half of deleting an account: one row changes, however many followers the user has.

use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, audit::Entry, can, edit_log};
use fanfare_types::{
    Problem, UserId,
    deletions::{DeleteRequest, Deletion, DeletionState, Removed},
    users::{Act, Profile},
};
use serde_json::json;
use sqlx::PgExecutor;

use crate::{EDIT_SUBJECT, Users, find, not_found, profile};

impl Users {
    /// Hides the user and their posts on return. The purge starts when the grace time ends.
    pub async fn delete(
        &self,
        proof: Proof<can::DeleteUsers>,
        id: &UserId,
        request: DeleteRequest,
    ) -> Result<Deletion> {
        let grace = request.grace()?;
        let mut change = self.platform.begin(&proof).await?;
        let now = change.now();
        let tombstone = sqlx::query!(
            r#"with hidden as (
                 update users set deleted_at = $2, purge_at = $3 where id = $1 and deleted_at is null returning key
               )
               insert into deletions (user_key, requested_at, purge_at, turn_at, requested_by)
               select key, $2, $3, $3, $4 from hidden
               returning id, user_key as "user_key!""#,
            id.as_str(),
            now,
            now + grace,
            proof.actor().name(),
        );
        let tombstone = tombstone.fetch_optional(change.db()).await?.ok_or_else(|| not_found(id))?;
        let deletion = deletion(change.db(), tombstone.id, now).await?;
        edit_log::record(change.db(), EDIT_SUBJECT, &[tombstone.user_key]).await?;
        let entry =
            Entry::new("user.delete", id).after(json!({"deletion": deletion.id, "purge_at": deletion.purge_at}));
        change.commit(entry, deletion).await
    }

    /// Within the grace time nothing has been removed, so everything is back on return.
    pub async fn restore(&self, proof: Proof<can::DeleteUsers>, id: &UserId) -> Result<Profile> {
        let mut change = self.platform.begin(&proof).await?;
        let user = find(change.db(), id).await?;
        sqlx::query!(
            "with undone as (delete from deletions where user_key = $1 and purge_at > $2 and task is null returning user_key)
             update users set deleted_at = null, purge_at = null from undone where key = undone.user_key",
            user.key,
            change.now(),
        )
        .execute(change.db())
        .await?;
        if find(change.db(), id).await?.deleted_at.is_some() {
            return Err(Problem::conflict("grace_time_over", "the grace time is over, and the purge is due").into());
        }
        let profile = profile(change.db(), user.key).await?;
        edit_log::record(change.db(), EDIT_SUBJECT, &[user.key]).await?;
        change.commit(Entry::new("user.restore", id), profile).await
    }
}

pub async fn deletion(db: impl PgExecutor<'_>, id: i64, now: DateTime<Utc>) -> Result<Deletion> {
    let unknown = || Problem::not_found("deletion_not_found", format!("there is no deletion {id}"));
    Ok(deletions(db, &[id], now).await?.pop().ok_or_else(unknown)?)
}

/// The latest first. A purge's `seconds_left` is left to whoever knows its rate.
pub async fn deletions(db: impl PgExecutor<'_>, ids: &[i64], now: DateTime<Utc>) -> Result<Vec<Deletion>> {
    let rows = sqlx::query!(
        "select deletions.*, (select id from users where key = user_key) as user_id
         from deletions where id = any($1) order by id desc",
        ids,
    );
    let deletions = rows.fetch_all(db).await?.into_iter().map(|row| Deletion {
        id: row.id,
        user: row.user_id.map(UserId::from_stored),
        state: match row.finished_at {
            Some(_) => DeletionState::Finished,
            None if row.is_paused => DeletionState::Paused,
            None if row.task.is_none() && now < row.purge_at => DeletionState::InGrace,
            None => DeletionState::Purging,
        },
        requested: Act { by: row.requested_by, at: row.requested_at },
        purge_at: row.purge_at,
        finished_at: row.finished_at,
        removed: Removed { follows: row.follows, posts: row.posts, mail: row.mail, notes: row.notes },
        expected_rows: row.expected_rows,
        seconds_left: (row.task.is_none() && now < row.purge_at).then(|| (row.purge_at - now).num_seconds()),
    });
    Ok(deletions.collect())
}
