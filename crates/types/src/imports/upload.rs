//! A file that staff import in the console.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{Cause, Kind, Preview, RowProblem, Settings};
use crate::{Problem, access::named, status::Task};

pub const MAX_UPLOAD_BYTES: usize = 512 * 1024 * 1024;
/// How long a file waits to be imported.
pub const DRAFT_LIFETIME: TimeDelta = TimeDelta::hours(24);
/// How long an import may stand still, and how long its result and its refused rows are kept.
pub const RESULT_LIFETIME: TimeDelta = TimeDelta::days(7);

const MAX_NAME_CHARS: usize = 200;

named! {
    UploadState as "state" {
        Draft = "draft",
        Importing = "importing",
        Finished = "finished",
        Stopped = "stopped",
        Cancelled = "cancelled",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewUpload {
    pub kind: Kind,
    pub file_name: String,
    /// An earlier upload whose refused rows these are. Its settings carry over.
    pub mends: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub id: i64,
    pub kind: Kind,
    pub name: String,
    pub bytes: i64,
    pub author: String,
    pub created_at: DateTime<Utc>,
    pub expires_at: DateTime<Utc>,
    pub state: UploadState,
    pub taken: i64,
    pub duplicates: i64,
    pub refused: i64,
    /// While it is importing. It has no total until the whole file has been checked.
    pub task: Option<Task>,
}

/// An upload with what it shows of the file's content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UploadDetails {
    pub upload: Upload,
    pub settings: Settings,
    pub revision: i32,
    pub preview: Preview,
    /// The first of the rows that the import refused.
    pub problems: Vec<RowProblem>,
    pub stopped_by: Option<Cause>,
}

/// As much of a file's name as is kept.
pub fn name_of_import(file_name: &str) -> String {
    file_name.trim().chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect()
}

pub fn upload_too_large() -> Problem {
    Problem::new(413, "upload_too_large", format!("a file holds at most {} MB", MAX_UPLOAD_BYTES >> 20)).at("file")
}
