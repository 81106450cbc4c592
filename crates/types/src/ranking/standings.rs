//! Rankings as they are read.

use std::{fmt, str::FromStr, sync::Arc};

use chrono::{DateTime, FixedOffset, NaiveDate, Utc};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Product, Totals, Weights};
use crate::Problem;

pub const MAX_RANKING_LIMIT: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Hourly,
    #[serde(rename = "last_24h")]
    Last24Hours,
    #[default]
    Daily,
    Weekly,
    Monthly,
    Yearly,
}

/// A date in the board's zone, or an RFC 3339 time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Date(NaiveDate),
    Time(DateTime<Utc>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct RankingRequest {
    /// A date in the board's zone, or a time. Now, by default.
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub at: Option<At>,
    /// Look at the period under this version of the weights, with the carry that it has. Nothing changes.
    pub weights_version: Option<i32>,
    /// How many items to return: 20 by default, at most 1,000.
    pub limit: Option<usize>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct RankRequest {
    /// A date in the board's zone, or a time. Now, by default.
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub at: Option<At>,
    /// Look at the period under this version of the weights, with the carry that it has. Nothing changes.
    pub weights_version: Option<i32>,
}

/// From `start` up to, but without, `end`, with the offsets of the board's zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Bounds {
    pub start: DateTime<FixedOffset>,
    pub end: DateTime<FixedOffset>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RankingPage {
    pub period: Bounds,
    /// How many products are ranked.
    pub total: u32,
    pub weights_version: i32,
    pub items: Vec<Standing>,
    /// Pass it as `cursor` for the next page. Null on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Standing {
    /// From 1. Null if the product is not ranked.
    pub rank: Option<u32>,
    #[cfg_attr(feature = "openapi", schema(value_type = Product))]
    pub product: Arc<Product>,
    pub score: f64,
    pub carry: f64,
    pub metrics: Totals,
    /// A pin, and not the score, gives it this rank.
    pub pinned: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PreviewRequest {
    /// Those that are omitted stay as the period has them.
    pub weights: Weights,
    pub period: Period,
    /// A date in the board's zone, or a time. Now, by default.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub at: Option<At>,
    /// 20 by default, at most 1,000.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Preview {
    pub period: Bounds,
    pub total: u32,
    /// The version that `previous_rank` comes from.
    pub weights_version: i32,
    pub items: Vec<PreviewItem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PreviewItem {
    #[serde(flatten)]
    pub standing: Standing,
    /// Under the period's own weights.
    pub previous_rank: Option<u32>,
}

impl Period {
    pub const ALL: [Self; 6] =
        [Self::Hourly, Self::Last24Hours, Self::Daily, Self::Weekly, Self::Monthly, Self::Yearly];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Hourly => "hourly",
            Self::Last24Hours => "last_24h",
            Self::Daily => "daily",
            Self::Weekly => "weekly",
            Self::Monthly => "monthly",
            Self::Yearly => "yearly",
        }
    }
}

impl FromStr for Period {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let found = Self::ALL.into_iter().find(|period| period.as_str() == text);
        found.ok_or_else(|| Problem::invalid("period", format!("{text:?} is not a period")))
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for At {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let time = || DateTime::parse_from_rfc3339(text).map(|time| Self::Time(time.to_utc()));
        let detail = "write a date, such as 2026-07-16, or an RFC 3339 time; in a URL, its + is %2B";
        text.parse().map(Self::Date).or_else(|_| time()).map_err(|_| Problem::invalid("at", detail))
    }
}

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Date(date) => date.fmt(f),
            Self::Time(time) => write!(f, "{time:?}"),
        }
    }
}

impl Serialize for At {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for At {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
