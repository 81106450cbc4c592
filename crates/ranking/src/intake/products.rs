//! The catalogue. Every change takes the next revision, by which other processes find it.

use std::{collections::BTreeMap, sync::Arc};

use fanfare_platform::{Proof, Result, audit::Entry, can, counter};
use fanfare_types::{
    ProductId, limits,
    ranking::{MAX_PRODUCT_NAME_CHARS, Product, ProductBatch, ProductUpdate, ProductsSaved},
};
use foldhash::HashMap;
use sqlx::PgConnection;

use crate::{
    Ranking,
    carry::stale,
    store::log::{self, Lock},
};

const MAX_FOUND: i64 = 20;

impl Ranking {
    /// Creates products, or changes the fields that are given. The batch is taken whole or not at all.
    pub async fn save_products(&self, proof: Proof<can::WriteProducts>, batch: ProductBatch) -> Result<ProductsSaved> {
        limits::check_batch("products", batch.products.len())?;
        for (index, product) in batch.products.iter().enumerate() {
            product.check().map_err(|problem| problem.within("products", index))?;
        }
        let products = merged(batch.products);
        let column = |field: fn(&ProductUpdate) -> &Option<String>| -> Vec<_> {
            products.iter().map(|product| field(product).as_deref()).collect()
        };
        let (names, brands) = (column(|it| &it.name), column(|it| &it.brand));
        let (categories, image_urls) = (column(|it| &it.category), column(|it| &it.image_url));
        let ids: Vec<_> = products.iter().map(|product| product.id.as_str()).collect();
        let available: Vec<_> = products.iter().map(|product| product.available).collect();

        let mut change = self.platform.begin(&proof).await?;
        let lock = log::lock(change.db()).await?;
        let revision = counter::advance(change.db(), "ranking_products", 1).await?;
        let changed = sqlx::query_file!(
            "src/intake/save_products.sql",
            &ids as _,
            &names as _,
            &brands as _,
            &categories as _,
            &image_urls as _,
            &available as _,
            revision,
        );
        let changed = changed.fetch_all(change.db()).await?;
        let moved: Vec<_> = changed.iter().filter(|it| !it.is_new && it.category != it.old_category).collect();
        let categories: Vec<_> =
            moved.iter().flat_map(|it| [&it.category, &it.old_category]).flatten().cloned().collect();
        let keys: Vec<_> = moved.iter().map(|product| product.key).collect();
        stale::mark_days_of_products(change.db(), &lock, &keys, &categories).await?;
        let saved = ProductsSaved { changed: changed.len() as u64 };
        change.commit(Entry::new("products.save", "").after(&saved), saved).await
    }

    /// The product with this id, and then some whose id, name or brand holds the text.
    pub async fn find_products(&self, _: Proof<can::ReadRankings>, text: &str) -> Result<Vec<Arc<Product>>> {
        let keys = self.search_products(text).await?;
        self.mirror.describe(keys).await
    }

    pub(crate) async fn search_products(&self, text: &str) -> Result<Vec<u32>> {
        limits::check_text("search", text, MAX_PRODUCT_NAME_CHARS)?;
        let keys = sqlx::query_file_scalar!("src/intake/search_products.sql", text.trim(), MAX_FOUND);
        let keys = keys.fetch_all(self.platform.db()).await?;
        // The catalogue must know every product that was found.
        self.mirror.current().await?;
        Ok(keys.into_iter().map(|key| key as u32).collect())
    }
}

/// The key of each id, in order. Those that have none get one.
pub async fn keys_for(db: &mut PgConnection, _: &Lock, ids: &[&str]) -> Result<Vec<u32>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let revision = counter::advance(db, "ranking_products", 1).await?;
    let rows = sqlx::query_file!("src/intake/product_keys.sql", ids as _, revision).fetch_all(db).await?;
    let keys: HashMap<_, _> = rows.iter().map(|row| (row.id.as_str(), row.key as u32)).collect();
    Ok(ids.iter().map(|id| keys[id]).collect())
}

/// One update per id, as if the batch's entries were applied in turn.
fn merged(updates: Vec<ProductUpdate>) -> Vec<ProductUpdate> {
    let mut by_id = BTreeMap::<ProductId, ProductUpdate>::new();
    for mut product in updates {
        if let Some(earlier) = by_id.remove(&product.id) {
            product.name = product.name.or(earlier.name);
            product.brand = product.brand.or(earlier.brand);
            product.category = product.category.or(earlier.category);
            product.image_url = product.image_url.or(earlier.image_url);
            product.available = product.available.or(earlier.available);
        }
        by_id.insert(product.id.clone(), product);
    }
    by_id.into_values().collect()
}
