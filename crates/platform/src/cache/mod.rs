//! Redis, which may be empty, evict any key, be away, or come back with old data.
//!
//! Every key carries a generation. When the replication id of a primary changes, Redis may have lost writes, so
//! the generation in Postgres moves on and all older keys are left to expire. A connection is handed out only
//! after that check, and is never silently reconnected to a single node.

mod connection;

use std::{
    fmt::Display,
    sync::{Arc, Weak},
    time::Duration,
};

use anyhow::{Context, anyhow};
use parking_lot::RwLock;
use redis::{ConnectionInfo, IntoConnectionInfo};
use sqlx::{PgExecutor, PgPool};

use self::connection::Connection;
use crate::{Error, Result};

/// Keys of one shard share a cluster slot, so a batch is one call per shard.
pub const SHARDS: u16 = 256;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Cache(Arc<Watched>);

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
        self.0.link.read().clone().ok_or_else(|| Error::Unavailable(anyhow!("Redis is away")))
    }

    /// A link of the generation that Postgres has now: for a write that no reader may miss.
    pub async fn current_link(&self, db: impl PgExecutor<'_>) -> Result<Link> {
        let link = self.link()?;
        Ok(link.at_least(sqlx::query_scalar!("select cache_generation from installation").fetch_one(db).await?))
    }

    pub(crate) async fn connect(urls: &str, db: PgPool, installation: String) -> anyhow::Result<Self> {
        let nodes = urls.split(',').map(|url| url.trim().into_connection_info()).collect::<Result<_, _>>();
        let nodes = nodes.context("the Redis URL is not valid")?;
        let watched = Arc::new(Watched { nodes, db, installation: installation.into(), link: RwLock::new(None) });
        let mut checked = None;
        if let Err(error) = watched.check(&mut checked).await {
            tracing::warn!(%error, "Redis is away: reads come from Postgres until it is back");
        }
        tokio::spawn(watch(Arc::downgrade(&watched), checked));
        Ok(Self(watched))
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

struct Watched {
    nodes: Vec<ConnectionInfo>,
    db: PgPool,
    installation: Arc<str>,
    link: RwLock<Option<Link>>,
}

impl Watched {
    /// `checked` keeps the connection from one check to the next, for as long as it answers.
    async fn check(&self, checked: &mut Option<Connection>) -> Result<()> {
        let link = self.checked_link(checked).await;
        *self.link.write() = link.as_ref().ok().cloned();
        link.map(drop)
    }

    async fn checked_link(&self, checked: &mut Option<Connection>) -> Result<Link> {
        let mut connection = match checked.take() {
            Some(connection) => connection,
            None => Connection::open(&self.nodes).await?,
        };
        let identity = connection.identity().await?;
        *checked = Some(connection.clone());
        let known =
            sqlx::query!("select cache_generation, cache_identity from installation").fetch_one(&self.db).await?;
        let mut generation = known.cache_generation;
        if known.cache_identity != identity {
            *self.link.write() = None;
            generation = sqlx::query_scalar!(
                "update installation
                 set cache_generation = cache_generation + (cache_identity <> $1)::int, cache_identity = $1
                 returning cache_generation",
                identity,
            )
            .fetch_one(&self.db)
            .await?;
        }
        Ok(Link { connection, installation: self.installation.clone(), generation })
    }
}

async fn watch(watched: Weak<Watched>, mut checked: Option<Connection>) {
    loop {
        tokio::time::sleep(CHECK_INTERVAL).await;
        let Some(watched) = watched.upgrade() else { return };
        let was_there = watched.link.read().is_some();
        match watched.check(&mut checked).await {
            Ok(()) if !was_there => tracing::info!("the cache is back in use"),
            Err(error) if was_there => tracing::warn!(%error, "the cache is out of use until it can be checked"),
            _ => {}
        }
    }
}
