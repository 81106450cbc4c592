//! The way to the single sign-on provider, and back.
//!
//! What the way back needs waits in a cookie, so any process can take the answer and a stranger stores nothing. The
//! browser returns by a GET, which carries `SameSite=Lax` cookies; a posted answer would not.

use std::sync::Arc;

use axum::{
    Router,
    extract::Query,
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
    routing::get,
};
use fanfare_platform::{
    Result,
    staff::{Handshake, Pass, Provider},
};
use fanfare_types::Problem;
use serde::{Deserialize, Serialize};
use tower_sessions::cookie::time::Duration;

use super::{
    Console, cookies,
    visit::{Visit, after_sign_in},
};
use crate::{
    href::Href,
    pages::entrance::{FROM_PROVIDER, SIGN_IN, TO_PROVIDER},
};

const COOKIE: &str = "fanfare_sso";
const TIME_AT_PROVIDER: Duration = Duration::minutes(15);
/// Browsers drop a cookie of over 4 KB, and encoding can triple a length.
const LONGEST_NEXT: usize = 1000;

#[derive(Deserialize)]
struct Errand {
    next: Option<String>,
    invitation: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Journey {
    next: Option<String>,
    invitation: Option<String>,
    #[serde(flatten)]
    handshake: Handshake,
}

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    state: String,
    code: Option<String>,
    error: Option<String>,
}

pub fn routes() -> Router<Arc<Console>> {
    Router::new().route(TO_PROVIDER, get(leave)).route(FROM_PROVIDER, get(come_back))
}

async fn leave(visit: Visit, headers: HeaderMap, Query(Errand { next, invitation }): Query<Errand>) -> Response {
    let (console, next) = (&visit.console, next.filter(|next| next.len() <= LONGEST_NEXT));
    let leaving = async {
        let (url, handshake) = provider(console)?.begin(&return_url(console, &headers)).await?;
        let journey = Journey { next: next.clone(), invitation, handshake };
        let journey = serde_urlencoded::to_string(journey).expect("it is a flat list of texts");
        let cookie = console.cookie(&console.cookie_name(COOKIE), &journey, TIME_AT_PROVIDER);
        Result::<_>::Ok(([(header::SET_COOKIE, cookie)], Redirect::to(&url)).into_response())
    };
    leaving.await.unwrap_or_else(|error| to_sign_in(error.into(), next.as_deref()).into_response())
}

async fn come_back(visit: Visit, headers: HeaderMap, Query(reply): Query<Reply>) -> Response {
    let name = visit.console.cookie_name(COOKIE);
    let journey: Option<Journey> =
        cookies::read(&headers, &name).and_then(|text| serde_urlencoded::from_str(&text).ok());
    let next = journey.as_ref().and_then(|journey| journey.next.clone());
    let signing_in = async {
        let pass = sign_in(&visit.console, &headers, journey, reply).await?;
        Result::<_>::Ok((visit.hold(&pass).await?, Redirect::to(&after_sign_in(&pass, next.as_deref()))))
    };
    let (cookie, onward) = signing_in.await.unwrap_or_else(|error| (None, to_sign_in(error.into(), next.as_deref())));
    let cookies = [visit.console.cookie(&name, "", Duration::ZERO)].into_iter().chain(cookie);
    (AppendHeaders(cookies.map(|cookie| (header::SET_COOKIE, cookie))), onward).into_response()
}

async fn sign_in(console: &Console, headers: &HeaderMap, journey: Option<Journey>, reply: Reply) -> Result<Pass> {
    let expired = || Problem::conflict("sign_in_expired", "this browser began no sign-in, or too long ago");
    let Journey { invitation, handshake, .. } = journey.ok_or_else(expired)?;
    let Some(code) = reply.code else {
        let error: String = reply.error.unwrap_or_default().chars().take(100).collect();
        tracing::warn!(?error, "the single sign-on provider refused a sign-in");
        return Err(Problem::new(401, "sso_denied", "the provider refused").into());
    };
    let identity = provider(console)?.finish(&return_url(console, headers), handshake, &reply.state, code).await?;
    console.backend.platform.sign_in_as(identity, invitation.as_deref()).await
}

fn provider(console: &Console) -> Result<&Provider, Problem> {
    let unset = || Problem::not_found("sso_unavailable", "single sign-on is not set up");
    console.options.single_sign_on.as_deref().ok_or_else(unset)
}

/// A forged `Host` gains nothing: the provider returns only to addresses that are registered with it.
fn return_url(console: &Console, headers: &HeaderMap) -> String {
    console.origin(headers) + FROM_PROVIDER
}

fn to_sign_in(problem: Problem, next: Option<&str>) -> Redirect {
    Redirect::to(&Href::new(SIGN_IN).with("refused", problem.code).with("next", next.unwrap_or_default()).to_string())
}
