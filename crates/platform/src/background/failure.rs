//! Failures of background work, as they are kept for staff to read.

use std::panic::AssertUnwindSafe;

use futures::FutureExt;

use crate::{Error, Result};

const MAX_CHARS: usize = 1000;

pub(super) async fn without_panic<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let outcome = AssertUnwindSafe(work).catch_unwind().await;
    outcome.unwrap_or_else(|_| Err(Error::internal("it panicked: the worker's log has the cause")))
}

/// An error may quote its input, which can be long, or hold the NUL that Postgres refuses.
pub(super) fn described(error: &Error) -> String {
    error.to_string().chars().filter(|letter| *letter != '\0').take(MAX_CHARS).collect()
}
