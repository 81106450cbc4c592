//! Reads one entry of a batch as a fact, or says what is wrong with it.

use std::{borrow::Cow, fmt};

use chrono::{DateTime, Datelike, TimeDelta, Utc};
use fanfare_types::{
    EventId, InvalidId, ProductId,
    ranking::{
        Aggregate, Amount, DailyMetrics, FIRST_YEAR, MAX_PRICE, MAX_QUANTITY, Metric, PAYMENT_REFUNDED,
        PAYMENT_SUCCEEDED, PRODUCT_LIKED, PRODUCT_UNLIKED, PRODUCT_VIEWED,
    },
};
use serde::{Deserialize, Deserializer, de};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::span::{Slot, quarter_of, utc_midnight};

/// The keys of the built-in metrics.
pub const VIEWS: u8 = 0;
pub const LIKES: u8 = 1;
pub const SALES: u8 = 2;
pub const UNITS: u8 = 3;

pub const UNKNOWN_TYPE: &str = "unknown_type";

const MAX_AHEAD: TimeDelta = TimeDelta::hours(1);
const MAX_DAILY_TOTAL: Amount = Amount::whole(1_000_000_000_000_000);
const MAX_OTHER_FIELDS_SHOWN: usize = 10;

/// Something that is to be counted once.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// Equal for repeats of one fact.
    pub fingerprint: Uuid,
    /// Equal for repeats that agree on the amounts.
    pub terms: i64,
    pub product: ProductId,
    pub slot: Slot,
    pub amounts: Vec<(u8, Amount)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: &'static str,
    pub detail: String,
}

/// What reading an event depends on.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub now: DateTime<Utc>,
    pub needs_time: bool,
    /// By key. Only the custom ones are looked at.
    pub metrics: &'a [Metric],
}

pub fn read_event(entry: &RawValue, circumstances: Circumstances<'_>) -> Result<Fact, Fault> {
    let fields: Fields =
        serde_json::from_str(entry.get()).map_err(|_| fault("invalid_event", "an event is an object"))?;
    if let Some(fault) = fields.fault {
        return Err(fault);
    }
    let [id, kind, product, occurred_at, price, quantity, value] = fields.known;
    let id = read_id("id", id, EventId::new)?;
    let product = read_id("product", product, ProductId::new)?;
    let kind = text(required("type", kind)?);
    let time = match occurred_at {
        None if !circumstances.needs_time => circumstances.now,
        given => read_time(required("occurred_at", given)?, circumstances.now)?,
    };
    let amounts = match &*kind {
        PRODUCT_VIEWED => vec![(VIEWS, Amount::ONE)],
        PRODUCT_LIKED => vec![(LIKES, Amount::ONE)],
        PRODUCT_UNLIKED => vec![(LIKES, -Amount::ONE)],
        PAYMENT_SUCCEEDED | PAYMENT_REFUNDED => {
            let price = read_amount("price", "invalid_price", price)?;
            let quantity = quantity.map_or(Ok(Amount::ONE), read_quantity)?;
            let units = if kind == PAYMENT_SUCCEEDED { quantity } else { -quantity };
            vec![(SALES, price.times(units)), (UNITS, units)]
        }
        custom => {
            match circumstances.metrics.iter().zip(0..).find(|(it, _)| it.event_type.as_deref() == Some(custom)) {
                Some((Metric { aggregate: Aggregate::Count, .. }, key)) => vec![(key, Amount::ONE)],
                Some((_, key)) => vec![(key, read_amount("value", "invalid_value", value)?)],
                None => return Err(fault(UNKNOWN_TYPE, format!("{} is not an event type", quoted(custom)))),
            }
        }
    };
    let fingerprint = fingerprint([id.as_str(), &kind, product.as_str()]);
    Ok(Fact { fingerprint, terms: terms(&amounts), product, slot: Slot::Time(quarter_of(time)), amounts })
}

/// A date's row for a product counts once for each choice of columns, so views and sales may come in two files.
pub fn read_daily_metrics(entry: &RawValue, now: DateTime<Utc>) -> Result<Fact, Fault> {
    let row: DailyMetrics =
        serde_json::from_str(entry.get()).map_err(|error| fault("invalid_row", quoted(&error.to_string())))?;
    if row.date.year() < FIRST_YEAR || row.date > (now + TimeDelta::days(1)).date_naive() {
        return Err(fault("time_out_of_range", format!("date must lie from the year {FIRST_YEAR} to today")));
    }
    let given = [(VIEWS, row.views.map(Amount::whole)), (LIKES, row.likes.map(Amount::whole)), (SALES, row.sales)];
    let amounts: Vec<_> = given.into_iter().filter_map(|(metric, amount)| Some((metric, amount?))).collect();
    if amounts.is_empty() {
        return Err(fault("missing_field", "a row needs views, likes or sales"));
    }
    let is_in_range = |(_, amount): &(u8, Amount)| (-MAX_DAILY_TOTAL..=MAX_DAILY_TOTAL).contains(amount);
    if row.views.is_some_and(|views| views < 0) || !amounts.iter().all(is_in_range) {
        return Err(fault("invalid_value", "a day's total lies within 10^15 of zero, and views cannot be negative"));
    }
    let columns: String = amounts.iter().map(|(metric, _)| format!(" {metric}")).collect();
    let fingerprint = fingerprint([&row.date.to_string(), &columns, row.product.as_str()]);
    let slot = Slot::Date(utc_midnight(row.date));
    Ok(Fact { fingerprint, terms: terms(&amounts), product: row.product, slot, amounts })
}

