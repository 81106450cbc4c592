//! Imports: a file from its upload and preview to its result, and the undoing of events and metrics.

mod counted;
mod draft;
mod list;
mod preview;
mod result;
mod sending;
mod settings;
mod texts;
mod upload;

use fanfare_types::imports::{Cause, Kind, Setting};

pub use self::{list::ImportsPage, settings::control as setting_field, upload::UploadPage};
use crate::prelude::*;

pub const AREA: Area = Area {
    refusals: texts::REFUSALS,
    terms: texts::TERMS,
    ..Area::new(texts::IMPORTS, "/imports", icons::LuImport, Permission::ReadJobs)
};

pub fn upload_href(id: i64) -> Href {
    Href::new(AREA.path).segment(id)
}

/// In the viewer's language.
pub fn cause_text(cause: &Cause) -> String {
    match viewer().language {
        Language::English => cause.english.clone(),
        Language::Korean => cause.korean.clone(),
    }
}

/// For a form that cannot keep its file, and so must be sent again.
pub fn setting_advice(setting: Setting) -> String {
    texts::set_and_upload_again(match setting {
        Setting::Encoding => texts::ENCODING,
        Setting::Sheet => texts::SHEET,
        Setting::IdsAsWritten => texts::AS_WRITTEN,
        _ => texts::COLUMN,
    })
}

fn kind_name(kind: Kind) -> Text {
    match kind {
        Kind::Events => texts::EVENTS,
        Kind::Metrics => texts::METRICS,
        Kind::Products => texts::PRODUCTS,
        Kind::Users => texts::USERS,
        Kind::Follows => texts::FOLLOWS,
        Kind::Posts => texts::POSTS,
        Kind::Mail => texts::MAIL,
    }
}

fn size_text(bytes: i64) -> String {
    match bytes as f64 / 1024.0 {
        kilobytes @ ..1024.0 => format!("{} KB", number(kilobytes.ceil())),
        kilobytes => format!("{} MB", rounded(kilobytes / 1024.0, 1)),
    }
}
