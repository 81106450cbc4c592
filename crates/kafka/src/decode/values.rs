//! Debezium's encodings of times, decimals and JSON columns, as Kafka Connect's JSON converter writes them.

use std::ops::Range;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, Datelike, Utc};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::json;

const DAY: i128 = 86_400 * SECOND;
const SECOND: i128 = 1_000_000_000;
const MILLISECOND: i128 = 1_000_000;
const MICROSECOND: i128 = 1_000;
const NANOSECOND: i128 = 1;
const LIKELY_YEARS: Range<i32> = 1990..2200;

#[derive(Deserialize)]
pub struct Schema {
    field: Option<String>,
    name: Option<String>,
    #[serde(default)]
    fields: Vec<Schema>,
    parameters: Option<Parameters>,
}

#[derive(Deserialize)]
struct Parameters {
    scale: Option<String>,
}

#[derive(Deserialize)]
struct VariableScaleDecimal {
    scale: i16,
    value: String,
}

type Decoded = Result<Box<RawValue>, &'static str>;

impl Schema {
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.iter().find(|schema| schema.field.as_deref() == Some(name))
    }
}

/// Text is RFC 3339 already. A number counts from 1970 in UTC, in a unit that only the schema names.
pub fn time(value: &RawValue, schema: Option<&Schema>) -> Decoded {
    let Ok(count) = value.get().parse::<i64>() else { return Ok(value.to_owned()) };
    let time = match schema.and_then(|schema| schema.name.as_deref()) {
        Some("io.debezium.time.Date" | "org.apache.kafka.connect.data.Date") => in_unit(count, DAY),
        Some("io.debezium.time.Timestamp" | "org.apache.kafka.connect.data.Timestamp") => in_unit(count, MILLISECOND),
        Some("io.debezium.time.MicroTimestamp") => in_unit(count, MICROSECOND),
        Some("io.debezium.time.NanoTimestamp") => in_unit(count, NANOSECOND),
        Some(_) => return Err("its type is not a date or a timestamp"),
        None => likely_time(count),
    };
    time.map(|time| json::raw(&time)).ok_or("the time is out of range")
}

/// The units are so far apart that at most one of them gives a likely year.
fn likely_time(count: i64) -> Option<DateTime<Utc>> {
    let times = [DAY, SECOND, MILLISECOND, MICROSECOND, NANOSECOND].map(|unit| in_unit(count, unit));
    times.into_iter().flatten().find(|time| LIKELY_YEARS.contains(&time.year()))
}

fn in_unit(count: i64, unit: i128) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_micros((i128::from(count) * unit).div_euclid(MICROSECOND).try_into().ok()?)
}

/// A flag, or a time that is set. A deletion cannot be undone, so what is not clearly one or the other is refused.
pub fn mark(value: &RawValue) -> Result<bool, &'static str> {
    const UNCLEAR: &str = "it is neither a flag nor a likely time";
    let text = json::text(value).unwrap_or_else(|| value.get().to_owned());
    if let Ok(time) = DateTime::parse_from_rfc3339(&text) {
        return if LIKELY_YEARS.contains(&time.year()) { Ok(true) } else { Err(UNCLEAR) };
    }
    match text.to_lowercase().as_str() {
        "" | "0" | "false" | "f" | "no" | "n" => Ok(false),
        "1" | "true" | "t" | "yes" | "y" => Ok(true),
        other => other.parse().ok().and_then(likely_time).map(|_| true).ok_or(UNCLEAR),
    }
}

/// A JSON column comes as a string that holds the JSON. Other text stays a string.
pub fn document(value: &RawValue) -> Box<RawValue> {
    json::text(value).and_then(|text| RawValue::from_string(text).ok()).unwrap_or_else(|| value.to_owned())
}

/// A decimal becomes its digits. Anything else stays as it is.
pub fn scalar(value: &RawValue, schema: Option<&Schema>) -> Decoded {
    if let Ok(VariableScaleDecimal { scale, value }) = serde_json::from_str(value.get()) {
        return decimal(&value, scale);
    }
    let schema = schema.filter(|schema| schema.name.as_deref() == Some("org.apache.kafka.connect.data.Decimal"));
    let Some((schema, bytes)) = schema.zip(json::text(value)) else { return Ok(value.to_owned()) };
    let scale = schema.parameters.as_ref().and_then(|parameters| parameters.scale.as_ref()?.parse().ok());
    decimal(&bytes, scale.ok_or("the decimal's schema has no scale")?)
}

/// The unscaled number is in Base64: big-endian, in two's complement.
fn decimal(base64: &str, scale: i16) -> Decoded {
    let bytes = BASE64_STANDARD.decode(base64).map_err(|_| "the decimal is not Base64")?;
    let (first, rest) = bytes.split_first().ok_or("the decimal is empty")?;
    let unscaled = rest
        .iter()
        .try_fold(i128::from(first.cast_signed()), |sum, byte| sum.checked_mul(256)?.checked_add((*byte).into()));
    let unscaled = unscaled.ok_or("the decimal has more than 38 digits")?;
    Ok(json::raw(&if scale == 0 { unscaled.to_string() } else { format!("{unscaled}e{}", -i32::from(scale)) }))
}
