//! The secrets that sign user tokens. Several are valid at once, so that one can be replaced without a gap.

use fanfare_types::{
    Problem,
    keys::{Issued, MAX_NAME_CHARS, SigningSecret},
    limits,
};
use serde_json::json;

use crate::{Platform, Proof, Result, audit::Entry, can, client_settings, keys::PREFIX_CHARS, new_secret};

/// A wrong token is tried against each.
const MAX_VALID_SECRETS: i64 = 5;

impl Platform {
    pub async fn create_signing_secret(&self, proof: Proof<can::ManageKeys>, name: &str) -> Result<Issued> {
        limits::check_required_text("name", name, MAX_NAME_CHARS)?;
        let (name, secret) = (name.trim().to_owned(), format!("ffs_{}", new_secret()));
        let mut change = self.begin(&proof).await?;
        client_settings::lock(change.db()).await?;
        let id = sqlx::query_scalar!(
            "insert into signing_secrets (name, prefix, secret, created_at)
             select $1, $2, $3, $4 where (select count(secret) from signing_secrets) < $5
             returning id",
            name,
            &secret[..PREFIX_CHARS],
            secret,
            change.now(),
            MAX_VALID_SECRETS,
        );
        let id = id.fetch_optional(change.db()).await?.ok_or_else(|| {
            Problem::conflict("too_many_secrets", format!("{MAX_VALID_SECRETS} secrets can be valid at once"))
        })?;
        self.commit_access(change, Entry::new("signing_secret.create", id).after(json!({"name": name}))).await?;
        Ok(Issued { id, name, secret })
    }

    /// Every token that it signed is refused within a second.
    pub async fn revoke_signing_secret(&self, proof: Proof<can::ManageKeys>, id: i64) -> Result<()> {
        let mut change = self.begin(&proof).await?;
        let name = sqlx::query_scalar!(
            "update signing_secrets set secret = null, revoked_at = $2 where id = $1 and revoked_at is null returning name",
            id,
            change.now(),
        );
        let unknown = || Problem::not_found("secret_not_found", "there is no such secret, or it was revoked");
        let name = name.fetch_optional(change.db()).await?.ok_or_else(unknown)?;
        self.commit_access(change, Entry::new("signing_secret.revoke", id).before(json!({"name": name}))).await
    }

    /// The newest first, and the revoked last.
    pub async fn signing_secrets(&self, _: Proof<can::ManageKeys>) -> Result<Vec<SigningSecret>> {
        let secrets = sqlx::query_as!(
            SigningSecret,
            r#"select id, name, prefix, created_at, revoked_at is not null as "is_revoked!",
                      (select last_used_at from credential_uses used where kind = 'signing_secret' and used.id = own.id)
               from signing_secrets own order by revoked_at is not null, id desc"#,
        );
        Ok(secrets.fetch_all(self.db()).await?)
    }
}
