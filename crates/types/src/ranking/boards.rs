//! Boards, and the products that are pinned to them or kept off them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{MAX_NOTE_CHARS, Product};
use crate::{BoardId, Problem, ProductId, limits};

pub const DEFAULT_BOARD: &str = "default";
pub const MAX_BOARDS: usize = 200;
pub const MAX_RULES_PER_BOARD: usize = 1000;
pub const MAX_PIN_POSITION: u32 = 1000;

/// A view of the same events as every other board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Board {
    pub id: BoardId,
    pub time_zone: String,
    pub category: Option<String>,
    /// Grows with each change of the zone or the category.
    pub revision: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct BoardUpdate {
    /// An IANA name, such as `Asia/Seoul`.
    pub time_zone: String,
    /// Rank only the products that are in this category now.
    pub category: Option<String>,
    /// Refuse with 409 unless the board is at this revision; 0 means that it must not exist yet.
    pub based_on: Option<i32>,
}

/// Pins a product to a position, or excludes it. It applies to the open periods while it is in force, and to the
/// periods that closed while it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewRule {
    pub kind: RuleKind,
    pub product: ProductId,
    /// For a pin: from 1 to 1,000.
    pub position: Option<u32>,
    /// By default a pin starts now, and an exclusion covers all history.
    pub starts_at: Option<DateTime<Utc>>,
    pub ends_at: Option<DateTime<Utc>>,
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum RuleKind {
    Pin,
    Exclude,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rule {
    pub id: i64,
    pub kind: RuleKind,
    pub product: Product,
    pub position: Option<u32>,
    pub starts_at: Option<DateTime<Utc>>,
    pub ends_at: Option<DateTime<Utc>>,
    pub phase: Phase,
    pub note: Option<String>,
    pub author: String,
}

/// Where a rule or a version of the weights stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Scheduled,
    InForce,
    /// A version that comes back when the one in force ends.
    Suspended,
    Ended,
}

impl NewRule {
    pub fn check(&self, now: DateTime<Utc>) -> Result<(), Problem> {
        match (self.kind, self.position) {
            (RuleKind::Pin, Some(1..=MAX_PIN_POSITION)) | (RuleKind::Exclude, None) => {}
            (RuleKind::Pin, _) => {
                return Err(Problem::invalid(
                    "position",
                    format!("a pin needs a position from 1 to {MAX_PIN_POSITION}"),
                ));
            }
            (RuleKind::Exclude, _) => return Err(Problem::invalid("position", "an exclusion has no position")),
        }
        check_note(self.note.as_deref())?;
        check_window(self.start(now), self.ends_at)
    }

    pub fn start(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        self.starts_at.or((self.kind == RuleKind::Pin).then_some(now))
    }
}

pub(super) fn check_note(note: Option<&str>) -> Result<(), Problem> {
    limits::check_text("note", note.unwrap_or_default(), MAX_NOTE_CHARS)
}

pub(super) fn check_window(starts_at: Option<DateTime<Utc>>, ends_at: Option<DateTime<Utc>>) -> Result<(), Problem> {
    starts_at.into_iter().try_for_each(|time| limits::check_time("starts_at", time))?;
    ends_at.into_iter().try_for_each(|time| limits::check_time("ends_at", time))?;
    if starts_at.zip(ends_at).is_some_and(|(start, end)| end <= start) {
        return Err(Problem::new(422, "ends_before_start", "the end must lie after the start").at("ends_at"));
    }
    Ok(())
}
