//! Staff, API keys, and what holds for the whole installation.

mod api_texts;
mod clients;
mod general;
mod invitations;
mod key;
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
    general::{GeneralPage, zone_choices},
    key::KeyPage,
    keys::KeysPage,
    person::PersonPage,
    security::SecurityPage,
    staff::{StaffPage, role_name},
    tokens::TokensPage,
};
use crate::prelude::*;

pub const KEYS_PATH: &str = "/settings/keys";

const TABS: &[Place] = &[
    Place::new(staff_texts::STAFF, "/settings", Permission::ManageStaff),
    Place::new(staff_texts::SECURITY, "/settings/security", Permission::ManageStaff),
    Place::new(api_texts::KEYS, KEYS_PATH, Permission::ManageKeys),
    Place::new(api_texts::TOKENS, "/settings/tokens", Permission::ManageKeys),
    Place::new(api_texts::CLIENTS_TAB, "/settings/clients", Permission::ManageKeys),
    Place::new(staff_texts::GENERAL, "/settings/general", Permission::ManageSettings),
];

pub const AREA: Area = Area {
    pages: &[TABS],
    refusals: texts::REFUSALS,
    terms: texts::TERMS,
    ..Area::new(texts::SETTINGS, "/settings", icons::LuSettings, Permission::ManageStaff)
};

#[component]
fn SettingsHeader() -> impl IntoView {
    let tabs = TABS.iter().map(|tab| (tab.path.into(), tab.name.into())).collect();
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
