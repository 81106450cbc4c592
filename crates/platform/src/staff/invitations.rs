//! One-time links, the only way to an account. While there is no staff, each start makes one for the first admin.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_types::{
    Problem,
    access::Role,
    staff::{Invitation, NewInvitation},
};
use sqlx::{PgConnection, PgExecutor};

use super::{
    account::{Account, check_email_is_free, parse_email},
    member_id,
};
use crate::{Actor, Platform, Proof, Result, audit::Entry, can, new_secret, secret::hash};

const LIFETIME: TimeDelta = TimeDelta::days(7);

impl Platform {
    /// A token that creates the first admin, or None if there is one.
    pub async fn setup_token(&self) -> Result<Option<String>> {
        let mut db = self.db().acquire().await?;
        if !Account::all(&mut *db).await?.is_empty() {
            return Ok(None);
        }
        Ok(Some(insert(&mut db, &Actor::System, Role::Admin, None, true, self.now()).await?.token))
    }

    /// With an email, only that address can accept, and an earlier invitation to it ends.
    pub async fn invite(
        &self,
        proof: Proof<can::ManageStaff>,
        role: Role,
        email: Option<&str>,
    ) -> Result<NewInvitation> {
        let mut change = self.change_staff(&proof).await?;
        let now = change.now();
        let (new, entry) = issue(change.db(), proof.actor(), role, email, now).await?;
        change.commit(entry, ()).await?;
        Ok(new)
    }

    /// What a token offers. The token is the credential.
    pub async fn invitation(&self, token: &str) -> Result<Invitation> {
        with_token(self.db(), token, self.now()).await
    }

    /// Newest first.
    pub async fn pending_invitations(&self, _: Proof<can::ManageStaff>) -> Result<Vec<Invitation>> {
        pending(self.db(), None, self.now()).await
    }

    pub async fn revoke_invitation(&self, proof: Proof<can::ManageStaff>, id: i64) -> Result<()> {
        let mut change = self.change_staff(&proof).await?;
        let now = change.now();
        let invitation = pending(change.db(), None, now).await?.into_iter().find(|invitation| invitation.id == id);
        let invitation = invitation.ok_or_else(used_up)?;
        use_up(change.db(), &invitation).await?;
        change.commit(Entry::new("invitation.revoke", id).before(invitation), ()).await
    }
}

pub(super) async fn issue(
    db: &mut PgConnection,
    issuer: &Actor,
    role: Role,
    email: Option<&str>,
    now: DateTime<Utc>,
) -> Result<(NewInvitation, Entry)> {
    let email = email.filter(|typed| !typed.trim().is_empty()).map(parse_email).transpose()?;
    if let Some(email) = &email {
        check_email_is_free(db, email).await?;
    }
    let new = insert(db, issuer, role, email, false, now).await?;
    let entry = Entry::new("invitation.create", new.invitation.id).after(&new.invitation);
    Ok((new, entry))
}

pub(super) async fn with_token(db: impl PgExecutor<'_>, token: &str, now: DateTime<Utc>) -> Result<Invitation> {
    Ok(pending(db, Some(token), now).await?.pop().ok_or_else(used_up)?)
}

/// All that can still be accepted, or only the one with this token.
pub(super) async fn pending(
    db: impl PgExecutor<'_>,
    token: Option<&str>,
    now: DateTime<Utc>,
) -> Result<Vec<Invitation>> {
    let rows = sqlx::query!(
        "select id, role, email, is_setup, expires_at from invitations
         where ($1::bytea is null or token_hash = $1) and expires_at > $2
           and not (is_setup and exists (select from staff))
           and not exists (select from staff where staff.email = invitations.email)
         order by id desc",
        token.map(|token| hash(token).to_vec()),
        now,
    );
    let invitations = rows.fetch_all(db).await?.into_iter().map(|row| {
        let role = row.role.parse()?;
        Ok(Invitation { id: row.id, role, email: row.email, is_setup: row.is_setup, expires_at: row.expires_at })
    });
    invitations.collect()
}

pub(super) async fn use_up(db: &mut PgConnection, invitation: &Invitation) -> Result<()> {
    sqlx::query!("delete from invitations where id = $1", invitation.id).execute(db).await?;
    Ok(())
}

async fn insert(
    db: &mut PgConnection,
    issuer: &Actor,
    role: Role,
    email: Option<String>,
    is_setup: bool,
    now: DateTime<Utc>,
) -> Result<NewInvitation> {
    let (token, expires_at) = (new_secret(), now + LIFETIME);
    let id = sqlx::query_scalar!(
        "insert into invitations (token_hash, role, email, is_setup, issued_by, expires_at) values ($1, $2, $3, $4, $5, $6)
         on conflict (email) do update set id = default, token_hash = $1, role = $2, issued_by = $5, expires_at = $6
         returning id",
        &hash(&token)[..],
        role.as_str(),
        email,
        is_setup,
        member_id(issuer),
        expires_at,
    )
    .fetch_one(db)
    .await?;
    Ok(NewInvitation { token, invitation: Invitation { id, role, email, is_setup, expires_at } })
}

fn used_up() -> Problem {
    Problem::new(410, "invitation_gone", "this link was used already, or has expired")
}
