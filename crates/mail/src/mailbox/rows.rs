//! Reads of mailboxes that arrive while one query is under way all go into the next.
//!
//! A round trip and the start of a query cost more than one mailbox's rows. Nothing waits for a batch to fill, and a
//! read never joins a query that began before it, so it sees all that had committed when it arrived.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use fanfare_platform::{Platform, Result};
use fanfare_types::{
    UserId,
    mail::{Action, Translations},
};
use serde::Serialize;
use sqlx::types::Json;
use tokio::sync::{Mutex, mpsc, oneshot};

const READERS: usize = 2;
const MAX_BATCH_SIZE: usize = 64;
const MAX_WAITING_READS: usize = 4096;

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
#[derive(Clone, Serialize)]
pub(super) struct Wanted {
    pub(super) user: UserId,
    pub(super) index: i64,
    pub(super) receipts: i64,
    pub(super) sent_at: Option<Time>,
    pub(super) key: i64,
    pub(super) personal: i64,
}

pub(super) struct Found {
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

type Read = (Wanted, oneshot::Sender<Option<Found>>);

pub(crate) struct SharedRead {
    platform: Platform,
    queue: mpsc::Sender<Read>,
}

impl SharedRead {
    pub(crate) fn new(platform: Platform) -> Self {
        let (queue, waiting) = mpsc::channel(MAX_WAITING_READS);
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..READERS {
            tokio::spawn(answer_reads(platform.clone(), waiting.clone()));
        }
        Self { platform, queue }
    }

    /// None if there is no such active user.
    pub(super) async fn find(&self, wanted: Wanted) -> Result<Option<Found>> {
        let (reply, answer) = oneshot::channel();
        let _ = self.queue.send((wanted.clone(), reply)).await;
        match answer.await {
            Ok(found) => Ok(found),
            // The batch failed. Alone, this read either succeeds or learns why.
            Err(_) => Ok(query(&self.platform, &[wanted]).await?.pop()),
        }
    }
}

async fn answer_reads(platform: Platform, waiting: Arc<Mutex<mpsc::Receiver<Read>>>) {
    let mut batch = Vec::new();
    while waiting.lock().await.recv_many(&mut batch, MAX_BATCH_SIZE).await > 0 {
        let (wanted, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        let Ok(mut rows) = query(&platform, &wanted).await else { continue };
        rows.sort_unstable_by_key(|found| found.number);
        let mut rows = rows.into_iter().peekable();
        for (number, reply) in (1..).zip(replies) {
            let _ = reply.send(rows.next_if(|found| found.number == number));
        }
    }
}

async fn query(platform: &Platform, wanted: &[Wanted]) -> Result<Vec<Found>> {
    // The macro has no types for arrays of records, so the struct gives them.
    let rows = sqlx::query_file_as_unchecked!(Found, "src/mailbox/list.sql", Json(wanted), platform.now());
    Ok(rows.fetch_all(platform.db()).await?)
}
