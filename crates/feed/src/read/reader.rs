//! The one small query that keeps a read true.
//!
//! It gives the reader's status, the versions that their cached lists must have, and the head of the edit log.
//! Reads that arrive while it runs share the next run. None uses a run that began before it arrived, so each sees
//! every write that was acknowledged before it.

use std::sync::Arc;

use anyhow::anyhow;
use chrono::{DateTime, Utc};
use fanfare_platform::{Error, Platform, Result};
use fanfare_types::UserId;
use sqlx::{Postgres, pool::PoolConnection};
use tokio::sync::{mpsc, oneshot};

use super::Memory;
use crate::settings::list_length;

const MAX_READERS_PER_QUERY: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub key: i64,
    pub is_deleted: bool,
    pub last_seen_at: Option<DateTime<Utc>>,
    pub generation: i64,
    pub epoch: i64,
    pub cached_posts: usize,
    follows_version: i64,
}

#[derive(Clone)]
pub(crate) struct Readers(mpsc::Sender<Question>);

type Question = (UserId, oneshot::Sender<Result<Reader>>);

impl Reader {
    /// Both parts only grow, so their sum moves whenever either does.
    pub fn version(&self) -> i64 {
        self.follows_version + self.epoch
    }
}

impl Readers {
    pub fn start(platform: Platform, memory: Arc<Memory>) -> Self {
        let (questions, waiting) = mpsc::channel(MAX_READERS_PER_QUERY);
        tokio::spawn(answer(platform, memory, waiting));
        Self(questions)
    }

    /// Finds a deleted user too. On return, memory has caught up on the edit log.
    pub async fn find(&self, id: &UserId) -> Result<Reader> {
        let (reply, answer) = oneshot::channel();
        let stopped = || Error::internal("the lookup of readers has stopped");
        self.0.send((id.clone(), reply)).await.map_err(|_| stopped())?;
        answer.await.map_err(|_| stopped())?
    }
}

async fn answer(platform: Platform, memory: Arc<Memory>, mut waiting: mpsc::Receiver<Question>) {
    let (mut questions, mut connection) = (Vec::new(), None);
    while waiting.recv_many(&mut questions, MAX_READERS_PER_QUERY).await > 0 {
        let ids: Vec<_> = questions.iter().map(|(id, _)| id.as_str()).collect();
        let readers = look_up(&platform, &mut connection, &memory, &ids).await;
        // The pool pings a connection that comes back, which under load would double the round trips.
        if readers.is_err() || waiting.is_empty() {
            connection = None;
        }
        for (index, (id, reply)) in questions.drain(..).enumerate() {
            let _ = reply.send(match &readers {
                Ok(readers) => readers[index].ok_or_else(|| fanfare_users::not_found(&id).into()),
                Err(error) => Err(Error::Unavailable(anyhow!("{error}"))),
            });
        }
    }
}

async fn look_up(
    platform: &Platform,
    connection: &mut Option<PoolConnection<Postgres>>,
    memory: &Memory,
    ids: &[&str],
) -> Result<Vec<Option<Reader>>> {
    let db = match connection {
        Some(db) => db,
        None => connection.insert(platform.db().acquire().await?),
    };
    let rows = sqlx::query_file!("src/read/readers.sql", ids as _).fetch_all(&mut **db).await?;
    if let Some(row) = rows.first() {
        memory.catch_up(db, row.edit_log_head).await?;
    }
    let mut readers = vec![None; ids.len()];
    for row in rows {
        readers[row.place as usize - 1] = Some(Reader {
            key: row.key,
            is_deleted: row.is_deleted,
            last_seen_at: row.last_seen_at,
            generation: row.generation,
            epoch: row.epoch,
            cached_posts: list_length(row.cached_posts),
            follows_version: row.follows_version,
        });
    }
    Ok(readers)
}
