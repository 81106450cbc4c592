use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{PostId, Problem, UserId, limits, users::UserName};

pub const MAX_BODY_CHARS: usize = 10_000;
pub const MAX_DATA_BYTES: usize = 16 * 1024;
/// Room for a caller's clock that runs fast. A post from the future would stay on top of every feed.
pub const MAX_TIME_AHEAD: TimeDelta = TimeDelta::minutes(5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewPost {
    /// With an id, the request is safe to repeat. By default, a random one.
    pub id: Option<PostId>,
    pub author: UserId,
    /// At most 10,000 characters.
    pub body: String,
    /// Any JSON of at most 16 KB. It comes back exactly as it was sent.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Value>))]
    pub data: Option<PostData>,
    /// By default, now. At most five minutes ahead.
    pub created_at: Option<DateTime<Utc>>,
}

/// Changes the fields that are given. The post keeps its place in feeds.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PostEdit {
    pub body: Option<String>,
    /// Null removes it.
    #[serde(default, deserialize_with = "given")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Value>))]
    pub data: Option<Option<PostData>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Post {
    pub id: PostId,
    pub author: UserName,
    /// Empty once the post is deleted.
    pub body: String,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Value>))]
    pub data: Option<PostData>,
    pub created_at: DateTime<Utc>,
    pub edited_at: Option<DateTime<Utc>>,
    pub status: PostStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum PostStatus {
    Live,
    Hidden,
    Deleted,
}

/// The caller's JSON, kept as text so that no number is rounded and no key is moved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PostData(Arc<RawValue>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PostBatch {
    pub posts: Vec<NewPost>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PostsSaved {
    pub accepted: u64,
    pub duplicates: u64,
    pub rejected: Vec<RejectedPost>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RejectedPost {
    /// The post's place in the batch, from 0.
    pub index: usize,
    pub code: String,
    pub detail: String,
}

impl NewPost {
    pub fn new(author: UserId, body: impl Into<String>) -> Self {
        Self { id: None, author, body: body.into(), data: None, created_at: None }
    }

    pub fn check(&self, now: DateTime<Utc>) -> Result<(), Problem> {
        limits::check_text("body", &self.body, MAX_BODY_CHARS)?;
        self.data.iter().try_for_each(PostData::check)?;
        self.created_at.into_iter().try_for_each(|time| limits::check_time("created_at", time))?;
        if self.created_at.is_some_and(|time| time > now + MAX_TIME_AHEAD) {
            let detail = format!("created_at lies more than {} minutes in the future", MAX_TIME_AHEAD.num_minutes());
            return Err(Problem::invalid("created_at", detail));
        }
        Ok(())
    }
}

impl PostEdit {
    pub fn check(&self) -> Result<(), Problem> {
        self.body.iter().try_for_each(|body| limits::check_text("body", body, MAX_BODY_CHARS))?;
        self.data.iter().flatten().try_for_each(PostData::check)
    }
}

impl PostData {
    pub fn from_json(json: String) -> serde_json::Result<Self> {
        Ok(Self(RawValue::from_string(json)?.into()))
    }

    pub fn as_json(&self) -> &str {
        self.0.get()
    }

    /// Also refuses what would break the decoder of a feed's reader: deep nesting, half a surrogate pair.
    fn check(&self) -> Result<(), Problem> {
        if self.as_json().len() > MAX_DATA_BYTES {
            return Err(Problem::too_large("data", format!("data holds at most {MAX_DATA_BYTES} bytes of JSON")));
        }
        let decoded = serde_json::from_str::<Value>(self.as_json());
        decoded.map(drop).map_err(|error| Problem::invalid("data", format!("data cannot be decoded: {error}")))
    }
}

impl PartialEq for PostData {
    fn eq(&self, other: &Self) -> bool {
        self.as_json() == other.as_json()
    }
}

/// Tells a null from a field that is left out.
fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
