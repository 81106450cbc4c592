//! The people who use the console.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::access::Role;

pub const MIN_PASSWORD_CHARS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StaffMember {
    pub id: i64,
    pub email: String,
    pub name: String,
    pub role: Role,
}

/// What a one-time link offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub role: Role,
    /// The link creates the first admin, who also chooses the time zone.
    pub is_setup: bool,
    pub expires_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewInvitation {
    /// Shown once: only its hash is kept.
    pub token: String,
    pub invitation: Invitation,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Join {
    pub token: String,
    pub name: String,
    pub email: String,
    pub password: String,
    /// An IANA name. Only the first admin gives one.
    pub time_zone: Option<String>,
}
