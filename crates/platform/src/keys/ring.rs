//! Recognises keys, user tokens and origins, from memory.
//!
//! A process holds all that are valid, and trusts that copy for under a second, so a revocation needs no message to
//! reach it. Under traffic the copy is renewed ahead of time, and no request waits for it.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::{anyhow, ensure};
use fanfare_types::{Problem, access::Scope};
use parking_lot::RwLock;

use super::{KEY_START, bucket::Bucket, known::Known};
use crate::{
    Actor, Change, Error, KeyHolder, Platform, Result,
    audit::Entry,
    secret::{Hash, hash},
    tokens::Tokens,
};

pub const MIN_FIXED_KEY_CHARS: usize = 32;

const TRUSTED_FOR: Duration = Duration::from_millis(800);
const RENEWED_AFTER: Duration = Duration::from_millis(400);
/// An unknown key may have just been made in another process. No stream of wrong ones renews the copy more often.
const SECOND_LOOKS_PER_SECOND: i32 = 10;

/// A key with every scope that comes from the configuration and is never stored.
#[derive(Clone)]
pub struct FixedKey {
    pub name: String,
    pub secret: String,
}

pub(crate) struct KeyRing {
    fixed: HashMap<Hash, Arc<KeyHolder>>,
    known: RwLock<Option<Arc<Known>>>,
    /// Held while renewing. It keeps the time of the last failure.
    renewal: tokio::sync::Mutex<Option<Instant>>,
    is_renewing_ahead: AtomicBool,
    second_looks: Bucket,
    tokens: Tokens,
}

impl KeyRing {
    pub(crate) fn new(keys: Vec<FixedKey>) -> anyhow::Result<Self> {
        let mut fixed = HashMap::new();
        for FixedKey { name, secret } in keys {
            let is_long_enough = secret.chars().count() >= MIN_FIXED_KEY_CHARS;
            ensure!(is_long_enough, "{name} needs at least {MIN_FIXED_KEY_CHARS} characters");
            fixed.insert(hash(secret), Arc::new(KeyHolder { id: None, name, scopes: Scope::ALL.to_vec() }));
        }
        Ok(Self {
            fixed,
            known: RwLock::default(),
            renewal: tokio::sync::Mutex::default(),
            is_renewing_ahead: AtomicBool::default(),
            second_looks: Bucket::default(),
            tokens: Tokens::new(),
        })
    }

    fn latest(&self) -> Option<Arc<Known>> {
        self.known.read().clone()
    }
}

impl Platform {
    /// Who holds this key or user token. The request counts against their rate limit.
    pub async fn authenticate(&self, bearer: &str) -> Result<Actor> {
        let (ring, bearer_hash) = (&self.shared.keys, hash(bearer));
        if let Some(holder) = ring.fixed.get(&bearer_hash) {
            return Ok(Actor::Key(holder.clone()));
        }
        let is_token = !bearer.starts_with(KEY_START) && bearer.contains('.');
        let recognise = |known: &Known| match is_token {
            true => ring.tokens.admit(self, &known.signers, known.settings.user_requests_per_second, bearer),
            false => known.keys.get(&bearer_hash).map(|key| key.admit(self)).transpose(),
        };
        let arrived_at = Instant::now();
        let mut actor = recognise(&*self.trusted().await?)?;
        if actor.is_none() && ring.second_looks.take(SECOND_LOOKS_PER_SECOND, "strangers").is_ok() {
            actor = recognise(&*self.known_as_of(arrived_at, Duration::ZERO).await?)?;
        }
        let unknown = match is_token {
            true => "this token's signature matches no signing secret",
            false => "this API key is unknown or revoked",
        };
        Ok(actor.ok_or_else(|| Problem::unauthenticated(unknown))?)
    }

    /// While Postgres is away the last known list holds, so that a page can read the error.
    pub async fn allows_origin(&self, origin: &[u8]) -> bool {
        let known = self.trusted().await.ok().or_else(|| self.shared.keys.latest());
        known.is_some_and(|known| known.settings.origins.iter().any(|allowed| allowed.as_bytes() == origin))
    }

    /// Commits a change to what the ring holds. In this process, it holds on return.
    pub(crate) async fn commit_access(&self, change: Change, entry: Entry) -> Result<()> {
        change.commit(entry, ()).await?;
        // If this fails, the change holds within a second, as it does in every other process.
        _ = self.known_as_of(Instant::now(), Duration::ZERO).await;
        Ok(())
    }

    async fn trusted(&self) -> Result<Arc<Known>> {
        let (ring, now) = (&self.shared.keys, Instant::now());
        let Some(known) = ring.latest().filter(|known| now <= known.asked_at + TRUSTED_FOR) else {
            return self.known_as_of(now, TRUSTED_FOR).await;
        };
        if now > known.asked_at + RENEWED_AFTER && !ring.is_renewing_ahead.swap(true, Relaxed) {
            let platform = self.clone();
            tokio::spawn(async move {
                _ = platform.known_as_of(now, RENEWED_AFTER).await;
                platform.shared.keys.is_renewing_ahead.store(false, Relaxed);
            });
        }
        Ok(known)
    }

    /// A copy that was at most `max_age` old at `time`. Concurrent callers share one renewal, or its failure.
    async fn known_as_of(&self, time: Instant, max_age: Duration) -> Result<Arc<Known>> {
        let ring = &self.shared.keys;
        let mut failed_at = ring.renewal.lock().await;
        let earlier = ring.latest();
        if let Some(known) = earlier.as_ref().filter(|known| time <= known.asked_at + max_age) {
            return Ok(known.clone());
        }
        if failed_at.is_some_and(|failed_at| time <= failed_at) {
            return Err(Error::Unavailable(anyhow!("the keys cannot be read")));
        }
        // Boxed, so that this rare path does not add to the size of every request's future.
        let loaded = Box::pin(Known::load(self.db(), earlier.as_deref())).await;
        let known = Arc::new(loaded.inspect_err(|_| *failed_at = Some(Instant::now()))?);
        *ring.known.write() = Some(known.clone());
        Ok(known)
    }
}
