//! One-time links for someone who has lost their password. A second factor is still asked for.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_types::{Problem, staff::ResetLink};
use serde_json::json;
use sqlx::PgConnection;

use super::{
    Pass,
    account::{Account, lock_staff},
    administration::check_is_another,
    member_id,
    pass::{self, Method},
    password,
    sign_in::store_password,
};
use crate::{Actor, Platform, Proof, Result, audit::Entry, can, new_secret, secret::hash};

const LIFETIME: TimeDelta = TimeDelta::hours(24);

impl Platform {
    /// It replaces the person's earlier link. Their password holds until it is used.
    pub async fn issue_reset_link(&self, proof: Proof<can::ManageStaff>, id: i64) -> Result<ResetLink> {
        check_is_another(&proof, id)?;
        let (mut change, account) = self.change_account(&proof, id).await?;
        let now = change.now();
        let (link, entry) = issue(change.db(), proof.actor(), &account, now).await?;
        change.commit(entry, ()).await?;
        Ok(link)
    }

    /// The email of the account that a token resets. The token is the credential.
    pub async fn reset_link_email(&self, token: &str) -> Result<String> {
        let mut db = self.db().acquire().await?;
        Ok(owner(&mut db, token, self.now()).await?.member.email)
    }

    /// Ends the person's sessions, and unties them from their identity at the single sign-on provider.
    pub async fn reset_password(&self, token: &str, password: String) -> Result<Pass> {
        // Only the holder of a link may cause a hash.
        self.reset_link_email(token).await?;
        let password_hash = password::hash_new(password).await?;

        let (mut transaction, now) = (self.db().begin().await?, self.now());
        lock_staff(&mut transaction).await?;
        let mut account = owner(&mut transaction, token, now).await?;
        let id = account.member.id;
        store_password(&mut transaction, &mut account, &password_hash).await?;
        sqlx::query!("update staff set sso_issuer = null, sso_subject = null where id = $1", id)
            .execute(&mut *transaction)
            .await?;
        let actor = Actor::Staff(account.member.clone().into());
        Entry::new("staff.reset_password", id).write(&mut transaction, &actor, now).await?;
        let pass = pass::admit(&mut transaction, &account, Method::Password, now).await?;
        transaction.commit().await?;
        Ok(pass)
    }
}

pub(super) async fn issue(
    db: &mut PgConnection,
    issuer: &Actor,
    account: &Account,
    now: DateTime<Utc>,
) -> Result<(ResetLink, Entry)> {
    account.check_enabled()?;
    let (token, expires_at) = (new_secret(), now + LIFETIME);
    sqlx::query!(
        "insert into reset_links values ($1, $2, $3, $4)
         on conflict (staff_id) do update set token_hash = $2, issued_by = $3, expires_at = $4",
        account.member.id,
        &hash(&token)[..],
        member_id(issuer),
        expires_at,
    )
    .execute(db)
    .await?;
    let entry = Entry::new("staff.issue_reset_link", account.member.id).after(json!({"expires_at": expires_at}));
    Ok((ResetLink { token, expires_at }, entry))
}

async fn owner(db: &mut PgConnection, token: &str, now: DateTime<Utc>) -> Result<Account> {
    let id = sqlx::query_scalar!(
        "select staff_id from reset_links where token_hash = $1 and expires_at > $2",
        &hash(token)[..],
        now
    );
    let gone = || Problem::new(410, "reset_link_gone", "this link was used already, or has expired");
    let id = id.fetch_optional(&mut *db).await?.ok_or_else(gone)?;
    Account::get(db, id).await
}
