//! The record of every claim, and of its way to the game's webhook.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Reward;
use crate::{MailId, UserId};

pub const MAX_LEDGER_LIMIT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LedgerEntry {
    /// From 1, without gaps. No entry appears before a lower one.
    pub position: i64,
    pub claim_id: Uuid,
    /// Null once the account has been purged.
    pub user: Option<UserId>,
    /// Null for one-to-one mail once the account has been purged.
    pub mail: Option<MailId>,
    pub rewards: Vec<Reward>,
    pub claimed_at: DateTime<Utc>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct LedgerRequest {
    /// The `position` of the last entry that the game has handled.
    pub after: Option<i64>,
    /// 20 by default, at most 1,000.
    pub limit: Option<usize>,
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebhookDelivery {
    pub position: i64,
    pub attempts: i32,
    pub last_attempt_at: Option<DateTime<Utc>>,
    /// The last answer's status, or why there was no answer.
    pub outcome: Option<String>,
    pub delivered_at: Option<DateTime<Utc>>,
    /// Unset on a claim that was not delivered, it means that Fanfare has given up.
    pub next_attempt_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedDelivery {
    pub claim: LedgerEntry,
    pub delivery: WebhookDelivery,
}

/// Which claims to send to the webhook again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Replay {
    One(i64),
    Undelivered,
    /// Every claim from this position on, also those from before there was a webhook.
    From(i64),
}
