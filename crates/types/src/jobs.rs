//! Background work, as staff see and steer it.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::access::named;

/// The kind of the task that removes a deleted account's rows.
pub const PURGE_TASK: &str = "purge";

/// Everything that runs in the background, apart from the tasks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub followers: Vec<FollowerReport>,
    pub queues: Vec<JobQueue>,
    /// The oldest of them.
    pub failed: Vec<FailedJob>,
    /// Without one, all of it waits.
    pub has_worker: bool,
}

/// Work that goes on for ever: following a log, or the clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowerReport {
    pub name: String,
    /// How much is due. None for upkeep, which no read waits for.
    pub backlog: Option<i64>,
    pub can_pause: bool,
    pub paused_at: Option<DateTime<Utc>>,
    pub paused_by: Option<String>,
    /// Whether its latest step failed.
    pub is_failing: bool,
    pub last_error: Option<String>,
    pub failed_at: Option<DateTime<Utc>>,
}

/// The queued jobs of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobQueue {
    pub name: String,
    pub waiting: i64,
    pub running: i64,
    pub paused: i64,
    /// Those that failed, and those that wait for a store.
    pub failing: i64,
    pub last_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedJob {
    pub id: i64,
    pub name: String,
    pub error: String,
    pub attempts: i32,
    /// None once it has used up its attempts.
    pub retry_at: Option<DateTime<Utc>>,
}

/// A piece of long work and its progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: i64,
    pub kind: String,
    pub subject: String,
    pub state: TaskState,
    pub done: i64,
    pub total: Option<i64>,
    /// Per second, from when it began or last resumed to its latest checkpoint.
    pub rate: Option<f64>,
    pub error: Option<String>,
    pub started_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskState {
    Queued,
    Running,
    /// It has saved no checkpoint for a minute.
    Stalled,
    /// Its latest run failed, and can be repeated.
    Failing,
    Paused,
    Cancelling,
    Cancelled,
    /// It has ended with an error that repeating would not cure.
    Failed,
    Finished,
}

named! {
    /// What staff can tell a task to do.
    TaskOrder as "order" {
        Pause = "pause",
        Resume = "resume",
        Cancel = "cancel",
    }
}

impl Task {
    pub fn seconds_left(&self) -> Option<f64> {
        let (total, rate) = self.total.zip(self.rate).filter(|_| self.state == TaskState::Running)?;
        Some((total - self.done).max(0) as f64 / rate)
    }
}
