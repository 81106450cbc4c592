//! What the console's first page says about the present moment.

use serde::{Deserialize, Serialize};

use crate::health::Health;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub health: Health,
    pub lag: Lag,
    /// The gravest first, and only those that the caller may look into.
    pub concerns: Vec<Concern>,
}

/// For how many seconds the oldest work has waited. Zero when there is none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lag {
    pub fan_out: f64,
    pub ranking: f64,
}

/// Something that needs a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    FailingFollower(String),
    FailedJobs(i64),
    /// Counted up to [`MOST_COUNTED`].
    UndeliveredClaims(i64),
    /// A Kafka topic that is missing, or whose consumer cannot go on.
    StuckTopic(String),
    DeadLetters(i64),
    FailingChat,
    Approvals(i64),
    /// In the last day.
    RefusedEvents(i64),
    PausedFollower(String),
    /// Counted up to [`MOST_COUNTED`].
    PausedTasks(i64),
}

pub const MOST_COUNTED: i64 = 1000;

/// Which steps of the guide have been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstSteps {
    pub key: bool,
    pub event: bool,
    pub post: bool,
    pub mail: bool,
}
