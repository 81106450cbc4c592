//! Works out who is calling, and under which idempotency key. Handlers take the result as `Extension<Caller>`.

use axum::{
    body::to_bytes,
    extract::{Request, State},
    http::{HeaderMap, Method, header},
    middleware::Next,
    response::Response,
};
use fanfare_backend::Backend;
use fanfare_platform::{Actor, Caller, idempotency::IdempotencyKey};
use fanfare_types::Problem;

use crate::{answer::Failure, extract::read_body};

/// No operation that is open to a user token takes a body, but some clients send `{}` with every POST.
const MAX_TOKEN_BODY_BYTES: usize = 4096;

pub(crate) async fn identify(
    State(backend): State<Backend>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let actor = backend.platform.authenticate(bearer_token(request.headers())?).await?;
    if matches!(actor, Actor::User(_)) && request.method() != Method::GET {
        request = from_a_user(request).await?;
    }
    let given_key = request.headers().get("idempotency-key").filter(|_| request.method() == Method::POST).cloned();
    let Some(given_key) = given_key else {
        request.extensions_mut().insert(Caller::new(actor));
        return Ok(next.run(request).await);
    };

    let (mut parts, body) = request.into_parts();
    let body = read_body(Request::from_parts(parts.clone(), body)).await?;
    let key = IdempotencyKey::new(parts.uri.path(), given_key.as_bytes(), &body)?;
    parts.extensions.insert(Caller { actor, idempotency_key: Some(key.clone()) });
    let response = next.run(Request::from_parts(parts, body.into())).await;

    if let Some(problem) = response.extensions().get::<Problem>().filter(|problem| is_final(problem)) {
        backend.platform.remember_refusal(&key, problem).await?;
    }
    Ok(response)
}

/// Anybody can be a user, so their requests may neither be large nor set or read a stored answer. All that they can do
/// is safe to repeat without an idempotency key.
async fn from_a_user(request: Request) -> Result<Request, Problem> {
    let (mut parts, body) = request.into_parts();
    parts.headers.remove("idempotency-key");
    let body = to_bytes(body, MAX_TOKEN_BODY_BYTES).await.map_err(|_| {
        Problem::new(413, "too_large", format!("with a user token, a body holds at most {MAX_TOKEN_BODY_BYTES} bytes"))
    })?;
    Ok(Request::from_parts(parts, body.into()))
}

/// Whether an operation judged the request. A caller who was not let in can neither set an answer nor read one.
fn is_final(problem: &Problem) -> bool {
    matches!(problem.status, 404 | 409 | 410 | 413 | 422)
}

fn bearer_token(headers: &HeaderMap) -> Result<&str, Problem> {
    let credentials = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match credentials {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => Err(Problem::unauthenticated("send an API key or a user token as `Authorization: Bearer KEY`")),
    }
}
