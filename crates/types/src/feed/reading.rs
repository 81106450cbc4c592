use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::PostData;
use crate::{PageRequest, PostId, users::UserName};

/// Newer posts are counted up to here.
pub const MAX_NEWER_COUNT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FeedItem {
    pub id: PostId,
    pub author: UserName,
    pub body: String,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Value>))]
    pub data: Option<PostData>,
    pub created_at: DateTime<Utc>,
    pub edited_at: Option<DateTime<Utc>>,
    /// Only in a preview.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<Via>,
}

/// How a post reached a page of a feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// From the stored posts: by this read, or by the one that built the reader's cached feed.
    Storage,
    /// From a VIP's cached posts.
    Pulled,
    /// Added to the reader's cached feed by a fan-out.
    Pushed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct NewerRequest {
    /// The id of the newest post that the reader has. It may have been deleted since.
    pub than: PostId,
    /// How many items to return: 20 by default, at most 100.
    pub limit: Option<usize>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewerPosts {
    /// Newest first.
    pub items: Vec<FeedItem>,
    /// Null once the page reaches the post that was named.
    pub next_cursor: Option<String>,
    /// The newer posts on this page and the following ones, counted up to 1,000.
    pub count: usize,
}

impl NewerRequest {
    pub fn page(&self) -> PageRequest {
        PageRequest { limit: self.limit, cursor: self.cursor.clone() }
    }
}
