//! The state of the installation and of its background work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use crate::jobs::Task;

pub const MAX_WAIT_SECONDS: f64 = 60.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Status {
    /// Whether all due work that was acknowledged before the call shows in reads.
    pub idle: bool,
    /// How much of that work is left, by kind.
    pub backlog: BTreeMap<String, i64>,
    /// False while Redis is away and reads come from Postgres.
    pub cache_available: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct StatusRequest {
    /// How many seconds to wait for `idle`, at most 60.
    pub wait: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Installation {
    /// The IANA zone in which the console shows times.
    pub time_zone: String,
    pub is_demo: bool,
}
