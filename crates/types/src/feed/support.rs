//! What staff see of a feed's workings.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Post, Via};
use crate::{PostId, users::Act};

/// A post's position in a feed is counted up to here.
pub const MAX_POSITION: i64 = 10_000;

/// Why a post is, or is not, in a user's feed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Explanation {
    pub verdict: Verdict,
    /// Who hid, suspended or deleted, and when.
    pub cause: Option<Act>,
    /// From 1, for a post that is shown. Null past 10,000.
    pub position: Option<i64>,
    pub via: Option<Via>,
    pub follows_author: bool,
    pub post: Post,
    pub fan_out: Option<FanOut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Shown,
    PostDeleted,
    AuthorDeleted,
    PostHidden,
    AuthorSuspended,
    NotFollowing,
    FanOutUnderWay,
    /// The cache lacks a post that it should hold. A rebuild mends it.
    MissingFromCache,
}

/// The delivery of one post.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FanOut {
    pub state: FanOutState,
    /// The author's followers when it was queued.
    pub followers: i64,
    /// The followers that it has gone through.
    pub visited: i64,
    /// Those of them who had a cached feed. The others get the post when they next read.
    pub delivered: i64,
    pub queued_at: DateTime<Utc>,
    /// Until it finished, or until now.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum FanOutState {
    UnderWay,
    Pushed,
    /// The author is a VIP: the post was cached once, for readers to pull.
    Pulled,
    /// Redis was away, so all cached feeds were given up instead.
    Bypassed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PostReport {
    pub post: Post,
    /// Who hid or deleted it, and when.
    pub removed: Option<Act>,
    pub fan_out: Option<FanOut>,
}

/// A reader's cached feed, compared with the stored posts as far back as it claims to be complete.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FeedCheck {
    pub cache: CacheState,
    /// How many posts the cache shows.
    pub cached_posts: usize,
    /// How many VIPs' posts are merged in.
    pub pulled_authors: usize,
    /// Not in the cache yet, with their fan-out under way.
    pub arriving: Vec<PostId>,
    pub missing: Vec<PostId>,
    pub unexpected: Vec<PostId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum CacheState {
    Matches,
    Differs,
    /// The user has not read lately, or has changed their follows since. The next read builds it.
    NotCached,
    /// Redis is away, and reads come from the stored posts.
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FeedSummary {
    pub vips: i64,
    pub fan_outs_under_way: i64,
    /// From queued to delivered, over the latest 1,000 posts.
    pub median_fan_out_seconds: Option<f64>,
}
