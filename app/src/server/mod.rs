//! The console over HTTP: sessions, the defences that a browser needs, server functions and pages.

mod audit_export;
mod defence;
mod functions;
mod mail_files;
mod page;
mod ranking_export;
pub mod visit;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{MethodRouter, get, post},
};
use fanfare_backend::Backend;
use leptos::server_fn::axum::server_fn_paths;
use tower_http::compression::CompressionLayer;
use tower_sessions::{
    Expiry, SessionManagerLayer,
    cookie::{SameSite, time::Duration},
};

const SESSION_LIFETIME: Duration = Duration::days(14);

pub struct Options {
    pub assets: AssetUrls,
    /// The label that is always in view.
    pub environment: Option<String>,
    /// The scheme, host and port at which staff reach the console, if that is through a proxy.
    pub public_url: Option<String>,
}

pub struct AssetUrls {
    pub script: &'static str,
    pub wasm: &'static str,
    pub stylesheet: &'static str,
    pub icon: &'static str,
}

/// Serves the server functions under `/console/`, and pages at every path that nothing else takes.
pub fn router(backend: Backend, options: Options) -> Router {
    // It fails only when it is set already.
    _ = any_spawner::Executor::init_tokio();
    let console = Arc::new(Console { backend, options });
    let sessions = SessionManagerLayer::new(console.backend.platform.session_store())
        .with_name(if console.is_secure() { "__Host-fanfare_session" } else { "fanfare_session" })
        .with_secure(console.is_secure())
        .with_http_only(true)
        // Strict would send someone who follows a link in a ticket to sign-in.
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(SESSION_LIFETIME));
    Router::new()
        .route(crate::pages::rankings::EXPORT_PATH, get(ranking_export::download))
        .route(crate::pages::audit::EXPORT_PATH, get(audit_export::download))
        .route("/console/{*function}", post(functions::call_from_script))
        .merge(mail_files::routes())
        .fallback(MethodRouter::new().get(page::show).post(page::submit))
        .layer(sessions)
        .layer(middleware::from_fn_with_state(Arc::clone(&console), defence::guard))
        .layer(CompressionLayer::new())
        .with_state(console)
}

/// The path of every server function. Each takes a POST of a URL-encoded form.
pub fn function_paths() -> impl Iterator<Item = &'static str> {
    server_fn_paths().map(|(path, _)| path)
}

pub struct Console {
    backend: Backend,
    options: Options,
}

impl Console {
    fn is_secure(&self) -> bool {
        self.options.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}
