//! Sending statements, and what their failures mean.

use std::time::Duration;

use fanfare_platform::{Error, Result};
use futures::{StreamExt, TryStreamExt, stream};
use scylla::{
    client::session::Session,
    deserialize::row::DeserializeRow,
    errors::{DbError, NextPageError, RequestAttemptError, RequestError},
    serialize::row::SerializeRow,
    statement::prepared::PreparedStatement,
};

/// The timeout of what no caller of the API waits for.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);
/// How many requests one operation has under way at once.
const CONCURRENCY: usize = 64;

pub(super) trait Row: for<'frame, 'metadata> DeserializeRow<'frame, 'metadata> + Send + 'static {}
impl<T: for<'frame, 'metadata> DeserializeRow<'frame, 'metadata> + Send + 'static> Row for T {}

/// Runs requests side by side, and keeps their order. It stops at the first failure.
pub(super) async fn together<T>(requests: Vec<impl Future<Output = Result<T>>>) -> Result<Vec<T>> {
    stream::iter(requests).buffered(CONCURRENCY).try_collect().await
}

/// Fetched in pages of 5,000.
pub(super) async fn rows<R: Row>(
    session: &Session,
    statement: &PreparedStatement,
    values: impl SerializeRow,
) -> Result<Vec<R>> {
    let pages = session.execute_iter(statement.clone(), values).await.map_err(away)?;
    pages.rows_stream::<R>().map_err(anyhow::Error::from)?.try_collect().await.map_err(away)
}

/// Each write states its timestamp, so the driver may send any statement again.
pub(super) async fn prepare(session: &Session, text: String) -> anyhow::Result<PreparedStatement> {
    let mut statement = session.prepare(text).await?;
    statement.set_is_idempotent(true);
    Ok(statement)
}

/// The driver's errors repeat their causes in their text, so that alone is kept, unless a read was given up.
pub(super) fn away(error: impl Into<anyhow::Error>) -> Error {
    let error = error.into();
    let cause = match error.chain().find_map(|cause| cause.downcast_ref::<NextPageError>()) {
        Some(NextPageError::RequestFailure(RequestError::LastAttemptError(RequestAttemptError::DbError(
            failure @ DbError::ReadFailure { .. },
            _,
        )))) => anyhow::Error::new(failure.clone()),
        _ => anyhow::Error::msg(error.to_string()),
    };
    Error::Unavailable(cause.context("the follow graph"))
}

/// The nodes were reached, and gave the read up.
pub(super) fn is_read_failure(error: &Error) -> bool {
    matches!(error, Error::Unavailable(cause) if cause.is::<DbError>())
}
