use serde::{Deserialize, Serialize};

use crate::{Problem, users::UserName};

pub const MIN_CACHED_POSTS: i64 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FeedSettings {
    /// With this many followers a user becomes a VIP. Below four fifths of it they cease to be one.
    pub vip_threshold: i64,
    /// How many posts a cached feed keeps. Older ones are read from storage.
    pub cached_posts: i64,
    /// How fast the rows of deleted accounts are removed, over all accounts.
    pub cleanup_rows_per_second: i64,
}

/// Changes the settings that are given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct FeedSettingsChange {
    pub vip_threshold: Option<i64>,
    pub cached_posts: Option<i64>,
    pub cleanup_rows_per_second: Option<i64>,
    /// The settings as they were read. If one that is given here has changed since, the answer is 409.
    pub seen: Option<FeedSettings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct VipOverride {
    pub vip: bool,
}

/// A VIP, or a user who is near to being one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Prominent {
    pub user: UserName,
    pub followers: i64,
    /// `followers` over `vip_threshold`.
    pub share_of_threshold: f64,
    pub reason: VipReason,
    pub is_deleted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum VipReason {
    OverThreshold,
    /// Below the threshold now, but not far enough to be demoted.
    WithinMargin,
    AlwaysByOverride,
    NeverByOverride,
    BelowThreshold,
}

/// How many users another threshold would move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThresholdEffect {
    pub current: FeedSettings,
    pub vip_threshold: i64,
    pub promoted: i64,
    pub demoted: i64,
}

impl FeedSettingsChange {
    pub fn applied_to(&self, current: &FeedSettings) -> Result<FeedSettings, Problem> {
        let setting = |name: &str, given: Option<i64>, least: i64, of: fn(&FeedSettings) -> i64| match given {
            None => Ok(of(current)),
            Some(value) if value < least => Err(Problem::invalid(name, format!("{name} must be at least {least}"))),
            Some(value) if value != of(current) && self.seen.as_ref().is_some_and(|seen| of(seen) != of(current)) => {
                Err(Problem::conflict("setting_changed", format!("{name} was changed to {} meanwhile", of(current)))
                    .at(name))
            }
            Some(value) => Ok(value),
        };
        Ok(FeedSettings {
            vip_threshold: setting("vip_threshold", self.vip_threshold, 1, |it| it.vip_threshold)?,
            cached_posts: setting("cached_posts", self.cached_posts, MIN_CACHED_POSTS, |it| it.cached_posts)?,
            cleanup_rows_per_second: setting("cleanup_rows_per_second", self.cleanup_rows_per_second, 1, |it| {
                it.cleanup_rows_per_second
            })?,
        })
    }
}

/// A VIP with fewer followers than this is demoted. The margin keeps a user at the threshold from flapping.
pub fn demotion_threshold(vip_threshold: i64) -> i64 {
    vip_threshold - vip_threshold / 5
}
