//! A user's profile, and the marks that staff put on it.

use fanfare_platform::{Proof, Result, audit::Entry, can, edit_log};
use fanfare_types::{
    Problem, UserId,
    users::{Act, Profile, UserStatus},
};
use sqlx::PgExecutor;

use crate::{EDIT_SUBJECT, Users, hold_active};

impl Users {
    /// A suspended user cannot post, and their posts are in no feed. Either way it holds on return.
    pub async fn set_suspended(&self, proof: Proof<can::ManageFeeds>, id: &UserId, suspended: bool) -> Result<Profile> {
        let mut change = self.platform.begin(&proof).await?;
        let key = hold_active(change.db(), id).await?;
        sqlx::query!(
            "update users set suspended_at = $2, suspended_by = $3
             where key = $1 and (suspended_at is null) <> ($2::timestamptz is null)",
            key,
            suspended.then_some(change.now()),
            suspended.then_some(proof.actor().name()),
        )
        .execute(change.db())
        .await?;
        let profile = profile(change.db(), key).await?;
        edit_log::record(change.db(), EDIT_SUBJECT, &[key]).await?;
        change.commit(Entry::new(if suspended { "user.suspend" } else { "user.reinstate" }, id), profile).await
    }

    /// Staff may post as an official account.
    pub async fn set_official(
        &self,
        proof: Proof<can::MarkOfficialAccounts>,
        id: &UserId,
        official: bool,
    ) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let key = hold_active(change.db(), id).await?;
        sqlx::query!("update users set is_official = $2 where key = $1", key, official).execute(change.db()).await?;
        change.commit(Entry::new(if official { "user.mark_official" } else { "user.unmark_official" }, id), ()).await
    }
}

pub async fn profile(db: impl PgExecutor<'_>, key: i64) -> Result<Profile> {
    let gone = || Problem::not_found("user_not_found", "the user has just been purged");
    Ok(profiles(db, &[key]).await?.pop().ok_or_else(gone)?.1)
}

/// In the order of `keys`, without those who have been purged.
pub async fn profiles(db: impl PgExecutor<'_>, keys: &[i64]) -> Result<Vec<(i64, Profile)>> {
    let rows = sqlx::query!(
        r#"select key, id, name, locale, attributes, coalesce(created_at, registered_at) as "created_at!", last_seen_at,
                  is_official, suspended_at, suspended_by, deleted_at
           from users where key = any($1) order by array_position($1, key)"#,
        keys,
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    let profiles = rows.map(|row| {
        (
            row.key,
            Profile {
                id: UserId::from_stored(row.id),
                name: row.name,
                status: if row.deleted_at.is_some() { UserStatus::Deleted } else { UserStatus::Active },
                locale: row.locale,
                attributes: row.attributes,
                created_at: row.created_at,
                last_seen_at: row.last_seen_at,
                suspended: Act::from_stored(row.suspended_by, row.suspended_at),
                official: row.is_official,
            },
        )
    });
    Ok(profiles.collect())
}
