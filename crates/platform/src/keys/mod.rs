//! API keys: making, limiting and revoking them. [`ring`] recognises them in requests.

pub(crate) mod bucket;
mod known;
pub(crate) mod meter;
mod ring;

use fanfare_types::{
    Problem,
    access::Scope,
    keys::{ApiKey, Issued, KeyLimits, KeyStatus, MAX_NAME_CHARS, NewApiKey},
    limits,
};
use serde_json::json;
use sqlx::PgExecutor;

pub(crate) use self::ring::KeyRing;
pub use self::ring::{FixedKey, MIN_FIXED_KEY_CHARS};
use crate::{Change, Platform, Proof, Result, audit::Entry, can, new_secret, secret::hash};

const KEY_START: &str = "ff_";
/// Enough of a secret to tell it from the others.
pub(crate) const PREFIX_CHARS: usize = 9;

impl Platform {
    pub async fn create_key(&self, proof: Proof<can::ManageKeys>, mut new: NewApiKey) -> Result<Issued> {
        limits::check_required_text("name", &new.name, MAX_NAME_CHARS)?;
        if new.scopes.is_empty() {
            return Err(Problem::new(422, "required", "a key needs at least one scope").at("scopes").into());
        }
        new.limits.check(self.now())?;
        new.scopes.sort();
        new.scopes.dedup();
        let (name, secret) = (new.name.trim().to_owned(), format!("{KEY_START}{}", new_secret()));
        let mut change = self.begin(&proof).await?;
        let id = sqlx::query_scalar!(
            "insert into api_keys (name, prefix, secret_hash, scopes, expires_at, requests_per_second, created_at)
             values ($1, $2, $3, $4, $5, $6, $7) returning id",
            name,
            &secret[..PREFIX_CHARS],
            &hash(&secret)[..],
            &new.scopes.iter().map(Scope::to_string).collect::<Vec<_>>(),
            new.limits.expires_at,
            new.limits.requests_per_second,
            change.now(),
        );
        let id = id.fetch_one(change.db()).await?;
        self.commit_access(change, Entry::new("key.create", id).after(&new)).await?;
        Ok(Issued { id, name, secret })
    }

    /// `revision` is the one that the caller saw. An expired key works again with a later expiry.
    pub async fn limit_key(
        &self,
        proof: Proof<can::ManageKeys>,
        id: i64,
        revision: i64,
        limits: KeyLimits,
    ) -> Result<()> {
        limits.check(self.now())?;
        let mut change = self.begin(&proof).await?;
        let before = self.lock_key(&mut change, id).await?;
        if before.revision != revision {
            return Err(Problem::conflict("edit_conflict", "somebody else has changed this key meanwhile").into());
        }
        sqlx::query!(
            "update api_keys set expires_at = $2, requests_per_second = $3, revision = revision + 1 where id = $1",
            id,
            limits.expires_at,
            limits.requests_per_second,
        )
        .execute(change.db())
        .await?;
        self.commit_access(change, Entry::new("key.limit", id).before(before.limits).after(limits)).await
    }

    pub async fn revoke_key(&self, proof: Proof<can::ManageKeys>, id: i64) -> Result<()> {
        let mut change = self.begin(&proof).await?;
        let before = self.lock_key(&mut change, id).await?;
        sqlx::query!("update api_keys set revoked_at = $2 where id = $1", id, change.now())
            .execute(change.db())
            .await?;
        let [before, after] = [before.status, KeyStatus::Revoked].map(|status| json!({"status": status}));
        self.commit_access(change, Entry::new("key.revoke", id).before(before).after(after)).await
    }

    /// The newest first, and the revoked last.
    pub async fn keys(&self, _: Proof<can::ManageKeys>) -> Result<Vec<ApiKey>> {
        self.find_keys(self.db(), None).await
    }

    pub async fn key(&self, _: Proof<can::ManageKeys>, id: i64) -> Result<ApiKey> {
        Ok(self.find_keys(self.db(), Some(id)).await?.pop().ok_or_else(no_such_key)?)
    }

    async fn lock_key(&self, change: &mut Change, id: i64) -> Result<ApiKey> {
        let locked = sqlx::query!("select id from api_keys where id = $1 and revoked_at is null for update", id);
        locked.fetch_optional(change.db()).await?.ok_or_else(no_such_key)?;
        Ok(self.find_keys(change.db(), Some(id)).await?.pop().ok_or_else(no_such_key)?)
    }

    async fn find_keys(&self, db: impl PgExecutor<'_>, id: Option<i64>) -> Result<Vec<ApiKey>> {
        let rows = sqlx::query!(
            "select id, name, prefix, scopes, expires_at, requests_per_second, revision, created_at, revoked_at,
                    (select last_used_at from credential_uses used where kind = 'key' and used.id = api_keys.id)
             from api_keys where $1::bigint is null or id = $1
             order by revoked_at is not null, id desc",
            id,
        );
        let keys = rows.fetch_all(db).await?.into_iter().map(|row| {
            let limits = KeyLimits { expires_at: row.expires_at, requests_per_second: row.requests_per_second };
            let status = match row.revoked_at {
                Some(_) => KeyStatus::Revoked,
                None if limits.has_expired(self.now()) => KeyStatus::Expired,
                None => KeyStatus::Active,
            };
            ApiKey {
                id: row.id,
                name: row.name,
                prefix: row.prefix,
                scopes: parse_scopes(&row.scopes),
                limits,
                revision: row.revision,
                status,
                created_at: row.created_at,
                last_used_at: row.last_used_at,
            }
        });
        Ok(keys.collect())
    }
}

fn no_such_key() -> Problem {
    Problem::not_found("key_not_found", "there is no such key, or it was revoked")
}

fn parse_scopes(names: &[String]) -> Vec<Scope> {
    names.iter().filter_map(|name| name.parse().ok()).collect()
}
