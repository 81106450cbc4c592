//! Staff and API keys.

mod api_texts;
mod clients;
mod key;
mod keys;
mod staff;
mod texts;
mod tokens;

pub use self::{
    clients::ClientsPage,
    key::KeyPage,
    keys::KeysPage,
    staff::{StaffPage, role_name},
    tokens::TokensPage,
};
use crate::prelude::*;

pub const KEYS_PATH: &str = "/settings/keys";
pub const AREA: Area = Area {
    refusals: texts::REFUSALS,
    terms: texts::TERMS,
    ..Area::new(texts::SETTINGS, "/settings", icons::LuSettings, Permission::ManageStaff)
};

#[component]
fn SettingsHeader() -> impl IntoView {
    let tabs = vec![
        (AREA.path.into(), texts::STAFF.into()),
        (KEYS_PATH.into(), texts::KEYS.into()),
        ("/settings/tokens".into(), api_texts::TOKENS.into()),
        ("/settings/clients".into(), api_texts::CLIENTS_TAB.into()),
    ];
    view! {
        <PageHeader title=texts::SETTINGS description=texts::SETTINGS_HINT />
        <Tabs label=texts::SETTINGS tabs />
    }
}

/// A secret, the one time that it is shown.
fn shown_once(title: String, hint: String, secret: String) -> AnyView {
    view! { <Notice tone=Tone::Success><p><strong>{title}</strong>" "{hint}</p> <Copyable text=secret /></Notice> }
        .into_any()
}
