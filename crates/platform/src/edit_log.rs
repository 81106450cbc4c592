//! The ordered log of hides and edits, by which every process keeps its memory true.
//!
//! A read fetches the log's head, `select value from counters where name = 'edit_log'`, in its own first query. If
//! the head has moved, the process drops what [`since`] names before it trusts anything that it has cached.

use sqlx::{PgConnection, PgExecutor};

use crate::{Result, counter};

/// Past this, dropping everything is quicker than reading on.
const MAX_ENTRIES_TO_CATCH_UP: i64 = 10_000;

/// The rows of one kind that a commit changed.
#[derive(Debug)]
pub struct Edit {
    pub subject: String,
    pub keys: Vec<i64>,
}

/// Locks the log until the transaction ends: call it last.
pub async fn record(db: &mut PgConnection, subject: &str, keys: &[i64]) -> Result<()> {
    if !keys.is_empty() {
        let position = counter::advance(db, "edit_log", 1).await?;
        sqlx::query!("insert into edit_log (position, subject, keys) values ($1, $2, $3)", position, subject, keys)
            .execute(db)
            .await?;
    }
    Ok(())
}

/// The edits after `seen`, up to `head`. None if they cannot all be had, and so nothing cached can be trusted.
pub async fn since(db: impl PgExecutor<'_>, seen: i64, head: i64) -> Result<Option<Vec<Edit>>> {
    if head - seen > MAX_ENTRIES_TO_CATCH_UP {
        return Ok(None);
    }
    let edits =
        sqlx::query_as!(Edit, "select subject, keys from edit_log where position > $1 and position <= $2", seen, head)
            .fetch_all(db)
            .await?;
    Ok((edits.len() as i64 == head - seen).then_some(edits))
}
