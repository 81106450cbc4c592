//! What the console shows around a ranking: why it is as it is, and what other weights would do.

use std::sync::Arc;

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};

use super::{Amount, At, Board, Bounds, Metric, Period, Product, Standing, Version, Weights};
use crate::BoardId;

pub const MAX_BACKTEST_DAYS: i64 = 90;
pub const MAX_EXPORTED_RANKS: usize = 100_000;
/// A comparison knows a product's rank under candidate weights down to here.
pub const COMPARISON_DEPTH: usize = 1000;

/// One ranking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub board: BoardId,
    pub period: Period,
    pub at: Option<At>,
    /// Under this version of the weights instead of its own.
    pub weights_version: Option<i32>,
}

/// What a selection came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub board: Board,
    pub period: Period,
    pub bounds: Bounds,
    pub is_open: bool,
    /// The version that the scores come from.
    pub version: Version,
    /// The number of the period's own version, and of the one in force now.
    pub own_version: i32,
    pub current_version: i32,
    pub metrics: Vec<Metric>,
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    pub context: Context,
    /// Each metric's sum over the products that the board may rank.
    pub totals: Vec<Amount>,
    pub rows: Vec<LeaderboardRow>,
    /// The rank that the next page starts at.
    pub next_rank: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeaderboardRow {
    pub standing: Standing,
    /// In the period before.
    pub last_rank: Option<u32>,
    /// What each slice of the period so far would score by itself.
    pub trend: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProductReport {
    pub context: Context,
    pub standing: Standing,
    pub absence: Option<Absence>,
    /// The periods up to this one, oldest first.
    pub history: Vec<(Bounds, Standing)>,
}

/// Why a product has no rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    NeverSeen,
    Excluded,
    SoldOut,
    OtherCategory,
    NoScore,
}

/// A ranking's top under its own weights and under a candidate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub context: Context,
    /// The candidate, with what it omitted filled in.
    pub weights: Weights,
    pub current: Vec<ComparedStanding>,
    pub candidate: Vec<ComparedStanding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparedStanding {
    pub standing: Standing,
    /// On the other side of the comparison.
    pub other_rank: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct BacktestRequest {
    /// Those that are omitted stay as they are in force.
    pub weights: Weights,
    /// The first day to rank.
    pub from: NaiveDate,
    /// The last day to rank: at most 90 days in all. A day counts once the day after it has closed.
    pub to: NaiveDate,
    /// The size of the top, at most 1,000.
    pub top: usize,
}

/// How well each day's top would have foretold the next day's sales. Days before one with no sales are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Backtest {
    pub days: Vec<BacktestDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BacktestDay {
    pub date: NaiveDate,
    /// The next day's sales of all products that the board may rank.
    pub next_day_sales: Amount,
    /// The share of them, from 0 to 1, that went to the top under the weights in force.
    pub current: f64,
    /// The same under the candidate weights.
    pub candidate: f64,
}

/// The periods that a new version would change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    pub board: Board,
    pub metrics: Vec<Metric>,
    /// The version in force, and the number of the newest.
    pub current: Version,
    pub newest_version: i32,
    pub starts_at: DateTime<Utc>,
    pub periods: Vec<PeriodImpact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeriodImpact {
    pub period: Period,
    /// The one that is open when the version starts.
    pub open: Bounds,
    /// How many closed ones are recomputed, and when the first of them starts.
    pub recomputed: u32,
    pub first_recomputed: Option<Bounds>,
}

/// Today on the default board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankingSummary {
    pub ranked: u32,
    pub views: i64,
    pub sales: Amount,
    pub leaders: Vec<(Arc<Product>, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub context: Context,
    pub standings: Vec<Standing>,
}

/// One term of a score.
#[derive(Clone, Debug, PartialEq)]
pub struct Term<'a> {
    pub metric: &'a Metric,
    pub total: Amount,
    pub weight: f64,
    pub points: f64,
}

impl Standing {
    /// With the carry, these add up to the score.
    pub fn terms<'a>(&self, metrics: &'a [Metric], weights: &Weights) -> Vec<Term<'a>> {
        let term = |metric: &'a Metric| {
            let (total, weight) = (self.metrics.of(&metric.name), weights.of(&metric.name));
            Term { metric, total, weight, points: metric.scale.signal(total) * weight }
        };
        metrics.iter().map(term).collect()
    }
}
