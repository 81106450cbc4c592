//! Argon2id, off the async threads.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use fanfare_types::{Problem, limits, staff::MIN_PASSWORD_CHARS};
use tokio::sync::Semaphore;

use crate::{Error, Result};

const MAX_CHARS: usize = 1024;

/// Each hash takes 19 MB and a core, so a flood of sign-ins must queue.
static HASHERS: Semaphore = Semaphore::const_new(2);

/// Checks a password that someone has chosen, and hashes it.
pub(super) async fn hash_new(password: String) -> Result<String> {
    if password.chars().count() < MIN_PASSWORD_CHARS {
        let detail = format!("a password needs at least {MIN_PASSWORD_CHARS} characters");
        return Err(Problem::new(422, "password_too_short", detail).at("password").into());
    }
    limits::check_text("password", &password, MAX_CHARS)?;
    hash(password).await
}

/// Takes as long with no stored hash as with one, so that the time does not tell who has an account.
pub(super) async fn matches(password: String, stored: Option<String>) -> Result<bool> {
    if password.chars().nth(MAX_CHARS).is_some() {
        return Ok(false);
    }
    let Some(stored) = stored else { return hash(password).await.map(|_| false) };
    in_turn(move || {
        let stored = PasswordHash::new(&stored);
        stored.is_ok_and(|stored| Argon2::default().verify_password(password.as_bytes(), &stored).is_ok())
    })
    .await
}

async fn hash(password: String) -> Result<String> {
    let hashed = in_turn(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hashed.await?.map_err(|error| Error::internal(format!("cannot hash a password: {error}")))
}

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHERS.acquire().await;
    let work = move || {
        let _turn = turn;
        work()
    };
    Ok(tokio::task::spawn_blocking(work).await?)
}
