//! What is counted about a product.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Amount, BUILT_IN_EVENT_TYPES};
use crate::{Problem, limits};

pub const MAX_CUSTOM_METRICS: usize = 12;
const MAX_METRIC_NAME_CHARS: usize = 40;
const MAX_EVENT_TYPE_CHARS: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Metric {
    /// Also the name of its weight.
    pub name: String,
    /// Null for the built-in `views`, `likes`, `sales` and `units`.
    pub event_type: Option<String>,
    pub aggregate: Aggregate,
    pub scale: Scale,
}

/// A custom metric. It cannot be changed later, since that would rewrite past rankings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewMetric {
    /// Lower-case letters, digits and `_`, such as `carts`.
    pub name: String,
    /// The `type` of its events, such as `ADDED_TO_CART`.
    pub event_type: String,
    pub aggregate: Aggregate,
    pub scale: Scale,
}

/// `count` adds 1 for each event, and `sum` adds its `value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    Count,
    Sum,
}

/// The weight multiplies the total if `linear`, and ln(1 + max(0, total)) if `logarithmic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Linear,
    Logarithmic,
}

/// A product's totals in one period.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Totals {
    pub views: i64,
    pub likes: i64,
    pub sales: Amount,
    /// Units sold, less units refunded.
    pub units: i64,
    /// Each custom metric, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub custom: BTreeMap<String, Amount>,
}

impl NewMetric {
    pub fn check(&self) -> Result<(), Problem> {
        limits::check_required_text("name", &self.name, MAX_METRIC_NAME_CHARS)?;
        limits::check_required_text("event_type", &self.event_type, MAX_EVENT_TYPE_CHARS)?;
        let is_plain = self.name.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_');
        if !is_plain || !self.name.starts_with(|it: char| it.is_ascii_lowercase()) {
            let detail = "a name starts with a letter, and holds only lower-case letters, digits and _";
            return Err(Problem::new(422, "invalid_metric_name", detail).at("name"));
        }
        if ["carry", "score", "rank"].contains(&self.name.as_str()) {
            return Err(Problem::conflict("metric_exists", "this name already means something else").at("name"));
        }
        if self.event_type.chars().any(|it| it.is_whitespace() || it.is_control()) {
            return Err(Problem::new(422, "invalid_event_type", "an event type holds no spaces").at("event_type"));
        }
        if BUILT_IN_EVENT_TYPES.contains(&self.event_type.as_str()) {
            return Err(Problem::conflict("metric_exists", "this event type is built in").at("event_type"));
        }
        Ok(())
    }
}

impl Scale {
    /// What the metric's weight multiplies.
    pub fn signal(self, total: Amount) -> f64 {
        match self {
            Self::Linear => total.to_f64(),
            Self::Logarithmic => total.to_f64().max(0.0).ln_1p(),
        }
    }
}

impl Totals {
    pub fn of(&self, metric: &str) -> Amount {
        match metric {
            "views" => Amount::whole(self.views),
            "likes" => Amount::whole(self.likes),
            "sales" => self.sales,
            "units" => Amount::whole(self.units),
            custom => self.custom.get(custom).copied().unwrap_or_default(),
        }
    }
}