/// A refused event as it is kept: short, and without the values of fields that Fanfare does not know.
pub fn outline(entry: &RawValue) -> String {
    let Ok(fields) = serde_json::from_str::<Fields>(entry.get()) else { return format!("{:.100}", entry.get()) };
    let known = KNOWN_FIELDS.iter().zip(fields.known);
    let known = known.filter_map(|(name, value)| Some(format!("{name:?}: {:.200}", value?.get())));
    let others = fields.others.iter().map(|name| format!("{}: …", quoted(name)));
    format!("{{{}}}", known.chain(others).collect::<Vec<_>>().join(", "))
}

const KNOWN_FIELDS: [&str; 7] = ["id", "type", "product", "occurred_at", "price", "quantity", "value"];

/// An event's fields, undecoded. A null is taken for a field that is not there.
#[derive(Default)]
struct Fields<'a> {
    known: [Option<&'a RawValue>; KNOWN_FIELDS.len()],
    others: Vec<Cow<'a, str>>,
    fault: Option<Fault>,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an event")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(name), value)) = map.next_entry::<_, Option<&RawValue>>()? {
            if let Some(index) = KNOWN_FIELDS.iter().position(|known| *known == name) {
                if std::mem::replace(&mut self.known[index], value).is_some() {
                    self.fault = Some(fault("invalid_event", format!("{name} is given twice")));
                }
                continue;
            }
            if let Some(meant) = misspelt(&name) {
                self.fault = Some(fault("misspelt_field", format!("{} must be spelt {meant:?}", quoted(&name))));
            }
            if self.others.len() < MAX_OTHER_FIELDS_SHOWN {
                self.others.push(name);
            }
        }
        Ok(self)
    }
}

/// `value` is left out: most events do not use it, and those that do are refused without it.
fn misspelt(name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !matches!(letter, '_' | '-' | ' ')).map(|letter| letter.to_ascii_lowercase())
    }
    KNOWN_FIELDS.into_iter().find(|known| *known != "value" && letters(known).eq(letters(name)))
}

fn required<'a>(field: &str, value: Option<&'a RawValue>) -> Result<&'a RawValue, Fault> {
    value.ok_or_else(|| fault("missing_field", format!("{field} is missing")))
}

/// A string's content, or anything else as it was written, so that a number keeps every digit.
fn text(value: &RawValue) -> Cow<'_, str> {
    let content = value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok()).flatten();
    content.map_or(Cow::Borrowed(value.get()), |Text(content)| content)
}

fn read_id<T>(field: &str, value: Option<&RawValue>, new: fn(String) -> Result<T, InvalidId>) -> Result<T, Fault> {
    let written = required(field, value)?.get();
    let id = match written.trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit()) {
        true => Ok(written.to_owned()),
        false => serde_json::from_str(written),
    };
    let id = id.map_err(|_| fault("invalid_id", format!("{field} must be a string or an integer")))?;
    new(id).map_err(|cause| fault("invalid_id", format!("{field}: {cause}")))
}

fn read_time(value: &RawValue, now: DateTime<Utc>) -> Result<DateTime<Utc>, Fault> {
    let detail = "occurred_at must be an RFC 3339 time with an offset, such as 2026-03-01T12:00:00Z";
    let time = DateTime::parse_from_rfc3339(&text(value)).map_err(|_| fault("invalid_time", detail))?.to_utc();
    if time.year() < FIRST_YEAR || time > now + MAX_AHEAD {
        let detail = format!("occurred_at must lie from the year {FIRST_YEAR} to an hour from now");
        return Err(fault("time_out_of_range", detail));
    }
    Ok(time)
}

fn read_amount(field: &str, code: &'static str, value: Option<&RawValue>) -> Result<Amount, Fault> {
    let amount = text(required(field, value)?).parse().ok();
    let amount = amount.filter(|amount| (Amount::ZERO..=MAX_PRICE).contains(amount));
    amount.ok_or_else(|| fault(code, format!("{field} must be a decimal number from 0 to 10^12")))
}

fn read_quantity(value: &RawValue) -> Result<Amount, Fault> {
    let quantity = text(value).parse::<Amount>().ok();
    let quantity = quantity.filter(|quantity| quantity.is_whole() && (1..=MAX_QUANTITY).contains(&quantity.to_count()));
    quantity.ok_or_else(|| fault("invalid_quantity", "quantity must be a whole number from 1 to 10^9"))
}

/// No part can hold a NUL, so different parts never run together alike.
fn fingerprint(parts: [&str; 3]) -> Uuid {
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    Uuid::from_bytes(*hash.first_chunk().expect("a hash has 32 bytes"))
}

/// Most events add 1 to one metric, and are spared the hash.
fn terms(amounts: &[(u8, Amount)]) -> i64 {
    if let [(_, amount)] = amounts
        && *amount == Amount::ONE
    {
        return 0;
    }
    let hash = Sha256::digest(serde_json::to_vec(amounts).expect("amounts are plain data"));
    i64::from_be_bytes(*hash.first_chunk().expect("a hash has 32 bytes"))
}

fn fault(code: &'static str, detail: impl Into<String>) -> Fault {
    Fault { code, detail: detail.into() }
}

fn quoted(text: &str) -> String {
    format!("{:?}", format!("{text:.120}"))
}
