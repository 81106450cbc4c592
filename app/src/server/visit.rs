//! Who sent the request in hand. Server functions reach it through the reactive context, whether they were called
//! over HTTP or while a page renders.

use std::{fmt::Display, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{HeaderValue, header, request::Parts},
    response::{IntoResponse, Response},
};
use fanfare_backend::Backend;
use fanfare_platform::{Caller, Error, Proof, idempotency::IdempotencyKey};
use fanfare_types::{Problem, access::Ability, staff::StaffMember};
use leptos::prelude::expect_context;
use leptos_axum::ResponseOptions;
use tower_sessions::{
    Session,
    cookie::{Cookie, SameSite, time::Duration},
};

use super::{Console, functions::refuse};
use crate::{
    refusal::{Answer, parse_field},
    zone::Zone,
};

pub const LANGUAGE_COOKIE: &str = "fanfare_language";
pub const THEME_COOKIE: &str = "fanfare_theme";
const MEMBER_ID: &str = "staff";

#[derive(Clone)]
pub struct Visit {
    pub(super) console: Arc<Console>,
    pub(super) member: Option<StaffMember>,
    pub(super) idempotency_key: Option<IdempotencyKey>,
    session: Session,
}

pub fn backend() -> Backend {
    visit().console.backend.clone()
}

pub fn caller() -> Answer<Caller> {
    let Visit { member, idempotency_key, .. } = visit();
    let member = member.ok_or_else(|| Problem::unauthenticated("sign in first"))?;
    Ok(Caller { idempotency_key, ..Caller::staff(member) })
}

/// The caller's proof of the permission that the operation demands.
pub fn proof<P: Ability>() -> Answer<Proof<P>> {
    Ok(caller()?.proof()?)
}

/// The zone in which staff type times.
pub async fn operators_zone() -> Answer<Zone> {
    let name = backend().platform.installation().await?.time_zone;
    Ok(parse_field::<chrono_tz::Tz>("time_zone", &name)?.into())
}

/// Where the browser goes once the form has succeeded.
pub fn redirect(target: impl Display) {
    leptos_axum::redirect(&target.to_string());
}

/// The session gets a new id, so that one planted before sign-in is worthless.
pub async fn start_session(member: &StaffMember) -> Answer<()> {
    let session = visit().session;
    session.cycle_id().await.map_err(store_failure)?;
    Ok(session.insert(MEMBER_ID, member.id).await.map_err(store_failure)?)
}

pub async fn end_session() -> Answer<()> {
    Ok(visit().session.flush().await.map_err(store_failure)?)
}

pub fn remember_preference(name: &'static str, value: &'static str) {
    let cookie = Cookie::build((name, value)).path("/").http_only(true).same_site(SameSite::Lax);
    let cookie = cookie.secure(visit().console.is_secure()).max_age(Duration::days(365));
    let cookie = HeaderValue::try_from(cookie.to_string()).expect("the names and values are plain words");
    expect_context::<ResponseOptions>().append_header(header::SET_COOKIE, cookie);
}

impl FromRequestParts<Arc<Console>> for Visit {
    type Rejection = Response;

    /// The member is read anew each time, so that a change of role holds at once.
    async fn from_request_parts(parts: &mut Parts, console: &Arc<Console>) -> Result<Self, Response> {
        let session = Session::from_request_parts(parts, console).await.map_err(IntoResponse::into_response)?;
        let member = match session.get(MEMBER_ID).await.map_err(|error| refuse(store_failure(error)))? {
            Some(id) => console.backend.platform.staff_member(id).await.map_err(refuse)?,
            None => None,
        };
        Ok(Self { console: Arc::clone(console), member, idempotency_key: None, session })
    }
}

fn visit() -> Visit {
    expect_context()
}

fn store_failure(error: tower_sessions::session::Error) -> Error {
    Error::Unavailable(error.into())
}
