//! Turns an operation's outcome into a response.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use fanfare_platform::{Error, idempotency::StoredAnswer};
use fanfare_types::Problem;

/// A POST answers 200 with exactly what its operation committed, since that is what a replay sends.
pub(crate) type Answer<T> = Result<Json<T>, Failure>;

/// For a PUT or DELETE with nothing to tell: `Ok(StatusCode::NO_CONTENT)`.
pub(crate) type Done = Result<StatusCode, Failure>;

pub(crate) struct Failure(Error);

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        match self.0 {
            Error::Replayed(StoredAnswer { status, json }) => {
                ([("idempotent-replayed", "true")], document(status, json)).into_response()
            }
            error => problem_response(error.into()),
        }
    }
}

/// The problem also rides along as an extension, for the layer that remembers refusals.
pub fn problem_response(problem: Problem) -> Response {
    let mut response = document(problem.status, serde_json::to_string(&problem).expect("a problem is plain data"));
    if let Some(seconds) = problem.retry_after_seconds() {
        response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
    }
    if problem.status == 401 {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response.extensions_mut().insert(problem);
    response
}

fn document(status: u16, json: String) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let content_type = if status.is_success() { "application/json" } else { "application/problem+json" };
    (status, [(header::CONTENT_TYPE, content_type)], json).into_response()
}
