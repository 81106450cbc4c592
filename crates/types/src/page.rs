//! Paging. A cursor is the position after a page's last item, as JSON in URL-safe base64.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Problem;

pub const DEFAULT_LIMIT: usize = 20;
pub const MAX_LIMIT: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` for the next page. Null on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct PageRequest {
    /// How many items to return: 20 by default, at most 100.
    pub limit: Option<usize>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

/// A place in one kind of list.
pub trait Position: Serialize + DeserializeOwned {
    /// Names the list and the version of its position, so that another list's cursor is refused.
    const KIND: &'static str;

    fn to_cursor(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&(Self::KIND, self)).expect("a position is plain data"))
    }

    fn from_cursor(cursor: &str) -> Result<Self, Problem> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).unwrap_or_default();
        match serde_json::from_slice::<(&str, Self)>(&bytes) {
            Ok((kind, position)) if kind == Self::KIND => Ok(position),
            _ => Err(Problem::new(400, "invalid_cursor", "this cursor does not come from this list").at("cursor")),
        }
    }
}

impl<T> Page<T> {
    /// A list that is short by its nature, and comes in one page.
    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next_cursor: None }
    }

    /// Makes a page from up to `limit + 1` rows. The extra row only shows that another page follows.
    pub fn from_rows<R, P: Position>(
        mut rows: Vec<R>,
        limit: usize,
        position: impl FnOnce(&R) -> P,
        item: impl FnMut(R) -> T,
    ) -> Self {
        let more = rows.len() > limit;
        rows.truncate(limit);
        let next_cursor = rows.last().filter(|_| more).map(|last| position(last).to_cursor());
        Self { items: rows.into_iter().map(item).collect(), next_cursor }
    }
}

impl PageRequest {
    pub fn first(limit: usize) -> Self {
        Self { limit: Some(limit), cursor: None }
    }

    pub fn limit(&self) -> Result<usize, Problem> {
        self.limit_up_to(MAX_LIMIT)
    }

    pub fn limit_up_to(&self, max: usize) -> Result<usize, Problem> {
        match self.limit.unwrap_or(DEFAULT_LIMIT) {
            limit if (1..=max).contains(&limit) => Ok(limit),
            _ => Err(Problem::invalid("limit", format!("limit must lie from 1 to {max}"))),
        }
    }

    pub fn after<P: Position>(&self) -> Result<Option<P>, Problem> {
        self.cursor.as_deref().filter(|cursor| !cursor.is_empty()).map(P::from_cursor).transpose()
    }
}
