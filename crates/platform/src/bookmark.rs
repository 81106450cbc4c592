//! Bookmarks in an outside log, such as a Kafka partition.
//!
//! A bookmark moves in the commit of an ordinary operation, and only from where its mover last saw it. So an entry of
//! the log takes effect once, whatever crashes, and a reader that was overtaken while it stalled changes nothing.

use serde_json::Value;
use sqlx::{PgConnection, PgExecutor};

use crate::{Error, Platform, Result};

#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    pub from: Value,
    pub to: Value,
}

tokio::task_local! {
    static PENDING: Move;
}

impl Move {
    /// Moves the bookmark if, and only if, the operation commits its [`crate::Change`].
    pub async fn along_with<T>(self, operation: impl Future<Output = T>) -> T {
        PENDING.scope(self, operation).await
    }

    pub async fn alone(&self, platform: &Platform) -> Result<()> {
        self.write(platform.db()).await
    }

    async fn write(&self, db: impl PgExecutor<'_>) -> Result<()> {
        let moved = sqlx::query!(
            "insert into bookmarks (name, place) values ($1, $3)
             on conflict (name) do update set place = $3 where bookmarks.place = $2",
            self.name,
            self.from,
            self.to,
        );
        match moved.execute(db).await?.rows_affected() {
            0 => Err(Error::Unavailable(anyhow::anyhow!("another process has moved on in {}", self.name))),
            _ => Ok(()),
        }
    }
}

impl Platform {
    pub async fn bookmark(&self, name: &str) -> Result<Option<Value>> {
        Ok(sqlx::query_scalar!("select place from bookmarks where name = $1", name).fetch_optional(self.db()).await?)
    }
}

/// Comes first in a transaction, so that a rival waits for the row before it has done anything.
pub(crate) async fn move_if_pending(db: &mut PgConnection) -> Result<()> {
    match PENDING.try_with(Move::clone) {
        Ok(pending) => pending.write(db).await,
        Err(_) => Ok(()),
    }
}
