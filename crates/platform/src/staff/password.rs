//! Argon2id, off the async threads.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::Semaphore;

use crate::{Error, Result};

/// Each hash takes 19 MB and a core, so a flood of sign-ins must queue.
static HASHERS: Semaphore = Semaphore::const_new(2);

pub(super) async fn hash(password: String) -> Result<String> {
    let hashed = in_turn(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hashed.await?.map_err(|error| Error::internal(format!("cannot hash a password: {error}")))
}

pub(super) async fn matches(password: String, stored: String) -> Result<bool> {
    in_turn(move || {
        let stored = PasswordHash::new(&stored);
        stored.is_ok_and(|stored| Argon2::default().verify_password(password.as_bytes(), &stored).is_ok())
    })
    .await
}

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHERS.acquire().await;
    let work = move || {
        let _turn = turn;
        work()
    };
    Ok(tokio::task::spawn_blocking(work).await?)
}
