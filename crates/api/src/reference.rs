//! The API's reference: its OpenAPI file, and a page that shows it with nothing from other sites.

use axum::{
    Json, Router,
    http::{HeaderValue, header::CONTENT_SECURITY_POLICY},
    routing::get,
};
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa_swagger_ui::{Config, SwaggerUi};

const FILE: &str = "/openapi.json";
/// The page shares its origin with the console, and people paste keys into it.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                      frame-ancestors 'none'; base-uri 'none'";

pub(crate) fn routes<State: Clone + Send + Sync + 'static>() -> Router<State> {
    let description = crate::description();
    let page = SwaggerUi::new("/reference").config(Config::from(FILE).validator_url("none").use_base_layout());
    Router::from(page)
        .layer(SetResponseHeaderLayer::overriding(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)))
        .route(FILE, get(async || Json(description)))
}
