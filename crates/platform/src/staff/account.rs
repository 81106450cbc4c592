//! A person's row, secrets included.

use chrono::{DateTime, Utc};
use fanfare_types::{
    Problem,
    access::Ability,
    limits,
    staff::{StaffAccount, StaffMember},
};
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use super::{Stamp, member_id};
use crate::{Proof, Result};

pub(super) const MAX_EMAIL_CHARS: usize = 254;
pub(super) const MAX_NAME_CHARS: usize = 100;

pub(super) struct Account {
    pub member: StaffMember,
    pub is_disabled: bool,
    pub stamp: Stamp,
    pub password_hash: Option<String>,
    pub totp_secret: Option<Vec<u8>>,
    pub proposed_totp_secret: Option<Vec<u8>>,
    pub recovery_codes_left: usize,
    pub requires_two_factor: bool,
    pub sso_issuer: Option<String>,
    last_sign_in_at: DateTime<Utc>,
}

impl Account {
    /// Enabled people first, by name.
    pub async fn all(db: impl PgExecutor<'_>) -> Result<Vec<Self>> {
        Self::select(db, None, None).await
    }

    pub async fn find(db: impl PgExecutor<'_>, id: i64) -> Result<Option<Self>> {
        Ok(Self::select(db, Some(id), None).await?.pop())
    }

    pub async fn with_email(db: impl PgExecutor<'_>, email: &str) -> Result<Option<Self>> {
        Ok(Self::select(db, None, Some(&normal_email(email))).await?.pop())
    }

    pub async fn get(db: impl PgExecutor<'_>, id: i64) -> Result<Self> {
        Ok(Self::find(db, id).await?.ok_or_else(not_found)?)
    }

    /// The caller's own.
    pub async fn of<P: Ability>(db: impl PgExecutor<'_>, proof: &Proof<P>) -> Result<Self> {
        Self::get(db, member_id(proof.actor()).ok_or_else(not_found)?).await
    }

    pub fn check_enabled(&self) -> Result<(), Problem> {
        if self.is_disabled {
            return Err(Problem::conflict("account_disabled", "this account is disabled"));
        }
        Ok(())
    }

    pub fn summary(&self) -> StaffAccount {
        StaffAccount {
            member: self.member.clone(),
            is_disabled: self.is_disabled,
            has_password: self.password_hash.is_some(),
            has_single_sign_on: self.sso_issuer.is_some(),
            has_two_factor: self.totp_secret.is_some(),
            last_sign_in_at: self.last_sign_in_at,
        }
    }

    /// Holds the row, unless the person's sessions have ended since it was read: what was checked against it is void then.
    pub async fn check_unchanged(&self, db: &mut PgConnection) -> Result<()> {
        let held =
            sqlx::query!("select id from staff where id = $1 and stamp = $2 for update", self.member.id, self.stamp.0);
        held.fetch_optional(db).await?.ok_or_else(|| Problem::unauthenticated("this session has ended"))?;
        Ok(())
    }

    /// Ends every session of theirs, and forgets their browsers.
    pub async fn restamp(&mut self, db: &mut PgConnection) -> Result<Stamp> {
        self.stamp = Stamp(Uuid::new_v4());
        sqlx::query!("update staff set stamp = $2 where id = $1", self.member.id, self.stamp.0).execute(db).await?;
        Ok(self.stamp)
    }

    async fn select(db: impl PgExecutor<'_>, id: Option<i64>, email: Option<&str>) -> Result<Vec<Self>> {
        let rows = sqlx::query!(
            r#"select id, email, name, role, is_disabled, stamp, password_hash, totp_secret, proposed_totp_secret,
                      cardinality(recovery_code_hashes) as "recovery_codes_left!", requires_two_factor, sso_issuer,
                      last_sign_in_at
               from staff, staff_policy
               where ($1::bigint is null or id = $1) and ($2::text is null or email = $2)
               order by is_disabled, lower(name), id"#,
            id,
            email,
        );
        let rows = rows.fetch_all(db).await?;
        let accounts = rows.into_iter().map(|row| {
            let must_enrol = row.requires_two_factor && row.totp_secret.is_none();
            Ok(Self {
                member: StaffMember {
                    id: row.id,
                    email: row.email,
                    name: row.name,
                    role: row.role.parse()?,
                    must_enrol,
                },
                is_disabled: row.is_disabled,
                stamp: Stamp(row.stamp),
                password_hash: row.password_hash,
                totp_secret: row.totp_secret,
                proposed_totp_secret: row.proposed_totp_secret,
                recovery_codes_left: row.recovery_codes_left as usize,
                requires_two_factor: row.requires_two_factor,
                sso_issuer: row.sso_issuer,
                last_sign_in_at: row.last_sign_in_at,
            })
        });
        accounts.collect()
    }
}

/// Makes changes to staff take turns until the transaction ends, so that what one has read stays true. Reads go on.
pub(super) async fn lock_staff(db: &mut PgConnection) -> Result<()> {
    sqlx::query!("lock table staff in exclusive mode").execute(db).await?;
    Ok(())
}

/// Only ASCII is folded: Unicode would turn a Kelvin sign into `k`, and so one person's address into another's.
pub(super) fn normal_email(email: &str) -> String {
    email.trim().to_ascii_lowercase()
}

pub(super) fn parse_email(typed: &str) -> Result<String, Problem> {
    let email = normal_email(typed);
    limits::check_required_text("email", &email, MAX_EMAIL_CHARS)?;
    let has_both_parts = email.split_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty());
    if !has_both_parts || email.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
        return Err(Problem::new(422, "invalid_email", "this is not an email address").at("email"));
    }
    Ok(email)
}

pub(super) async fn check_email_is_free(db: &mut PgConnection, email: &str) -> Result<()> {
    match Account::with_email(db, email).await? {
        Some(_) => Err(Problem::conflict("email_taken", "an account has this email already").at("email").into()),
        None => Ok(()),
    }
}

pub(super) fn not_found() -> Problem {
    Problem::not_found("staff_not_found", "there is no such person on the staff")
}
