//! Events and daily metrics on their way in. A batch is judged entry by entry.

use std::fmt;

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::value::RawValue;

use super::Amount;
use crate::{EventId, Problem, ProductId, limits::MAX_BATCH_ENTRIES};

pub const PRODUCT_VIEWED: &str = "PRODUCT_VIEWED";
pub const PRODUCT_LIKED: &str = "PRODUCT_LIKED";
pub const PRODUCT_UNLIKED: &str = "PRODUCT_UNLIKED";
pub const PAYMENT_SUCCEEDED: &str = "PAYMENT_SUCCEEDED";
pub const PAYMENT_REFUNDED: &str = "PAYMENT_REFUNDED";
pub const BUILT_IN_EVENT_TYPES: [&str; 5] =
    [PRODUCT_VIEWED, PRODUCT_LIKED, PRODUCT_UNLIKED, PAYMENT_SUCCEEDED, PAYMENT_REFUNDED];

pub const MAX_PRICE: Amount = Amount::whole(1_000_000_000_000);
pub const MAX_QUANTITY: i64 = 1_000_000_000;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct EventBatch {
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Event>))]
    pub events: Entries,
}

/// Counts once per `id`, `type` and `product`. Other fields are ignored, unless they misspell one of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Event {
    pub id: EventId,
    /// `PRODUCT_VIEWED`, `PRODUCT_LIKED`, `PRODUCT_UNLIKED`, `PAYMENT_SUCCEEDED`, `PAYMENT_REFUNDED`, or the event
    /// type of a custom metric.
    #[serde(rename = "type")]
    pub kind: String,
    pub product: ProductId,
    /// Now, by default. From the year 2000 to an hour ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occurred_at: Option<DateTime<Utc>>,
    /// For payments and refunds: from 0 to 10¹², as a string or a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Amount>,
    /// For payments and refunds: from 1 to 10⁹, and 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<i64>,
    /// What a summed custom metric adds up: from 0 to 10¹².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Amount>,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct MetricsBatch {
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<DailyMetrics>))]
    pub metrics: Entries,
}

/// A product's totals of one date, from another system. They count on that date in every board's zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DailyMetrics {
    pub date: NaiveDate,
    pub product: ProductId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub views: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sales: Option<Amount>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BatchOutcome {
    pub accepted: u64,
    pub duplicates: u64,
    pub rejected: Vec<Rejection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rejection {
    /// The entry's place in the batch, from 0.
    pub index: usize,
    pub code: String,
    pub detail: String,
}

/// What `POST /v1/events` has refused lately.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Refusals {
    /// The causes of the last seven days, the commonest first.
    pub causes: Vec<RefusalCause>,
    /// Newest first.
    pub latest: Vec<RefusedEvent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RefusalCause {
    pub code: String,
    pub last_day: i64,
    pub last_week: i64,
    pub last_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RefusedEvent {
    pub at: DateTime<Utc>,
    /// The name of the key that sent it.
    pub sender: String,
    pub code: String,
    pub detail: String,
    /// The event's known fields as they were sent. Other fields show their name alone: they may be personal data.
    pub event: String,
}

/// A batch's entries, still as JSON, so that one which cannot be decoded does not spoil the others.
#[derive(Debug, Serialize)]
pub struct Entries(Vec<Box<RawValue>>);

impl Entries {
    pub fn checked(&self, field: &str) -> Result<&[Box<RawValue>], Problem> {
        if self.0.len() > MAX_BATCH_ENTRIES {
            return Err(Problem::too_large(field, format!("a batch holds at most {MAX_BATCH_ENTRIES} entries")));
        }
        Ok(&self.0)
    }
}

impl<T: Serialize> FromIterator<T> for Entries {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        let encode = |entry| serde_json::value::to_raw_value(&entry).expect("an entry is plain data");
        Self(entries.into_iter().map(encode).collect())
    }
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

/// Keeps one entry past the limit, which is enough to refuse the batch, and skips the rest.
impl<'de> de::Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(entry) = list.next_element::<&RawValue>()? {
            if self.0.len() <= MAX_BATCH_ENTRIES {
                self.0.push(entry.to_owned());
            }
        }
        Ok(self)
    }
}
