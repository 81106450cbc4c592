//! The state of the installation and of its background work.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

pub const MAX_WAIT_SECONDS: f64 = 60.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Status {
    /// Whether all due work that was acknowledged before the call shows in reads.
    pub idle: bool,
    /// How much of that work is left, by kind.
    pub backlog: BTreeMap<String, i64>,
    /// False while Redis is away and reads come from Postgres.
    pub cache_available: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct StatusRequest {
    /// How many seconds to wait for `idle`, at most 60.
    pub wait: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Installation {
    /// The IANA zone in which the console shows times.
    pub time_zone: String,
    pub is_demo: bool,
}

/// The queued jobs of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobQueue {
    pub name: String,
    pub waiting: i64,
    pub running: i64,
    pub failing: i64,
    pub last_error: Option<String>,
}

/// A piece of long work and its progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: i64,
    pub kind: String,
    pub subject: String,
    pub done: i64,
    pub total: Option<i64>,
    pub started_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
}
