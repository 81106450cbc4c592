//! Deleted accounts: hidden at once, and purged after a grace time.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use crate::{Problem, UserId, users::Act};

pub const DEFAULT_GRACE: TimeDelta = TimeDelta::days(7);
pub const MAX_GRACE: TimeDelta = TimeDelta::days(3650);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct DeleteRequest {
    /// How long the account can be restored before it is purged: 7 days by default, at most ten years.
    pub grace_seconds: Option<i64>,
}

/// One account's deletion. Once it is finished this is the receipt, and no longer names the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Deletion {
    pub id: i64,
    pub user: Option<UserId>,
    pub state: DeletionState,
    pub requested: Act,
    /// When the grace time ends.
    pub purge_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
    pub removed: Removed,
    /// The follows and posts that there were when the purge began.
    pub expected_rows: Option<i64>,
    /// Of the grace time; then of the purge, at the present rate and shared among those that are running.
    pub seconds_left: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum DeletionState {
    InGrace,
    Purging,
    Paused,
    Finished,
}

/// The rows that a purge has removed, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Removed {
    pub follows: i64,
    pub posts: i64,
    pub mail: i64,
    pub notes: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DeletionChange {
    pub paused: bool,
}

impl DeleteRequest {
    pub fn grace(&self) -> Result<TimeDelta, Problem> {
        let most = MAX_GRACE.num_seconds();
        match self.grace_seconds {
            None => Ok(DEFAULT_GRACE),
            Some(seconds) if (0..=most).contains(&seconds) => Ok(TimeDelta::seconds(seconds)),
            Some(_) => Err(Problem::invalid("grace_seconds", format!("grace_seconds must lie from 0 to {most}"))),
        }
    }
}

impl Removed {
    pub fn rows(&self) -> i64 {
        self.follows + self.posts + self.mail + self.notes
    }
}
