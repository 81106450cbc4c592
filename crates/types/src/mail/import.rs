//! Personal mail that a game brings along from its earlier back end.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Action, check_actions, check_wording};
use crate::{MailId, Problem, UserId, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct MailImport {
    pub mail: Vec<ImportedMail>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ImportedMail {
    /// Unique among this user's mail. `common` and a number is kept for broadcasts.
    pub id: MailId,
    pub user: UserId,
    pub title: String,
    pub content: String,
    #[serde(default)]
    pub actions: Vec<Action>,
    /// By default, now.
    pub sent_at: Option<DateTime<Utc>>,
    pub expires_at: Option<DateTime<Utc>>,
    pub read_at: Option<DateTime<Utc>>,
    /// Mail that was claimed can never be claimed here, and does not enter the ledger.
    pub claimed_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MailImported {
    pub accepted: u64,
    pub duplicates: u64,
    pub rejected: Vec<RejectedMail>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RejectedMail {
    /// Its place in the batch, from 0.
    pub index: usize,
    pub code: String,
    pub detail: String,
}

impl ImportedMail {
    pub fn check(&self) -> Result<(), Problem> {
        if self.id.broadcast_index().is_some() || self.id.as_str() == "claim-all" {
            return Err(
                Problem::new(422, "reserved_id", format!("{} cannot be the id of personal mail", self.id)).at("id")
            );
        }
        check_wording(&self.title, &self.content)?;
        check_actions(&self.actions)?;
        let times = [
            ("sent_at", self.sent_at),
            ("expires_at", self.expires_at),
            ("read_at", self.read_at),
            ("claimed_at", self.claimed_at),
        ];
        times.into_iter().try_for_each(|(field, time)| time.map_or(Ok(()), |time| limits::check_time(field, time)))
    }
}
