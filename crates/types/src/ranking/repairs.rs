//! Imports and corrections: the two ways into the totals that can be undone.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Amount, check_note};
use crate::{Problem, ProductId, limits};

pub const MAX_IMPORT_NAME_CHARS: usize = 300;
pub const MAX_FACTOR: Amount = Amount::whole(10_000);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewImport {
    /// Usually the file's name.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Import {
    pub id: i64,
    pub name: String,
    pub author: String,
    pub created_at: DateTime<Utc>,
    pub status: ImportStatus,
    pub accepted: i64,
    pub duplicates: i64,
    pub rejected: i64,
    /// When the earliest and the latest accepted row occurred, to the quarter-hour.
    pub first_at: Option<DateTime<Utc>>,
    pub last_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ImportStatus {
    Counted,
    Undoing,
    Undone,
}

/// Multiplies one metric of one product over a range of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewCorrection {
    pub product: ProductId,
    /// A metric's name, such as `views`.
    pub metric: String,
    /// Rounded down to a quarter-hour.
    pub from: DateTime<Utc>,
    /// Rounded up to a quarter-hour.
    pub to: DateTime<Utc>,
    /// From 0 to 10,000: 0 removes a bot's views, and 0.01 mends prices that were sent in cents.
    pub factor: Amount,
    /// Why.
    pub note: String,
}

/// The metric's total over the range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CorrectionEffect {
    pub before: Amount,
    pub after: Amount,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Correction {
    pub id: i64,
    pub product: ProductId,
    pub metric: String,
    pub from: DateTime<Utc>,
    pub to: DateTime<Utc>,
    pub effect: CorrectionEffect,
    pub note: String,
    pub author: String,
    pub created_at: DateTime<Utc>,
    pub undone_at: Option<DateTime<Utc>>,
}

impl NewCorrection {
    pub fn check(&self) -> Result<(), Problem> {
        limits::check_time("from", self.from)?;
        limits::check_time("to", self.to)?;
        if self.to <= self.from {
            return Err(Problem::new(422, "ends_before_start", "the end must lie after the start").at("to"));
        }
        if !(Amount::ZERO..=MAX_FACTOR).contains(&self.factor) {
            return Err(Problem::invalid("factor", format!("a factor lies from 0 to {MAX_FACTOR}")));
        }
        limits::check_required_text("note", &self.note, usize::MAX)?;
        check_note(Some(&self.note))
    }
}
