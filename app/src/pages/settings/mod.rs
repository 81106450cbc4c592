//! Staff, API keys, and what holds for the whole installation.

mod api_texts;
mod clients;
mod key;
mod general;
mod invitations;
mod keys;
mod person;
mod security;
mod staff;
mod staff_texts;
mod texts;
mod tokens;

#[cfg(feature = "ssr")]
pub use self::general::zone_names;
pub use self::{
    clients::ClientsPage,
    key::KeyPage,
    general::{GeneralPage, zone_choices},
    keys::KeysPage,
    person::PersonPage,
    security::SecurityPage,
    staff::{StaffPage, role_name},
    tokens::TokensPage,
};
use crate::prelude::*;

pub const KEYS_PATH: &str = "/settings/keys";
const SECURITY_PATH: &str = "/settings/security";
const GENERAL_PATH: &str = "/settings/general";
pub const AREA: Area = Area {
    refusals: texts::REFUSALS,
    terms: texts::TERMS,
    ..Area::new(texts::SETTINGS, "/settings", icons::LuSettings, Permission::ManageStaff)
};

#[component]
fn SettingsHeader() -> impl IntoView {
    let tabs = vec![
        (AREA.path.into(), staff_texts::STAFF.into()),
        (SECURITY_PATH.into(), staff_texts::SECURITY.into()),
        (KEYS_PATH.into(), texts::KEYS.into()),
        ("/settings/tokens".into(), api_texts::TOKENS.into()),
        ("/settings/clients".into(), api_texts::CLIENTS_TAB.into()),
        (GENERAL_PATH.into(), staff_texts::GENERAL.into()),
    ];
    view! {
        <PageHeader title=texts::SETTINGS description=texts::SETTINGS_HINT />
        <Tabs label=texts::SETTINGS tabs />
    }
}

/// A secret, the one time that it is shown.
pub fn shown_once(title: String, hint: String, secret: String) -> AnyView {
    view! { <Notice tone=Tone::Success><p><strong>{title}</strong>" "{hint}</p> <Copyable text=secret /></Notice> }
        .into_any()
}
