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
    let text = match error {
        Error::Internal(cause) | Error::Unavailable(cause) => with_causes(cause),
        other => other.to_string(),
    };
    text.chars().filter(|letter| *letter != '\0').take(MAX_CHARS).collect()
}

/// The queue library keeps a job's error as `TaskError("\"…\"")`, in Rust's escapes, which are nearly JSON's.
pub(super) fn unquoted(stored: String) -> String {
    let unquote = |text: &str| serde_json::from_str::<String>(text).ok();
    let inner = stored.strip_prefix("TaskError(").and_then(|rest| rest.strip_suffix(')'));
    inner.and_then(unquote).as_deref().and_then(unquote).unwrap_or(stored)
}

/// Some errors already quote their cause.
fn with_causes(error: &anyhow::Error) -> String {
    let add = |text: String, cause: String| if text.contains(&cause) { text } else { format!("{text}: {cause}") };
    error.chain().map(ToString::to_string).reduce(add).unwrap_or_default()
}
