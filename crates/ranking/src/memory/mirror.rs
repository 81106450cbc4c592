//! Keeps this process's settings and catalogue as new as Postgres's.
//!
//! Every read asks for four counters, so whatever committed before it began shows in it, in any process.

use std::sync::Arc;

use chrono::NaiveDate;
use fanfare_platform::{
    Error, Platform, Result,
    shared_read::{SharedQuery, SharedRead},
};
use fanfare_types::{ProductId, ranking::Product};
use foldhash::HashMap;
use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use quick_cache::{Weighter, sync::Cache};
use sqlx::PgConnection;

use super::{
    catalogue::{Catalogue, Listing},
    settings::Settings,
};
use crate::rules::score::Carries;

const DESCRIPTION_BYTES: u64 = 96 << 20;
const NEIGHBOURS: i32 = 128;
const CACHED_CARRIES: usize = 2048;

pub struct Mirror {
    platform: Platform,
    checks: SharedRead<Check>,
    catalogue: Arc<RwLock<Catalogue>>,
    /// By key and revision, so that a load which races a change cannot leave the old name behind.
    descriptions: Cache<(u32, i64), Arc<Product>, ByBytes>,
}

/// The state at one moment. The catalogue is at least as new.
#[derive(Clone)]
pub struct Snapshot {
    /// The log's last position.
    pub position: i64,
    pub settings: Arc<Settings>,
    /// By board, day and version. It starts empty whenever the settings or any day's leaders change.
    pub carries: Arc<Cache<(i32, NaiveDate, i32), Arc<Carries>>>,
    leaders_revision: i64,
}

impl Mirror {
    pub fn new(platform: Platform) -> Self {
        let descriptions = Cache::with_weighter(200_000, DESCRIPTION_BYTES, ByBytes);
        let catalogue = Arc::<RwLock<Catalogue>>::default();
        let checks =
            SharedRead::new(platform.clone(), Check { latest: Mutex::default(), catalogue: catalogue.clone() });
        Self { platform, checks, catalogue, descriptions }
    }

    /// Takes a connection of its own: do not call it while a request's transaction is open.
    pub async fn current(&self) -> Result<Snapshot> {
        self.checks.ask(()).await
    }

    pub fn catalogue(&self) -> RwLockReadGuard<'_, Catalogue> {
        self.catalogue.read()
    }

    /// The products with these keys, in order.
    pub async fn describe(&self, keys: impl IntoIterator<Item = u32>) -> Result<Vec<Arc<Product>>> {
        let wanted: Vec<_> = {
            let catalogue = self.catalogue();
            keys.into_iter().map(|key| (key, catalogue.revision_of(key))).collect()
        };
        let cached: Vec<_> = wanted.iter().map(|wanted| self.descriptions.get(wanted)).collect();
        let missing = wanted.iter().zip(&cached).filter(|(_, cached)| cached.is_none());
        let loaded = self.load_descriptions(missing.map(|((key, _), _)| *key as i32).collect()).await?;
        let described = wanted.iter().zip(cached).map(|((key, _), cached)| cached.or_else(|| loaded.get(key).cloned()));
        described.collect::<Option<_>>().ok_or_else(|| Error::internal("a ranked product is not in the catalogue"))
    }

    async fn load_descriptions(&self, mut keys: Vec<i32>) -> Result<HashMap<u32, Arc<Product>>> {
        let mut loaded = HashMap::default();
        if keys.is_empty() {
            return Ok(loaded);
        }
        // A query costs far more than a row. While there is room, a product that is read alone brings its neighbours.
        if let [key] = keys[..]
            && self.descriptions.weight() < DESCRIPTION_BYTES / 2
        {
            let first = key - key % NEIGHBOURS;
            keys = (first..first + NEIGHBOURS).collect();
        }
        let rows = sqlx::query!(
            "select key, revision, id, name, brand, category, image_url, available from products where key = any($1)",
            &keys,
        );
        for row in rows.fetch_all(self.platform.db()).await? {
            let product = Arc::new(Product {
                id: ProductId::from_stored(row.id),
                name: row.name,
                brand: row.brand,
                category: row.category,
                image_url: row.image_url,
                available: row.available,
            });
            self.descriptions.insert((row.key as u32, row.revision), product.clone());
            loaded.insert(row.key as u32, product);
        }
        Ok(loaded)
    }
}

struct Check {
    latest: Mutex<Option<Snapshot>>,
    catalogue: Arc<RwLock<Catalogue>>,
}

impl SharedQuery for Check {
    type Question = ();
    type Answer = Snapshot;

    const MAX_BATCH_SIZE: usize = 4096;

    async fn answer(&self, db: &mut PgConnection, reads: &[()]) -> Result<Vec<Snapshot>> {
        let known = self.latest.lock().clone();
        let snapshot = self.catch_up(db, known.as_ref()).await?;
        *self.latest.lock() = Some(snapshot.clone());
        Ok(vec![snapshot; reads.len()])
    }
}

impl Check {
    async fn catch_up(&self, db: &mut PgConnection, known: Option<&Snapshot>) -> Result<Snapshot> {
        let heads = sqlx::query_file!("src/memory/heads.sql").fetch_one(&mut *db).await?;
        let unchanged = known.filter(|known| known.settings.revision == heads.settings);
        let settings = match unchanged {
            Some(known) => known.settings.clone(),
            None => {
                let mut transaction =
                    sqlx::Connection::begin_with(&mut *db, "begin isolation level repeatable read read only").await?;
                let settings = Settings::load(&mut transaction).await?;
                transaction.commit().await?;
                Arc::new(settings)
            }
        };
        // Settings that were read after the heads may name a product that is newer than those.
        let seen = self.catalogue.read().revision();
        if seen != heads.products || unchanged.is_none() {
            let listings = sqlx::query_as!(
                Listing,
                "select key, id, category, available, revision from products where revision > $1",
                seen,
            );
            let listings = listings.fetch_all(&mut *db).await?;
            self.catalogue.write().take_in(listings, heads.products);
        }
        let carries = match unchanged.filter(|known| known.leaders_revision == heads.leaders) {
            Some(known) => known.carries.clone(),
            None => Arc::new(Cache::new(CACHED_CARRIES)),
        };
        Ok(Snapshot { position: heads.log, settings, carries, leaders_revision: heads.leaders })
    }
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<(u32, i64), Arc<Product>> for ByBytes {
    fn weight(&self, _: &(u32, i64), product: &Arc<Product>) -> u64 {
        let texts = [&product.name, &product.brand, &product.category, &product.image_url];
        (250 + product.id.as_str().len() + texts.into_iter().flatten().map(String::len).sum::<usize>()) as u64
    }
}
