//! Calls a server function with a form's fields.
//!
//! Leptos answers every error with status 500, and a plain form with a redirect that loses what was typed. So it is
//! always asked for JSON, and the answer is made here.

use axum::{
    Json,
    body::{Body, to_bytes},
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use fanfare_platform::idempotency::IdempotencyKey;
use fanfare_types::Problem;
use leptos::prelude::provide_context;

use super::{function_paths, visit::Visit};
use crate::ui::ONCE_FIELD;

const MAX_FORM_BYTES: usize = 2 * 1024 * 1024;

pub struct Fields {
    encoded: String,
    pub pairs: Vec<(String, String)>,
}

/// A function's answer as JSON, with the cookies and the redirect that it set.
pub struct Success {
    pub headers: HeaderMap,
    pub json: String,
}

pub async fn call_from_script(visit: Visit, request: Request) -> Response {
    let (request, body) = request.into_parts();
    let answer = async { call(visit, request.uri.path(), &request, &Fields::read(body).await?).await };
    answer.await.map_or_else(refuse, |Success { headers, json }| (headers, json).into_response())
}

pub async fn call(mut visit: Visit, path: &str, original: &Parts, fields: &Fields) -> Result<Success, Problem> {
    if !function_paths().any(|known| known == path) {
        return Err(Problem::not_found("not_found", "there is no such function: load the page again"));
    }
    if let (Some(member), Some(once)) = (&visit.member, fields.value(ONCE_FIELD)) {
        // The fields are part of the key: a form that was edited is another submission, not a conflict.
        let submission = format!("{path} {} {}", member.id, fields.encoded);
        visit.idempotency_key = Some(IdempotencyKey::new(&submission, once.as_bytes(), &[])?);
    }
    let mut request = Request::from_parts(original.clone(), Body::from(fields.encoded.clone()));
    *request.uri_mut() = path.parse().expect("a function's path is a URI");
    request.headers_mut().insert(header::ACCEPT, HeaderValue::from_static("application/json"));

    let provide = move || provide_context(visit.clone());
    let (answer, body) =
        leptos_axum::handle_server_fns_with_context(provide, request).await.into_response().into_parts();
    let json = String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap_or_default()).into_owned();
    if answer.status.is_success() {
        return Ok(Success { headers: answer.headers, json });
    }
    match serde_json::from_str::<Problem>(&json) {
        // The first of two equal submissions did the work, and was given the answer.
        Ok(problem) if problem.code == "already_done" => Ok(Success { headers: HeaderMap::new(), json: "null".into() }),
        Ok(problem) => Err(problem),
        Err(error) => Err(fanfare_platform::Error::from(error).into()),
    }
}

pub fn refuse(problem: impl Into<Problem>) -> Response {
    let problem = problem.into();
    let retry_after = problem.retry_after_seconds().map(|seconds| [(header::RETRY_AFTER, seconds)]);
    (status_of(&problem), retry_after, [(header::CONTENT_TYPE, "application/problem+json")], Json(problem))
        .into_response()
}

pub fn status_of(problem: &Problem) -> StatusCode {
    StatusCode::from_u16(problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

impl Fields {
    pub async fn read(body: Body) -> Result<Self, Problem> {
        let too_large = |_| Problem::new(413, "too_large", format!("a form holds at most {MAX_FORM_BYTES} bytes"));
        let bytes = to_bytes(body, MAX_FORM_BYTES).await.map_err(too_large)?;
        // A browser sends line breaks as CR LF from a plain form, and as LF from a script.
        let encoded = String::from_utf8_lossy(&bytes).replace("%0D%0A", "%0A");
        let malformed = |_| Problem::new(400, "invalid_input", "the body is not a URL-encoded form");
        Ok(Self { pairs: serde_urlencoded::from_str(&encoded).map_err(malformed)?, encoded })
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}
