//! Who is looking, and how. It holds for a whole page load: signing in or changing the language loads the page anew.

use std::sync::Arc;

use fanfare_types::{access::Permission, staff::StaffMember};
use leptos::prelude::expect_context;
use serde::{Deserialize, Serialize};

use crate::{
    pages::role_name,
    text::Language,
    ui::{PostedForm, texts},
    zone::Zone,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Viewer {
    /// None before sign-in.
    pub member: Option<StaffMember>,
    pub language: Language,
    pub theme: Theme,
    /// The installation's.
    pub zone: Zone,
    /// Where this server is reached, for links and commands to copy.
    pub origin: String,
    /// The provider's name, if there is one.
    pub single_sign_on: Option<String>,
    pub environment: Option<String>,
    pub is_demo: bool,
    pub(crate) icon_url: String,
    /// Random for each page load.
    pub(crate) page_token: String,
    pub(crate) submission: Option<PostedForm>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

pub fn viewer() -> Arc<Viewer> {
    expect_context()
}

impl Viewer {
    /// For choosing what to show. The operations themselves refuse.
    pub fn may(&self, permission: Permission) -> bool {
        self.member.as_ref().is_some_and(|member| member.may(permission))
    }

    pub fn why_not(&self, permission: Permission) -> Option<String> {
        let member = self.member.as_ref().filter(|_| !self.may(permission))?;
        Some(texts::forbidden_for(role_name(member.role)))
    }
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}
