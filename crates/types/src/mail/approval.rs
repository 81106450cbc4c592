//! A second person's consent to large rewards.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{BroadcastId, Reward, serial_id};
use crate::{UserId, access::named};

pub const MAX_REASON_CHARS: usize = 500;

serial_id!(
    /// Stands for one revision of one mail, since an edit voids the request.
    ApprovalId, "request for approval", "approval_not_found"
);

named! {
    ApprovalState as "state" {
        Pending = "pending",
        Approved = "approved",
        Rejected = "rejected",
        Void = "void",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approval {
    pub id: ApprovalId,
    pub state: ApprovalState,
    /// Either a broadcast, or one-to-one mail to a user.
    pub broadcast: Option<BroadcastId>,
    pub user: Option<UserId>,
    pub title: String,
    pub content: String,
    pub ticket: Option<String>,
    pub rewards: Vec<Reward>,
    pub requested_by: String,
    pub requested_at: DateTime<Utc>,
    /// Whether the viewer wrote, edited or submitted the mail.
    pub is_own: bool,
    pub decided_by: Option<String>,
    pub decided_at: Option<DateTime<Utc>>,
    /// Why it was rejected, or why its author approved it alone.
    pub reason: Option<String>,
    pub is_emergency: bool,
    /// Who looked over an emergency approval afterwards.
    pub reviewed_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Decision {
    Approve,
    Reject {
        reason: String,
    },
    /// By an author, where an admin has allowed it.
    ApproveInEmergency {
        reason: String,
    },
    /// By a second person, after an emergency approval.
    MarkReviewed,
}
