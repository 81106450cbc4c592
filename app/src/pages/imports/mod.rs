//! Imports: files that bring history in.

mod counted;
mod texts;

pub use self::counted::ImportsPage;
use crate::prelude::*;

pub const AREA: Area = Area::new(texts::IMPORTS, "/imports", icons::LuImport, Permission::ReadRankings);
