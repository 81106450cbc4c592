//! Keeps a checked link in the cache for as long as there can be one.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use redis::TlsCertificates;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

use super::{
    Cache, Link,
    connection::{Address, Connection},
};
use crate::Result;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);

impl Cache {
    pub(crate) async fn watch(
        urls: &str,
        certificates: Option<TlsCertificates>,
        db: PgPool,
        installation: String,
        stop: &CancellationToken,
    ) -> anyhow::Result<Self> {
        let address = Address::new(urls, certificates).context("the settings for Redis are not valid")?;
        let cache = Self(Arc::default());
        let mut watcher = Watcher { address, db, installation: installation.into(), cache: cache.clone(), held: None };
        if let Err(error) = watcher.check().await {
            tracing::warn!(%error, "Redis is away: reads come from Postgres until it is back");
        }
        tokio::spawn(stop.clone().run_until_cancelled_owned(watcher.run()));
        Ok(cache)
    }
}

struct Watcher {
    address: Address,
    db: PgPool,
    installation: Arc<str>,
    cache: Cache,
    /// Kept from one check to the next for as long as it answers, also while Postgres does not.
    held: Option<Held>,
}

struct Held {
    connection: Connection,
    /// Whether the generation has been settled since it was opened.
    is_checked: bool,
}

impl Watcher {
    async fn run(mut self) {
        loop {
            tokio::time::sleep(CHECK_INTERVAL).await;
            let was_there = self.cache.link().is_ok();
            match self.check().await {
                Ok(()) if !was_there => tracing::info!("the cache is back in use"),
                Err(error) if was_there => tracing::warn!(%error, "the cache is out of use until it can be checked"),
                _ => {}
            }
        }
    }

    async fn check(&mut self) -> Result<()> {
        let link = self.checked_link().await;
        *self.cache.0.write() = link.as_ref().ok().cloned();
        link.map(drop)
    }

    async fn checked_link(&mut self) -> Result<Link> {
        let mut held = match self.held.take() {
            Some(held) => held,
            None => Held { connection: self.address.connect().await?, is_checked: false },
        };
        let told = held.connection.identity().await?;
        let held = self.held.insert(held);
        let identity = told.or_else(|| (!held.is_checked).then(|| format!("hidden {}", uuid::Uuid::new_v4())));
        let known =
            sqlx::query!("select cache_generation, cache_identity from installation").fetch_one(&self.db).await?;
        let mut generation = known.cache_generation;
        if let Some(identity) = identity.filter(|identity| *identity != known.cache_identity) {
            *self.cache.0.write() = None;
            generation = sqlx::query_scalar!(
                "update installation
                 set cache_generation = cache_generation + (cache_identity <> $1)::int, cache_identity = $1
                 returning cache_generation",
                identity,
            )
            .fetch_one(&self.db)
            .await?;
            if held.is_checked {
                tracing::warn!(generation, "Redis has changed its identity, or another process uses another Redis");
            }
        }
        held.is_checked = true;
        Ok(Link { connection: held.connection.clone(), installation: self.installation.clone(), generation })
    }
}
