//! One user's mail.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Action, Reward, check_actions, check_wording};
use crate::{MailId, Problem, UserId, limits};

pub const MAX_TICKET_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MailItem {
    pub id: MailId,
    /// A broadcast's index. Null for one-to-one mail.
    pub common_mail_index: Option<i64>,
    pub title: String,
    pub content: String,
    pub actions: Vec<Action>,
    pub sent_at: DateTime<Utc>,
    pub read_at: Option<DateTime<Utc>>,
    pub claimed_at: Option<DateTime<Utc>>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct MailboxRequest {
    /// Shows the same mail, but delivers none and does not count as a visit.
    #[serde(default)]
    pub peek: bool,
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MailCounts {
    pub unread: i64,
    /// Mail with rewards that can still be claimed.
    pub unclaimed: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct CommonMailRequest {
    /// The last index that the client has.
    pub after: Option<i64>,
    /// Adds the broadcasts that are meant for this user, and gives all in their language.
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub user: Option<UserId>,
    /// The language to use, in place of the user's.
    pub locale: Option<String>,
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CommonMail {
    pub id: MailId,
    pub index: i64,
    pub title: String,
    pub content: String,
    pub actions: Vec<Action>,
    pub sent_at: DateTime<Utc>,
    pub valid_until: Option<DateTime<Utc>>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewPersonalMail {
    pub title: String,
    pub content: String,
    #[serde(default)]
    pub actions: Vec<Action>,
    pub expires_at: Option<DateTime<Utc>>,
    /// A reference to a support ticket. The user does not see it.
    pub ticket: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SentMail {
    #[serde(flatten)]
    pub mail: MailItem,
    pub status: SentStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum SentStatus {
    Sent,
    /// It reaches the mailbox when a second person approves it.
    AwaitingApproval,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MailRead {
    pub id: MailId,
    pub read_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Claim {
    pub mail: MailId,
    /// Grant the rewards once per `claim_id`.
    pub claim_id: Uuid,
    /// One total per item.
    pub rewards: Vec<Reward>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Claims {
    pub claims: Vec<Claim>,
}

impl MailId {
    pub fn of_broadcast(index: i64) -> Self {
        Self::from_stored(format!("common{index}"))
    }

    pub fn broadcast_index(&self) -> Option<i64> {
        let index = self.as_str().strip_prefix("common")?.parse().ok()?;
        (index >= 0 && *self == Self::of_broadcast(index)).then_some(index)
    }
}

impl NewPersonalMail {
    pub fn check(&self) -> Result<(), Problem> {
        check_wording(&self.title, &self.content)?;
        check_actions(&self.actions)?;
        self.ticket.iter().try_for_each(|ticket| limits::check_required_text("ticket", ticket, MAX_TICKET_CHARS))
    }
}
