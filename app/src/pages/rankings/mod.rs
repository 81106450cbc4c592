//! Rankings: the live table, a product's score, the weight studio, and the upkeep of boards and their numbers.

mod asked;
mod boards;
mod corrections;
mod frame;
mod leaderboard;
mod metrics;
mod parts;
mod product;
mod rank_chart;
mod recomputes;
mod refused;
mod rules;
mod studio;
mod summary;
mod texts;
mod versions;

pub use self::{
    asked::Asked,
    boards::BoardsPage,
    corrections::CorrectionsPage,
    leaderboard::RankingsPage,
    parts::{product_detail, product_href},
    product::ProductPage,
    refused::RefusedPage,
    rules::RulesPage,
    studio::{ApplyPage, StudioPage},
    versions::VersionsPage,
};
use crate::prelude::*;

pub const AREA: Area = Area {
    pages: &[frame::TABS],
    summary: Some(summary::card),
    find: Some(|words| Href::new(RANKINGS_PATH).with("q", words)),
    refusals: texts::REFUSALS,
    terms: texts::TERMS,
    ..Area::new(texts::RANKINGS, RANKINGS_PATH, icons::LuTrophy, Permission::ReadRankings)
};

pub const EXPORT_PATH: &str = "/rankings/export.csv";
const RANKINGS_PATH: &str = "/rankings";
const PRODUCTS_PATH: &str = "/rankings/products";
const STUDIO_PATH: &str = "/rankings/studio";
const APPLY_PATH: &str = "/rankings/studio/apply";
const VERSIONS_PATH: &str = "/rankings/versions";
const RULES_PATH: &str = "/rankings/rules";
const CORRECTIONS_PATH: &str = "/rankings/corrections";
pub const REFUSED_PATH: &str = "/rankings/refused";
const BOARDS_PATH: &str = "/rankings/boards";
