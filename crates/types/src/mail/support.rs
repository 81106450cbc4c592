//! What support needs to answer "where is my reward?".

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{AttributeRule, AudienceRule, BroadcastId, BroadcastStatus, Reward, WebhookDelivery};
use crate::{MailId, access::named};

named! {
    /// Where one user's copy of a mail stands.
    MailState as "state" {
        AwaitingApproval = "awaiting_approval",
        Unread = "unread",
        Read = "read",
        Claimed = "claimed",
        Deleted = "deleted",
        TakenBack = "taken_back",
        Recalled = "recalled",
        Expired = "expired",
    }
}

/// A mail that a user has, or once had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastMail {
    pub id: MailId,
    pub broadcast: Option<BroadcastId>,
    pub title: String,
    pub rewards: Vec<Reward>,
    pub state: MailState,
    pub sent_at: DateTime<Utc>,
    pub claimed_at: Option<DateTime<Utc>>,
    pub sent_by: String,
    pub ticket: Option<String>,
    /// Its rewards expired unclaimed, and have not been reissued.
    pub can_be_reissued: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub title: String,
    pub answer: WhyNot,
}

/// The one answer to "why didn't they get it?".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WhyNot {
    NotLive {
        status: BroadcastStatus,
    },
    AwaitingApproval,
    /// It is waiting for their next visit.
    NotOpenedSince {
        went_live_at: DateTime<Utc>,
    },
    OutsideAudience(AudienceMiss),
    /// They did not open their mailbox in time.
    MissedDeadline {
        deadline: DateTime<Utc>,
    },
    Expired {
        at: DateTime<Utc>,
    },
    Recalled {
        at: DateTime<Utc>,
    },
    TakenBack {
        at: DateTime<Utc>,
    },
    Deleted {
        at: DateTime<Utc>,
    },
    InMailbox {
        read_at: Option<DateTime<Utc>>,
    },
    /// Imported mail that was claimed elsewhere has no `claim_id`.
    Claimed {
        at: DateTime<Utc>,
        claim_id: Option<Uuid>,
        webhook: Option<WebhookDelivery>,
    },
}

/// The rule that a user failed, and the facts about them when it was judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AudienceMiss {
    pub rule: AudienceRule,
    pub created_at: Option<DateTime<Utc>>,
    pub last_seen_at: Option<DateTime<Utc>>,
    /// The first rule on attributes that they failed, and their value.
    pub attribute: Option<AttributeRule>,
    pub value: Option<String>,
}

impl PastMail {
    pub fn can_be_taken_back(&self) -> bool {
        matches!(self.state, MailState::AwaitingApproval | MailState::Unread | MailState::Read)
    }
}
