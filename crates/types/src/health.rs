//! The stores and the processes of an installation.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::access::named;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// Each as the process finds it that is worst off.
    pub stores: Vec<StoreHealth>,
    pub processes: Vec<Process>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoreHealth {
    pub name: String,
    pub state: StoreState,
    pub detail: StoreDetail,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoreState {
    Working,
    Degraded,
    Away,
}

#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoreDetail {
    /// The seconds that one round trip took.
    Latency(f64),
    /// The messages that are yet to be read.
    Lag(i64),
    Nodes {
        up: usize,
        total: usize,
    },
    Error(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Process {
    pub host: String,
    pub pid: i64,
    pub role: ProcessRole,
    pub version: String,
    pub started_at: DateTime<Utc>,
    /// Set if it has stopped reporting without having shut down.
    pub silent_since: Option<DateTime<Utc>>,
}

named! {
    /// Whether a process answers requests, does background work, or both.
    ProcessRole as "role" {
        Web = "web",
        Worker = "worker",
        All = "all",
    }
}

impl Health {
    pub fn has_worker(&self) -> bool {
        self.processes.iter().any(|process| process.role != ProcessRole::Web && process.silent_since.is_none())
    }
}
