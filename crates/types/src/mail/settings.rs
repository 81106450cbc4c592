//! What an admin decides about mail.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::message::check_quantity;
use crate::{ItemId, Problem, UserId};

pub const MAX_TEST_USERS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MailSettings {
    /// Grows with each change. A save is refused unless it names the current one.
    pub revision: i32,
    pub claim_webhook_url: Option<String>,
    /// Takes messages in Slack's format about mail that waits for approval.
    pub chat_webhook_url: Option<String>,
    /// For each item, the most per mail that an author may approve alone. Empty, no one may.
    pub emergency_ceilings: BTreeMap<ItemId, i64>,
    pub test_users: Vec<UserId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MailSetup {
    pub settings: MailSettings,
    /// Signs what goes to the claim webhook.
    pub signing_secret: String,
    pub first_index: i64,
    /// Once a broadcast has gone live, the first index is fixed.
    pub has_broadcasts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct FirstIndex {
    /// One more than the last index of the game's earlier back end.
    pub first_index: i64,
}

impl MailSettings {
    pub fn check(&self) -> Result<(), Problem> {
        if self.test_users.len() > MAX_TEST_USERS {
            return Err(Problem::invalid("test_users", format!("there can be at most {MAX_TEST_USERS} test users")));
        }
        self.emergency_ceilings.values().try_for_each(|ceiling| check_quantity("emergency_ceilings", *ceiling, 1))
    }
}

impl FirstIndex {
    pub fn check(self) -> Result<(), Problem> {
        check_quantity("first_index", self.first_index, 0)
    }
}
