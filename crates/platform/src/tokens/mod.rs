//! User tokens: JWTs that the customer's back end signs, each of which opens one user's feed and mailbox.

mod secrets;

use std::{convert::Infallible, sync::Arc};

use anyhow::Context;
use fanfare_types::{Problem, UserId};
use jsonwebtoken::{Algorithm, DecodingKey, Validation, errors::ErrorKind};
use serde::Deserialize;
use sqlx::PgConnection;

use crate::{
    Actor, Platform, Result,
    keys::{bucket::Bucket, meter::Meter},
};

const MAX_TOKEN_BYTES: usize = 4096;
const MAX_LIFETIME_SECONDS: f64 = 3600.0;
/// How far the signer's clock may run ahead of ours.
const CLOCK_SKEW_SECONDS: f64 = 60.0;
/// Forgetting a user's bucket gives them at most one more second's worth of requests.
const REMEMBERED_USERS: usize = 100_000;

pub(crate) struct Tokens {
    validation: Validation,
    buckets: quick_cache::sync::Cache<UserId, Arc<Bucket>>,
}

/// A signing secret that is not revoked.
pub(crate) struct Signer {
    key: DecodingKey,
    meter: Arc<Meter>,
}

/// Times are in Unix seconds, which may have a fraction.
#[derive(Deserialize)]
struct Claims {
    sub: UserId,
    exp: f64,
    nbf: Option<f64>,
    iat: Option<f64>,
}

impl Tokens {
    pub(crate) fn new() -> Self {
        // The library checks the algorithm and the signature. The times are checked here, on Fanfare's clock.
        let mut validation = Validation::new(Algorithm::HS256);
        validation.required_spec_claims.clear();
        (validation.validate_exp, validation.validate_aud) = (false, false);
        Self { validation, buckets: quick_cache::sync::Cache::new(REMEMBERED_USERS) }
    }

    /// None if none of `signers` signed it.
    pub(crate) fn admit(
        &self,
        platform: &Platform,
        signers: &[Signer],
        per_second: i32,
        token: &str,
    ) -> Result<Option<Actor>, Problem> {
        if token.len() > MAX_TOKEN_BYTES {
            return Err(Problem::unauthenticated(format!("a token holds at most {MAX_TOKEN_BYTES} bytes")));
        }
        for signer in signers {
            let claims = match jsonwebtoken::decode::<Claims>(token, &signer.key, &self.validation) {
                Ok(decoded) => decoded.claims,
                Err(error) if matches!(error.kind(), ErrorKind::InvalidSignature) => continue,
                Err(error) => {
                    let detail = format!("a token is a JWT with `sub` and `exp`, signed with HS256 ({error})");
                    return Err(Problem::unauthenticated(detail));
                }
            };
            claims.check_times(platform.now().timestamp_micros() as f64 / 1e6)?;
            let Ok(bucket) = self.buckets.get_or_insert_with(&claims.sub, || Ok::<_, Infallible>(Arc::default()));
            bucket.take(per_second, "one user")?;
            signer.meter.admit(platform)?;
            return Ok(Some(Actor::User(Arc::new(claims.sub))));
        }
        Ok(None)
    }
}

impl Claims {
    fn check_times(&self, now: f64) -> Result<(), Problem> {
        if self.exp <= now {
            return Err(Problem::new(401, "token_expired", "this token has expired: get a new one"));
        }
        let signers_now = now + CLOCK_SKEW_SECONDS;
        // A signer that reads its clock once for each claim can be a second over.
        let signed_at = self.iat.map_or(signers_now, |iat| signers_now.min(iat + 1.0));
        if self.exp - signed_at > MAX_LIFETIME_SECONDS {
            let detail = format!("a token lasts at most {MAX_LIFETIME_SECONDS} seconds, and `exp` is in Unix seconds");
            return Err(Problem::unauthenticated(detail));
        }
        if self.nbf.is_some_and(|start| start > signers_now) {
            return Err(Problem::unauthenticated("this token is not valid yet"));
        }
        Ok(())
    }
}

impl Signer {
    /// The newest first, since it signs most. The meters carry over from the `earlier` ones.
    pub(crate) async fn load(db: &mut PgConnection, earlier: &[Self]) -> Result<Vec<Self>> {
        let rows = sqlx::query!(
            r#"select id, secret as "secret!" from signing_secrets where secret is not null order by id desc"#
        );
        let mut signers = Vec::new();
        for row in rows.fetch_all(db).await? {
            let meter = earlier.iter().map(|signer| &signer.meter).find(|meter| meter.id == row.id).cloned();
            signers.push(Self {
                key: DecodingKey::from_secret(row.secret.as_bytes()).context("a signing secret is damaged")?,
                meter: meter.unwrap_or_else(|| Meter::new("signing_secret", row.id, None)),
            });
        }
        Ok(signers)
    }
}
