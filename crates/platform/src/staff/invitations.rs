//! One-time links, the only way to an account. While there is no staff, each start makes one for the first admin.

use chrono::{DateTime, TimeDelta, Utc};
use chrono_tz::Tz;
use fanfare_types::{
    Problem,
    access::Role,
    limits,
    staff::{Invitation, Join, MIN_PASSWORD_CHARS, NewInvitation, StaffMember},
};
use sqlx::PgConnection;

use super::{MAX_EMAIL_CHARS, StaffRow, normal_email, password};
use crate::{Actor, Platform, Proof, Result, audit::Entry, can, new_secret, secret::hash};

const LIFETIME: TimeDelta = TimeDelta::days(7);

impl Platform {
    /// A token that creates the first admin, or None if there is one.
    pub async fn setup_token(&self) -> Result<Option<String>> {
        let mut db = self.db().acquire().await?;
        if has_staff(&mut db).await? {
            return Ok(None);
        }
        Ok(Some(create(&mut db, Role::Admin, true, self.now()).await?.token))
    }

    pub async fn invite(&self, proof: Proof<can::ManageStaff>, role: Role) -> Result<NewInvitation> {
        let mut change = self.begin(&proof).await?;
        let now = change.now();
        let new = create(change.db(), role, false, now).await?;
        change.commit(Entry::new("invitation.create", role).after(&new.invitation), ()).await?;
        Ok(new)
    }

    /// What a token offers. The token is the credential.
    pub async fn invitation(&self, token: &str) -> Result<Invitation> {
        let row = sqlx::query!(
            "select role, is_setup, expires_at from invitations
             where token_hash = $1 and expires_at > $2 and not (is_setup and exists (select from staff))",
            &hash(token)[..],
            self.now(),
        );
        let row = row.fetch_optional(self.db()).await?.ok_or_else(used_up)?;
        Ok(Invitation { role: row.role.parse()?, is_setup: row.is_setup, expires_at: row.expires_at })
    }

    /// Creates the account and uses the token up. The first admin's time zone is returned as well.
    pub async fn join(&self, join: Join) -> Result<(StaffMember, Option<Tz>)> {
        let invitation = self.invitation(&join.token).await?;
        let email = normal_email(&join.email);
        check_account(&join, &email)?;
        let time_zone = invitation.is_setup.then(|| parse_time_zone(join.time_zone.as_deref())).transpose()?;
        let password_hash = password::hash(join.password).await?;

        let mut transaction = self.db().begin().await?;
        // Every start prints its own set-up link. Only one of them may win.
        sqlx::query!("lock table staff in exclusive mode").execute(&mut *transaction).await?;
        let token = sqlx::query!("delete from invitations where token_hash = $1", &hash(&join.token)[..]);
        let is_unused = token.execute(&mut *transaction).await?.rows_affected() == 1;
        if !is_unused || (invitation.is_setup && has_staff(&mut transaction).await?) {
            return Err(used_up().into());
        }
        let member = sqlx::query_as!(
            StaffRow,
            "insert into staff (email, name, role, password_hash, created_at) values ($1, $2, $3, $4, $5)
             on conflict on constraint staff_email_is_unique do nothing
             returning id, email, name, role",
            email,
            join.name.trim(),
            invitation.role.as_str(),
            password_hash,
            self.now(),
        )
        .fetch_optional(&mut *transaction)
        .await?
        .ok_or_else(|| Problem::conflict("email_taken", "an account has this email already").at("email"))?
        .into_member()?;
        if let Some(zone) = time_zone {
            sqlx::query!("update installation set time_zone = $1", zone.name()).execute(&mut *transaction).await?;
        }
        let actor = Actor::Staff(member.clone().into());
        Entry::new("staff.join", member.id).after(&member).write(&mut transaction, &actor, self.now()).await?;
        transaction.commit().await?;
        Ok((member, time_zone))
    }
}

async fn create(db: &mut PgConnection, role: Role, is_setup: bool, now: DateTime<Utc>) -> Result<NewInvitation> {
    let (token, expires_at) = (new_secret(), now + LIFETIME);
    sqlx::query!(
        "insert into invitations values ($1, $2, $3, $4)",
        &hash(&token)[..],
        role.as_str(),
        is_setup,
        expires_at
    )
    .execute(db)
    .await?;
    Ok(NewInvitation { token, invitation: Invitation { role, is_setup, expires_at } })
}

async fn has_staff(db: &mut PgConnection) -> Result<bool> {
    Ok(sqlx::query_scalar!(r#"select exists (select from staff) as "exists!""#).fetch_one(db).await?)
}

fn check_account(join: &Join, email: &str) -> Result<(), Problem> {
    limits::check_required_text("name", &join.name, 100)?;
    limits::check_required_text("email", email, MAX_EMAIL_CHARS)?;
    let has_both_parts = email.split_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty());
    if !has_both_parts || email.contains(char::is_whitespace) {
        return Err(Problem::new(422, "invalid_email", "this is not an email address").at("email"));
    }
    if join.password.chars().count() < MIN_PASSWORD_CHARS {
        let detail = format!("a password needs at least {MIN_PASSWORD_CHARS} characters");
        return Err(Problem::new(422, "password_too_short", detail).at("password"));
    }
    limits::check_text("password", &join.password, 1024)
}

fn parse_time_zone(name: Option<&str>) -> Result<Tz, Problem> {
    let unknown =
        || Problem::new(422, "unknown_time_zone", "give an IANA time zone, such as Asia/Seoul").at("time_zone");
    name.and_then(|name| name.trim().parse().ok()).ok_or_else(unknown)
}

fn used_up() -> Problem {
    Problem::new(410, "invitation_gone", "this link was used already, or has expired")
}
