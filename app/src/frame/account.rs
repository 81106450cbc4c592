//! The signed-in member's menu: their account, language, theme and sign-out.

use super::texts;
use crate::{
    pages::{
        account::{ACCOUNT, YOUR_ACCOUNT},
        role_name,
    },
    prelude::*,
    viewer::Theme,
};

#[component]
pub fn AccountMenu() -> impl IntoView {
    viewer().member.clone().map(|member| {
        let (label, initials) = (texts::account(&member.name), member.name.clone());
        view! {
            <button class="account-button" type="button" popovertarget="account-menu" aria-label=label>
                <Avatar name=initials />
                <span class="account-name">
                    <strong class="truncate">{member.name}</strong>
                    <span class="muted small">{role_name(member.role)}</span>
                </span>
                <Icon icon=icons::LuChevronsUpDown />
            </button>
            <div class="account-menu" id="account-menu" popover="auto">
                <div class="stack">
                    <p class="muted small truncate">{member.email}</p>
                    // A new page load also closes the menu.
                    <a class="button" rel="external" href=ACCOUNT><Icon icon=icons::LuUserCog />{YOUR_ACCOUNT}</a>
                    <LanguageSwitch />
                    <ThemeSwitch />
                    <Form action=action!(SignOut) reload=true>
                        <Button icon=icons::LuLogOut>{texts::SIGN_OUT}</Button>
                    </Form>
                </div>
            </div>
        }
    })
}

#[component]
pub fn LanguageSwitch() -> impl IntoView {
    let choices = Language::ALL.map(|language| Choice::new(language.tag(), language.own_name()));
    preference_switch("language", texts::LANGUAGE, viewer().language.tag(), choices.into())
}

#[component]
fn ThemeSwitch() -> impl IntoView {
    let name = |theme| match theme {
        Theme::System => texts::SYSTEM,
        Theme::Light => texts::LIGHT,
        Theme::Dark => texts::DARK,
    };
    let choices = Theme::ALL.map(|theme| Choice::new(theme.as_str(), name(theme)));
    preference_switch("theme", texts::THEME, viewer().theme.as_str(), choices.into())
}

fn preference_switch(name: &'static str, label: Text, current: &str, choices: Vec<Choice>) -> AnyView {
    let button = |Choice { value, label, .. }| {
        let pressed = (value == current).to_string();
        view! { <button type="submit" name=name value=value aria-pressed=pressed>{label}</button> }
    };
    let buttons = choices.into_iter().map(button).collect_view();
    view! {
        <Form action=action!(SetPreferences, name) reload=true>
            <div class="segments" role="group" aria-label=label>{buttons}</div>
        </Form>
    }
    .into_any()
}

/// Open to anyone: it only sets cookies in the caller's own browser.
#[server(prefix = "/console", endpoint = "preferences")]
async fn set_preferences(language: Option<Language>, theme: Option<Theme>) -> Answer<()> {
    use crate::server::visit::{LANGUAGE_COOKIE, THEME_COOKIE, remember_preference};

    if let Some(language) = language {
        remember_preference(LANGUAGE_COOKIE, language.tag());
    }
    if let Some(theme) = theme {
        remember_preference(THEME_COOKIE, theme.as_str());
    }
    Ok(())
}

#[server(prefix = "/console", endpoint = "sign-out")]
async fn sign_out() -> Answer<()> {
    crate::server::visit::end_session().await?;
    redirect(crate::pages::entrance::SIGN_IN);
    Ok(())
}
