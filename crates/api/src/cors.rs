//! Lets pages of the allowed origins call `/v1`, and nothing else. Cookies are never allowed.

use std::time::Duration;

use axum::{
    extract::{Request, State},
    http::{HeaderName, Method, header},
    middleware::Next,
    response::Response,
};
use fanfare_backend::Backend;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowOrigin, CorsLayer};

/// Each answer is judged anew, so a remembered preflight lets a removed origin read nothing.
const PREFLIGHT_LIFETIME: Duration = Duration::from_secs(3600);

/// Put it outside every layer that can refuse, so that a page can read their errors too.
pub async fn allow_origins(State(backend): State<Backend>, request: Request, next: Next) -> Response {
    let origin = request.headers().get(header::ORIGIN).filter(|_| request.uri().path().starts_with("/v1/")).cloned();
    let Some(origin) = origin else { return next.run(request).await };
    let is_allowed = backend.platform.allows_origin(origin.as_bytes()).await;
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |_, _| is_allowed))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, HeaderName::from_static("idempotency-key")])
        .expose_headers([header::RETRY_AFTER, HeaderName::from_static("idempotent-replayed")])
        .max_age(PREFLIGHT_LIFETIME);
    // Boxed, so that calls from servers, which send no origin, do not carry its size.
    let Ok(response) = Box::pin(cors.layer(next).oneshot(request)).await;
    response
}
