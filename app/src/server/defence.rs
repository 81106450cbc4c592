//! What keeps other sites from acting through, or looking into, a signed-in browser.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::Response,
};
use fanfare_types::Problem;

use super::{Console, functions::refuse};

/// For answers that are not pages. A page brings its own.
const NOTHING_RUNS: &str = "default-src 'none'; frame-ancestors 'none'";

pub async fn guard(State(console): State<Arc<Console>>, request: Request, next: Next) -> Response {
    let is_allowed = request.method().is_safe() || is_same_origin(request.headers(), &console);
    let mut response = match is_allowed {
        true => next.run(request).await,
        false => refuse(Problem::new(403, "cross_site_request", "this request came from another site")),
    };
    for (name, value) in [
        ("content-security-policy", NOTHING_RUNS),
        ("cache-control", "no-store"),
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        // One-time links carry their token in the URL.
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    if console.is_secure() {
        response.headers_mut().insert(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
    }
    response
}

/// Only scripts with this page's nonce run. Product images may come from anywhere.
pub fn page_policy(nonce: &str) -> String {
    format!(
        "{NOTHING_RUNS}; script-src 'nonce-{nonce}' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; \
         img-src 'self' https: http: data:; form-action 'self'; base-uri 'none'"
    )
}

/// Browsers send `Sec-Fetch-Site` over HTTPS and to localhost, and `Origin` with every POST. A request with neither is
/// not from a browser, so it holds no one else's cookies.
fn is_same_origin(headers: &HeaderMap, console: &Console) -> bool {
    if let Some(site) = headers.get("sec-fetch-site") {
        return site == "same-origin" || site == "none";
    }
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    let is_own_host = host.is_some_and(|host| headers.get(header::HOST).is_some_and(|own| own == host));
    // Behind HTTPS, a plain page on the same host is whatever the network made it.
    console.options.public_url.as_ref().is_some_and(|public| origin == public) || (is_own_host && !console.is_secure())
}
