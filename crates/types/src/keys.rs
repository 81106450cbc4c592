//! What opens the API: keys, the secrets that sign user tokens, and the settings for apps and pages.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{Problem, access::Scope};

pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_REQUESTS_PER_SECOND: i32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ApiKey {
    pub id: i64,
    pub name: String,
    /// The secret's first characters, to tell keys apart.
    pub prefix: String,
    pub scopes: Vec<Scope>,
    pub limits: KeyLimits,
    /// Of the limits.
    pub revision: i64,
    pub status: KeyStatus,
    pub created_at: DateTime<Utc>,
    /// To the minute.
    pub last_used_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeyLimits {
    pub expires_at: Option<DateTime<Utc>>,
    /// For all processes together.
    pub requests_per_second: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyStatus {
    Active,
    Expired,
    Revoked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewApiKey {
    pub name: String,
    pub scopes: Vec<Scope>,
    #[serde(default)]
    pub limits: KeyLimits,
}

/// What the customer's back end signs user tokens with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SigningSecret {
    pub id: i64,
    pub name: String,
    pub prefix: String,
    pub created_at: DateTime<Utc>,
    /// When a token that it signed was last let in, to the minute.
    pub last_used_at: Option<DateTime<Utc>>,
    pub is_revoked: bool,
}

/// A new key or signing secret, the one time that it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issued {
    pub id: i64,
    pub name: String,
    pub secret: String,
}

/// For the apps and pages that call the API directly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClientSettings {
    /// The sites whose pages may call `/v1`.
    pub origins: Vec<String>,
    /// For all of one user's tokens, in each process.
    pub user_requests_per_second: i32,
    pub revision: i64,
}

impl NewApiKey {
    /// A key that never expires, with no rate limit.
    pub fn new(name: impl Into<String>, scopes: &[Scope]) -> Self {
        Self { name: name.into(), scopes: scopes.to_vec(), limits: KeyLimits::default() }
    }
}

impl KeyLimits {
    pub fn has_expired(self, now: DateTime<Utc>) -> bool {
        self.expires_at.is_some_and(|end| end <= now)
    }

    pub fn check(self, now: DateTime<Utc>) -> Result<(), Problem> {
        if self.has_expired(now) {
            return Err(Problem::new(422, "deadline_passed", "this time has passed").at("expires_at"));
        }
        self.requests_per_second.map_or(Ok(()), |rate| check_rate("requests_per_second", rate))
    }
}

pub fn check_rate(field: &str, per_second: i32) -> Result<(), Problem> {
    if !(1..=MAX_REQUESTS_PER_SECOND).contains(&per_second) {
        let detail = format!("a rate lies from 1 to {MAX_REQUESTS_PER_SECOND}");
        return Err(Problem::new(422, "invalid_rate", detail).at(field));
    }
    Ok(())
}
