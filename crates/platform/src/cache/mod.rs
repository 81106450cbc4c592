//! Redis, which may be empty, evict any key, be away, or come back with old data.
//!
//! Every key carries a generation. When the replication id of a primary changes, Redis may have lost writes, so
//! the generation in Postgres moves on and all older keys are left to expire. Where Redis hides that id, every new
//! connection moves the generation on. A connection is handed out only after that check, and never reconnects.

mod connection;
mod node;
mod watch;

use std::{fmt::Display, sync::Arc};

use anyhow::anyhow;
use parking_lot::RwLock;
use sqlx::PgExecutor;

use self::connection::Connection;
use crate::{Error, Result};

/// Keys of one shard share a cluster slot, so a batch is one call per shard.
pub const SHARDS: u16 = 256;

#[derive(Clone)]
pub struct Cache(Arc<RwLock<Option<Link>>>);

/// A checked connection, and the generation of keys to use on it. Commands run on it as on any async connection.
#[derive(Clone)]
pub struct Link {
    connection: Connection,
    installation: Arc<str>,
    generation: i64,
}

pub fn shard_of(key: i64) -> u16 {
    key.rem_euclid(i64::from(SHARDS)) as u16
}

impl Cache {
    /// Fails at once while Redis is away. Its generation can be a quarter of a second behind another process's.
    pub fn link(&self) -> Result<Link> {
        self.0.read().clone().ok_or_else(|| Error::Unavailable(anyhow!("Redis is away")))
    }

    /// A link of the generation that Postgres has now: for a write that no reader may miss.
    pub async fn current_link(&self, db: impl PgExecutor<'_>) -> Result<Link> {
        let link = self.link()?;
        Ok(link.at_least(sqlx::query_scalar!("select cache_generation from installation").fetch_one(db).await?))
    }
}

impl Link {
    /// Takes over `installation.cache_generation` from a query that the caller had to make anyway.
    pub fn at_least(mut self, generation: i64) -> Self {
        self.generation = self.generation.max(generation);
        self
    }

    pub fn generation(&self) -> i64 {
        self.generation
    }

    /// Whoever writes a key must also give it an expiry.
    pub fn key(&self, shard: u16, name: impl Display) -> String {
        format!("ff:{}:{}:{{{shard}}}:{name}", self.installation, self.generation)
    }

    /// In a cluster, the keys of one pipeline, script or command must all be of one shard.
    pub fn is_cluster(&self) -> bool {
        matches!(self.connection, Connection::Cluster(_))
    }
}
