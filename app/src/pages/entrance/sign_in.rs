//! The two steps of signing in.

use super::{SIGN_IN, TO_PROVIDER, provider_link, texts};
use crate::prelude::*;
#[cfg(feature = "ssr")]
use crate::server::visit;

/// The codes with which single sign-on can lead back here.
const PROVIDER_REFUSALS: &[&str] = &[
    "account_disabled",
    "invitation_gone",
    "other_email_invited",
    "sign_in_expired",
    "sso_denied",
    "sso_email_unverified",
    "sso_not_invited",
    "sso_other_identity",
    "sso_unavailable",
    "unavailable",
];

#[component]
pub fn SignInPage() -> impl IntoView {
    let (next, action) = (query("next").get_untracked().unwrap_or_default(), action!(SignIn));
    let refused = query("refused");
    let notice = move || refused.get().filter(|_| action.refusal().is_none()).map(|code| provider_refusal(&code));
    let provider = provider_link(Href::new(TO_PROVIDER).with("next", &next));
    view! {
        <PageHeader title=texts::SIGN_IN />
        {notice}
        {provider}
        <Form action reload=true>
            <Hidden name="next" value=next />
            <Input name="email" label=texts::EMAIL kind="email" autocomplete="username" required=true autofocus=true />
            <Input name="password" label=texts::PASSWORD kind="password" autocomplete="current-password" required=true />
            <Button look=Look::Primary>{texts::SIGN_IN}</Button>
        </Form>
        <p class="muted small">{texts::NO_ACCOUNT}</p>
    }
}

#[component]
pub fn SecondStepPage() -> impl IntoView {
    let next = query("next").get_untracked().unwrap_or_default();
    let first_step = Href::new(SIGN_IN).with("next", &next);
    view! {
        <PageHeader title=texts::SECOND_STEP description=texts::SECOND_STEP_HINT />
        <Form action=action!(SendCode) reload=true>
            <Hidden name="next" value=next />
            <Input name="code" label=texts::CODE hint=texts::CODE_HINT autocomplete="one-time-code" required=true autofocus=true />
            <Button look=Look::Primary>{texts::VERIFY}</Button>
        </Form>
        <a class="button quiet" rel="external" href=first_step>{texts::START_OVER}</a>
    }
}

/// Anyone can write the URL, so its code only chooses among our own texts.
fn provider_refusal(code: &str) -> AnyView {
    let code = if PROVIDER_REFUSALS.contains(&code) { code } else { "sso_failed" };
    let message = Refusal(Problem::new(401, code, "")).message();
    view! { <Notice tone=Tone::Danger>{message}</Notice> }.into_any()
}

#[server(prefix = "/console", endpoint = "sign-in")]
async fn sign_in(email: String, password: String, next: Option<String>) -> Answer<()> {
    let pass = backend().platform.sign_in(&email, password, visit::browser_stamp().as_deref()).await?;
    visit::start_session(pass, next.as_deref()).await
}

#[server(prefix = "/console", endpoint = "sign-in/code")]
async fn send_code(code: String, next: Option<String>) -> Answer<()> {
    let pass = backend().platform.finish_sign_in(visit::pass().as_ref(), &code).await?;
    visit::start_session(pass, next.as_deref()).await
}
