//! The one small query that keeps a read true.
//!
//! It gives the reader's status, the versions that their cached lists must have, and the head of the edit log.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Platform, Result,
    shared_read::{SharedQuery, SharedRead},
};
use fanfare_types::UserId;
use sqlx::PgConnection;

use super::Memory;
use crate::settings::list_length;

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
pub(crate) struct Readers(SharedRead<LookUp>);

impl Reader {
    /// Both parts only grow, so their sum moves whenever either does.
    pub fn version(&self) -> i64 {
        self.follows_version + self.epoch
    }
}

impl Readers {
    pub fn start(platform: Platform, memory: Arc<Memory>) -> Self {
        Self(SharedRead::new(platform, LookUp(memory)))
    }

    /// Finds a deleted user too. On return, memory has caught up on the edit log.
    pub async fn find(&self, id: &UserId) -> Result<Reader> {
        Ok(self.0.ask(id.clone()).await?.ok_or_else(|| fanfare_users::not_found(id))?)
    }
}

struct LookUp(Arc<Memory>);

impl SharedQuery for LookUp {
    type Question = UserId;
    type Answer = Option<Reader>;

    async fn answer(&self, db: &mut PgConnection, ids: &[UserId]) -> Result<Vec<Option<Reader>>> {
        let ids: Vec<_> = ids.iter().map(UserId::as_str).collect();
        let rows = sqlx::query_file!("src/read/readers.sql", &ids as _).fetch_all(&mut *db).await?;
        if let Some(row) = rows.first() {
            self.0.catch_up(db, row.edit_log_head).await?;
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
}
