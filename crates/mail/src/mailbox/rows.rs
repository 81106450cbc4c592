//! All that a page of a mailbox needs from Postgres, for many readers in one query.

use chrono::{DateTime, Utc};
use fanfare_platform::{Clock, Result, shared_read::SharedQuery};
use fanfare_types::{
    UserId,
    mail::{Action, Translations},
};
use serde::Serialize;
use sqlx::{PgConnection, types::Json};

pub(super) type Time = DateTime<Utc>;
/// The index, and when it was read and claimed.
pub(super) type Receipt = (i64, Option<Time>, Option<Time>);
/// The key, the id, the wording, the actions, and when it was sent, expires, was read and was claimed.
pub(super) type Personal = (
    i64,
    String,
    (String, String, Json<Translations>),
    Json<Vec<Action>>,
    Time,
    Option<Time>,
    Option<Time>,
    Option<Time>,
);

/// So many receipts below an index, and so much personal mail below a time and a key.
#[derive(Serialize)]
pub(crate) struct Wanted {
    pub(super) user: UserId,
    pub(super) index: i64,
    pub(super) receipts: i64,
    pub(super) sent_at: Option<Time>,
    pub(super) key: i64,
    pub(super) personal: i64,
}

pub(crate) struct Found {
    /// Which request this answers, from 1.
    number: i64,
    pub(super) key: i64,
    pub(super) name: Option<String>,
    pub(super) locale: Option<String>,
    pub(super) last_seen_at: Option<Time>,
    pub(super) last_index: Option<i64>,
    pub(super) version: i64,
    pub(super) receipts: Vec<Receipt>,
    pub(super) personal: Vec<Personal>,
}

pub(crate) struct PageRows(pub(crate) Clock);

impl SharedQuery for PageRows {
    type Question = Wanted;
    /// None if there is no such active user.
    type Answer = Option<Found>;

    const READERS: usize = 2;
    const MAX_BATCH_SIZE: usize = 64;

    async fn answer(&self, db: &mut PgConnection, wanted: &[Wanted]) -> Result<Vec<Option<Found>>> {
        // The macro has no types for arrays of records, so the struct gives them.
        let rows = sqlx::query_file_as_unchecked!(Found, "src/mailbox/list.sql", Json(wanted), self.0.now());
        let mut answers: Vec<_> = wanted.iter().map(|_| None).collect();
        for found in rows.fetch_all(db).await? {
            let place = found.number as usize - 1;
            answers[place] = Some(found);
        }
        Ok(answers)
    }
}
