//! API keys. A process remembers a key for under a second, so a revocation needs no message to reach it.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::ensure;
use chrono::{DateTime, Utc};
use fanfare_types::{
    Problem,
    access::Scope,
    keys::{ApiKey, CreatedApiKey, NewApiKey},
    limits,
};

use crate::{
    Actor, KeyHolder, Platform, Proof, Result,
    audit::Entry,
    can, new_secret,
    secret::{Hash, hash},
};

pub const MIN_FIXED_KEY_CHARS: usize = 32;

const TRUSTED_FOR: Duration = Duration::from_millis(800);
const PREFIX_CHARS: usize = 9;

/// A key with every scope that comes from the configuration and is never stored.
#[derive(Clone)]
pub struct FixedKey {
    pub name: String,
    pub secret: String,
}

impl Platform {
    pub async fn authenticate_key(&self, secret: &str) -> Result<Actor> {
        let (ring, secret_hash) = (&self.shared.keys, hash(secret));
        if let Some(holder) = ring.get(&secret_hash) {
            return Ok(Actor::Key(holder));
        }
        let asked_at = Instant::now();
        let key = sqlx::query!(
            "select id, name, scopes from api_keys where secret_hash = $1 and revoked_at is null",
            &secret_hash[..],
        )
        .fetch_optional(self.db())
        .await?
        .ok_or_else(|| Problem::unauthenticated("this API key is unknown or revoked"))?;
        let holder = Arc::new(KeyHolder { id: Some(key.id), name: key.name, scopes: parse_scopes(&key.scopes) });
        ring.recent.insert(secret_hash, (holder.clone(), asked_at));
        Ok(Actor::Key(holder))
    }

    pub async fn create_key(&self, proof: Proof<can::ManageKeys>, mut new: NewApiKey) -> Result<CreatedApiKey> {
        limits::check_required_text("name", &new.name, 100)?;
        if new.scopes.is_empty() {
            return Err(Problem::new(422, "required", "a key needs at least one scope").at("scopes").into());
        }
        new.scopes.sort();
        new.scopes.dedup();
        let secret = format!("ff_{}", new_secret());
        let mut change = self.begin(&proof).await?;
        let key: ApiKey = sqlx::query_as!(
            KeyRow,
            "insert into api_keys (name, prefix, secret_hash, scopes, created_at) values ($1, $2, $3, $4, $5)
             returning id, name, prefix, scopes, created_at, revoked_at",
            new.name.trim(),
            &secret[..PREFIX_CHARS],
            &hash(&secret)[..],
            &new.scopes.iter().map(Scope::to_string).collect::<Vec<_>>(),
            change.now(),
        )
        .fetch_one(change.db())
        .await?
        .into();
        let key = change.commit(Entry::new("key.create", key.id).after(&key), key).await?;
        Ok(CreatedApiKey { key, secret })
    }

    pub async fn revoke_key(&self, proof: Proof<can::ManageKeys>, id: i64) -> Result<()> {
        let mut change = self.begin(&proof).await?;
        let key: ApiKey = sqlx::query_as!(
            KeyRow,
            "update api_keys set revoked_at = coalesce(revoked_at, $2) where id = $1
             returning id, name, prefix, scopes, created_at, revoked_at",
            id,
            change.now(),
        )
        .fetch_optional(change.db())
        .await?
        .ok_or_else(|| Problem::not_found("key_not_found", "there is no such key"))?
        .into();
        change.commit(Entry::new("key.revoke", id).after(key), ()).await?;
        self.shared.keys.recent.clear();
        Ok(())
    }

    /// Keys in use first, then the newest.
    pub async fn keys(&self, _: Proof<can::ManageKeys>) -> Result<Vec<ApiKey>> {
        let rows = sqlx::query_as!(
            KeyRow,
            "select id, name, prefix, scopes, created_at, revoked_at from api_keys
             order by revoked_at is not null, id desc",
        );
        Ok(rows.fetch_all(self.db()).await?.into_iter().map(ApiKey::from).collect())
    }
}

pub(crate) struct KeyRing {
    fixed: HashMap<Hash, Arc<KeyHolder>>,
    recent: quick_cache::sync::Cache<Hash, (Arc<KeyHolder>, Instant)>,
}

impl KeyRing {
    pub(crate) fn new(keys: Vec<FixedKey>) -> anyhow::Result<Self> {
        let mut fixed = HashMap::new();
        for FixedKey { name, secret } in keys {
            let is_long_enough = secret.chars().count() >= MIN_FIXED_KEY_CHARS;
            ensure!(is_long_enough, "{name} needs at least {MIN_FIXED_KEY_CHARS} characters");
            fixed.insert(hash(secret), Arc::new(KeyHolder { id: None, name, scopes: Scope::ALL.to_vec() }));
        }
        Ok(Self { fixed, recent: quick_cache::sync::Cache::new(1024) })
    }

    fn get(&self, secret_hash: &Hash) -> Option<Arc<KeyHolder>> {
        self.fixed.get(secret_hash).cloned().or_else(|| {
            let (holder, asked_at) = self.recent.get(secret_hash)?;
            (asked_at.elapsed() < TRUSTED_FOR).then_some(holder)
        })
    }
}

struct KeyRow {
    id: i64,
    name: String,
    prefix: String,
    scopes: Vec<String>,
    created_at: DateTime<Utc>,
    revoked_at: Option<DateTime<Utc>>,
}

impl From<KeyRow> for ApiKey {
    fn from(KeyRow { id, name, prefix, scopes, created_at, revoked_at }: KeyRow) -> Self {
        Self { id, name, prefix, scopes: parse_scopes(&scopes), created_at, revoked_at }
    }
}

fn parse_scopes(names: &[String]) -> Vec<Scope> {
    names.iter().filter_map(|name| name.parse().ok()).collect()
}
