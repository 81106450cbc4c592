use fanfare_types::Problem;

use crate::idempotency::StoredAnswer;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation stopped early.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is at fault, and nothing changed.
    #[error(transparent)]
    Refused(#[from] Problem),
    /// The work was done before under the same idempotency key. The transport sends this answer.
    #[error("this request was answered before")]
    Replayed(StoredAnswer),
    /// A store is away or busy. The same request can succeed later.
    #[error("a store is unavailable: {0:#}")]
    Unavailable(anyhow::Error),
    #[error("{0:#}")]
    Internal(#[from] anyhow::Error),
}

impl Error {
    pub fn internal(message: impl Into<String>) -> Self {
        Self::Internal(anyhow::Error::msg(message.into()))
    }

    /// The problem's code, if the request was refused.
    pub fn code(&self) -> Option<&str> {
        match self {
            Self::Refused(problem) => Some(&problem.code),
            _ => None,
        }
    }

    /// Whether Postgres gave this transaction up so that another could go on.
    pub(crate) fn is_deadlock(&self) -> bool {
        let Self::Unavailable(cause) = self else { return false };
        let code = cause.downcast_ref::<sqlx::Error>().and_then(|error| error.as_database_error()?.code());
        code.is_some_and(|code| code.starts_with("40"))
    }
}

/// What the caller is told. The cause of a fault goes to the log alone.
impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(problem) => problem,
            Error::Replayed(_) => Self::conflict("already_done", "this request was answered before"),
            Error::Unavailable(_) => {
                tracing::warn!(%error, "request failed");
                Self::new(503, "unavailable", "a store is unavailable: try again shortly").with("retry_after", 1)
            }
            Error::Internal(_) => {
                tracing::error!(%error, "request failed");
                Self::new(500, "internal", "the server failed: its log has the cause")
            }
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let state = error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned();
        match (&error, state.as_str()) {
            // Postgres holds no NUL in text or jsonb, however deep in a request it hides.
            (_, "22021" | "22P05") => Problem::new(422, "invalid_input", "text cannot hold the NUL character").into(),
            (_, "22008") => Problem::new(422, "invalid_input", "a time is out of range").into(),
            (sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed, _) => {
                Self::Unavailable(error.into())
            }
            // A lost connection, a deadlock, a lack of resources, a shutdown, an abandoned transaction, a primary
            // that has become a standby.
            (_, state) if ["08", "40", "53", "57", "25P03", "25006"].iter().any(|class| state.starts_with(class)) => {
                Self::Unavailable(error.into())
            }
            _ => Self::Internal(error.into()),
        }
    }
}

/// Redis holds nothing that cannot be rebuilt, so whatever it refuses is worth trying again.
impl From<redis::RedisError> for Error {
    fn from(error: redis::RedisError) -> Self {
        Self::Unavailable(error.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Internal(error.into())
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Internal(error.into())
    }
}
