//! The pages before sign-in.

mod join;
mod reset;
mod sign_in;
pub mod texts;

pub use self::{
    join::JoinPage,
    reset::ResetPage,
    sign_in::{SecondStepPage, SignInPage},
};
use crate::prelude::*;

pub const SIGN_IN: &str = "/sign-in";
pub const SECOND_STEP: &str = "/sign-in/code";
pub const JOIN: &str = "/join";
pub const RESET: &str = "/reset";
pub const TO_PROVIDER: &str = "/sso/start";
pub const FROM_PROVIDER: &str = "/sso/callback";

pub fn is_entrance(path: &str) -> bool {
    [SIGN_IN, SECOND_STEP, JOIN, RESET].contains(&path)
}

/// The asked-for place if it is on this site, or else the overview. Browsers read `//host`, `/\host` and such with a
/// tab inside as another site.
#[cfg(feature = "ssr")]
pub fn safe_destination(asked: Option<&str>) -> &str {
    let is_plain = |url: &str| url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    asked.filter(|url| url.starts_with('/') && !url.starts_with("//") && is_plain(url)).unwrap_or("/")
}

#[component]
pub fn NewPassword(#[prop(into)] label: String) -> impl IntoView {
    let hint = texts::password_hint(fanfare_types::staff::MIN_PASSWORD_CHARS);
    view! { <Input name="password" label kind="password" autocomplete="new-password" required=true hint /> }
}

/// A link and not a form: the policy's `form-action` would stop a form's redirect to the provider.
fn provider_link(href: Href) -> Option<AnyView> {
    let label = texts::continue_with(viewer().single_sign_on.as_ref()?);
    let link = view! {
        <a class="button" rel="external" href=href>{label}</a>
        <p class="alternative muted small">{texts::OR}</p>
    };
    Some(link.into_any())
}

/// None for a one-time link that no longer works.
fn unless_gone<T>(answer: Answer<T>) -> Answer<Option<T>> {
    match answer {
        Err(refusal) if refusal.status() == 410 => Ok(None),
        other => other.map(Some),
    }
}

fn link_gone() -> AnyView {
    view! {
        <PageHeader title=texts::LINK_GONE description=texts::LINK_GONE_HINT />
        <a class="button" rel="external" href=SIGN_IN>{texts::SIGN_IN}</a>
    }
    .into_any()
}
