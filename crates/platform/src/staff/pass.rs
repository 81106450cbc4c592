//! What a session holds.
//!
//! A pass names a person and nothing about them: their row is read on each request, so a change of role holds at once
//! in every process. It also holds their stamp, and is void once they have another.

use std::fmt;

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_types::staff::StaffMember;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sqlx::PgConnection;
use uuid::Uuid;

use super::account::Account;
use crate::{Actor, Platform, Result, audit::Entry};

const TIME_FOR_CODE: TimeDelta = TimeDelta::minutes(10);
/// Short, because signing in again is a click, and is when the provider can turn away someone who has left.
const SINGLE_SIGN_ON_LIFETIME: TimeDelta = TimeDelta::hours(12);

/// Keep it on the server: it is believed as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pass {
    member_id: i64,
    stamp: Stamp,
    pub(super) method: Method,
    since: DateTime<Utc>,
    awaits_code: bool,
}

/// Random, and replaced whenever a person's sessions must end.
///
/// A browser that has signed in keeps it as text. That opens nothing: it only gives the browser's later attempts a
/// limit of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(pub(super) Uuid);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Method {
    Password,
    SingleSignOn,
}

impl Pass {
    /// Using a session does not lengthen it.
    pub const LONGEST_LIFETIME: TimeDelta = TimeDelta::days(14);

    /// Until [`Platform::finish_sign_in`] has had a code, it is good for nothing else.
    pub fn awaits_code(&self) -> bool {
        self.awaits_code
    }

    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    /// For the one session that outlives the change that it made.
    pub fn restamped(self, stamp: Stamp) -> Self {
        Self { stamp, ..self }
    }

    pub(super) fn new(account: &Account, method: Method, since: DateTime<Utc>) -> Self {
        Self { member_id: account.member.id, stamp: account.stamp, method, since, awaits_code: false }
    }

    fn expires_at(&self) -> DateTime<Utc> {
        let lifetime = match self.method {
            _ if self.awaits_code => TIME_FOR_CODE,
            Method::Password => Self::LONGEST_LIFETIME,
            Method::SingleSignOn => SINGLE_SIGN_ON_LIFETIME,
        };
        self.since + lifetime
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Platform {
    /// The member behind a session, as they are now.
    pub async fn signed_in_member(&self, pass: &Pass) -> Result<Option<StaffMember>> {
        Ok(self.holder(pass).await?.filter(|_| !pass.awaits_code).map(|account| account.member))
    }

    /// For long work that goes on in someone's name. None once they are disabled.
    pub async fn staff_member(&self, id: i64) -> Result<Option<StaffMember>> {
        Ok(Account::find(self.db(), id).await?.filter(|account| !account.is_disabled).map(|account| account.member))
    }

    pub(super) async fn holder(&self, pass: &Pass) -> Result<Option<Account>> {
        let account = Account::find(self.db(), pass.member_id).await?.filter(|_| self.now() < pass.expires_at());
        Ok(account.filter(|account| account.stamp == pass.stamp && !account.is_disabled))
    }
}

/// Every first step of signing in ends here, so none skips the second.
pub(super) async fn admit(
    db: &mut PgConnection,
    account: &Account,
    method: Method,
    now: DateTime<Utc>,
) -> Result<Pass> {
    account.check_enabled()?;
    match account.totp_secret {
        Some(_) => Ok(Pass { awaits_code: true, ..Pass::new(account, method, now) }),
        None => complete(db, account, method, now).await,
    }
}

pub(super) async fn complete(
    db: &mut PgConnection,
    account: &Account,
    method: Method,
    now: DateTime<Utc>,
) -> Result<Pass> {
    let member = &account.member;
    // A secret that an earlier session was shown must not become this one's second factor.
    sqlx::query!("update staff set last_sign_in_at = $2, proposed_totp_secret = null where id = $1", member.id, now)
        .execute(&mut *db)
        .await?;
    let entry = Entry::new("staff.sign_in", member.id).after(json!({"method": method}));
    entry.write(db, &Actor::Staff(member.clone().into()), now).await?;
    Ok(Pass::new(account, method, now))
}
