//! Accepting an invitation.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use fanfare_types::{
    Problem, limits,
    staff::{Invitation, Join, StaffMember},
};
use sqlx::PgConnection;

use super::{
    Pass,
    account::{Account, MAX_NAME_CHARS, check_email_is_free, lock_staff, parse_email},
    invitations,
    pass::Method,
    password, policy,
};
use crate::{Actor, Platform, Result, audit::Entry};

pub struct Joined {
    pub member: StaffMember,
    pub pass: Pass,
    /// What the first admin chose.
    pub time_zone: Option<Tz>,
}

pub(super) struct Newcomer<'a> {
    pub name: &'a str,
    pub email: &'a str,
    pub password_hash: Option<String>,
}

impl Platform {
    /// Creates the account and uses the token up.
    pub async fn join(&self, join: Join) -> Result<Joined> {
        let is_setup = self.invitation(&join.token).await?.is_setup;
        limits::check_required_text("name", &join.name, MAX_NAME_CHARS)?;
        let email = parse_email(&join.email)?;
        let zone = join.time_zone.as_deref().unwrap_or_default();
        let time_zone = is_setup.then(|| policy::parse_time_zone(zone)).transpose()?;
        let password_hash = Some(password::hash_new(join.password).await?);

        let (mut transaction, now) = (self.db().begin().await?, self.now());
        // Every start prints its own set-up link. Only one of them may win.
        lock_staff(&mut transaction).await?;
        let invitation = invitations::with_token(&mut *transaction, &join.token, now).await?;
        let newcomer = Newcomer { name: &join.name, email: &email, password_hash };
        let account = accept(&mut transaction, &invitation, newcomer, now).await?;
        if let Some(zone) = time_zone {
            policy::store_time_zone(&mut transaction, zone).await?;
        }
        transaction.commit().await?;
        Ok(Joined { pass: Pass::new(&account, Method::Password, now), member: account.member, time_zone })
    }
}

/// The caller has locked the staff.
pub(super) async fn accept(
    db: &mut PgConnection,
    invitation: &Invitation,
    Newcomer { name, email, password_hash }: Newcomer<'_>,
    now: DateTime<Utc>,
) -> Result<Account> {
    if invitation.email.as_ref().is_some_and(|invited| invited != email) {
        return Err(Problem::new(422, "other_email_invited", "this invitation is for another email")
            .at("email")
            .into());
    }
    check_email_is_free(db, email).await?;
    invitations::use_up(db, invitation).await?;
    let id = sqlx::query_scalar!(
        "insert into staff (email, name, role, password_hash, created_at, last_sign_in_at)
         values ($1, $2, $3, $4, $5, $5) returning id",
        email,
        name.trim(),
        invitation.role.as_str(),
        password_hash,
        now,
    )
    .fetch_one(&mut *db)
    .await?;
    let account = Account::get(&mut *db, id).await?;
    let actor = Actor::Staff(account.member.clone().into());
    Entry::new("staff.join", id).after(&account.member).write(db, &actor, now).await?;
    Ok(account)
}
