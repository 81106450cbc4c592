//! A process's copy of what opens the API.

use std::{collections::HashMap, sync::Arc, time::Instant};

use anyhow::Context;
use fanfare_types::{
    Problem,
    keys::{ClientSettings, KeyLimits},
};
use sqlx::PgPool;

use super::{meter::Meter, parse_scopes};
use crate::{Actor, KeyHolder, Platform, Result, client_settings, secret::Hash, tokens::Signer};

pub(super) struct Known {
    /// It holds every change that committed before this.
    pub(super) asked_at: Instant,
    pub(super) keys: HashMap<Hash, KnownKey>,
    pub(super) signers: Vec<Signer>,
    pub(super) settings: ClientSettings,
}

pub(super) struct KnownKey {
    holder: Arc<KeyHolder>,
    limits: KeyLimits,
    meter: Arc<Meter>,
}

impl Known {
    /// The meters carry over from the `earlier` copy.
    pub(super) async fn load(pool: &PgPool, earlier: Option<&Self>) -> Result<Self> {
        let mut db = pool.acquire().await?;
        let asked_at = Instant::now();
        let rows = sqlx::query!(
            "select id, name, secret_hash, scopes, expires_at, requests_per_second from api_keys where revoked_at is null"
        );
        let mut keys = HashMap::new();
        for row in rows.fetch_all(&mut *db).await? {
            let secret_hash = Hash::try_from(&row.secret_hash[..]).context("a key's hash is damaged")?;
            let meter = earlier.and_then(|earlier| Some(earlier.keys.get(&secret_hash)?.meter.clone()));
            let meter = meter.filter(|meter| meter.per_second == row.requests_per_second);
            let key = KnownKey {
                holder: Arc::new(KeyHolder { id: Some(row.id), name: row.name, scopes: parse_scopes(&row.scopes) }),
                limits: KeyLimits { expires_at: row.expires_at, requests_per_second: row.requests_per_second },
                meter: meter.unwrap_or_else(|| Meter::new("key", row.id, row.requests_per_second)),
            };
            keys.insert(secret_hash, key);
        }
        let signers = Signer::load(&mut db, earlier.map(|earlier| &earlier.signers[..]).unwrap_or_default()).await?;
        Ok(Self { asked_at, keys, signers, settings: client_settings::load(&mut *db).await? })
    }
}

impl KnownKey {
    pub(super) fn admit(&self, platform: &Platform) -> Result<Actor, Problem> {
        if self.limits.has_expired(platform.now()) {
            return Err(Problem::new(401, "key_expired", "this API key has expired"));
        }
        self.meter.admit(platform)?;
        Ok(Actor::Key(self.holder.clone()))
    }
}
