//! The people who use the console.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::access::{Permission, Role};

pub const MIN_PASSWORD_CHARS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StaffMember {
    pub id: i64,
    pub email: String,
    pub name: String,
    pub role: Role,
    /// Two-factor sign-in is required, and they have not set it up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub must_enrol: bool,
}

impl StaffMember {
    pub fn may(&self, permission: Permission) -> bool {
        self.role.allows(permission) && (!self.must_enrol || permission == Permission::EnrolTwoFactor)
    }
}

/// A member, and how they sign in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StaffAccount {
    pub member: StaffMember,
    pub is_disabled: bool,
    pub has_password: bool,
    pub has_single_sign_on: bool,
    pub has_two_factor: bool,
    pub last_sign_in_at: DateTime<Utc>,
}

/// What only the person themselves sees.
#[derive(Clone, Serialize, Deserialize)]
pub struct OwnAccount {
    pub account: StaffAccount,
    pub requires_two_factor: bool,
    pub recovery_codes_left: usize,
    /// While two-factor sign-in is being set up.
    pub enrolment: Option<Enrolment>,
}

/// One secret for an authenticator app, in two forms.
#[derive(Clone, Serialize, Deserialize)]
pub struct Enrolment {
    /// In base 32, for typing.
    pub secret: String,
    /// An SVG image, as a `data:` URL.
    pub qr_code: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StaffPolicy {
    pub requires_two_factor: bool,
    /// How many enabled people have not set it up.
    pub without_two_factor: i64,
}

/// What a one-time link offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub id: i64,
    pub role: Role,
    /// The one address that may accept it, if the admin named one.
    pub email: Option<String>,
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

/// A one-time link with which a person chooses a new password.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResetLink {
    /// Shown once: only its hash is kept.
    pub token: String,
    pub expires_at: DateTime<Utc>,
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
