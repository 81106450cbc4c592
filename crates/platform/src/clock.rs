use std::sync::Arc;

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use parking_lot::RwLock;

/// The one source of time for rules. It follows the system's clock until it is set.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    stopped_at: Arc<RwLock<Option<DateTime<Utc>>>>,
}

impl Clock {
    /// To the microsecond, which is what Postgres keeps.
    pub fn now(&self) -> DateTime<Utc> {
        self.stopped_at.read().unwrap_or_else(Utc::now).trunc_subsecs(6)
    }

    /// Stops this clock and its clones at `time`.
    pub fn set(&self, time: DateTime<Utc>) {
        *self.stopped_at.write() = Some(time);
    }

    pub fn advance(&self, by: TimeDelta) {
        self.set(self.now() + by);
    }
}
