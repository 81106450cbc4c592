//! The record of who changed what.

mod difference;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::difference::{Difference, differences};
use crate::access::Permission;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditEntry {
    pub id: i64,
    pub at: DateTime<Utc>,
    /// Such as `staff:3`, `key:7` or `key:Bootstrap key`.
    pub actor: String,
    /// `staff`, `key` or `system`.
    pub actor_kind: String,
    /// As it was then.
    pub actor_name: String,
    /// The kind of object and a verb, such as `broadcast.publish`.
    pub action: String,
    pub object_kind: String,
    pub object_id: String,
    /// A second object in whose history the entry shows.
    pub related_kind: Option<String>,
    pub related_id: Option<String>,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

/// All that is given must hold. The object's kind and id match an entry's own object or its related one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AuditFilter {
    pub actor: Option<String>,
    pub action: Option<String>,
    pub object_kind: Option<String>,
    pub object_id: Option<String>,
    pub from: Option<DateTime<Utc>>,
    /// Not included.
    pub until: Option<DateTime<Utc>>,
}

/// The values that occur in the log, for choosing a filter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditChoices {
    /// Each actor, with its latest name.
    pub actors: Vec<(String, String)>,
    pub actions: Vec<String>,
    pub object_kinds: Vec<String>,
}

impl AuditFilter {
    /// One object's entries, or without an id those of its whole kind.
    pub fn about(kind: &str, id: Option<String>) -> Self {
        Self { object_kind: Some(kind.to_owned()), object_id: id, ..Self::default() }
    }
}

/// Staff who may read an object may read its history. That of any other kind is the admin's, like the whole log.
pub fn history_needs(object_kind: &str) -> Permission {
    match object_kind {
        "board" | "product" => Permission::ReadRankings,
        "broadcast" | "reward_item" => Permission::ReadBroadcasts,
        "feed_settings" => Permission::ReadFeedSettings,
        "post" => Permission::InspectFeeds,
        "user" => Permission::ReadUsers,
        _ => Permission::ReadAudit,
    }
}
