//! JSON that is taken apart one level at a time, so that numbers keep every digit and `data` its spelling.

use std::{collections::BTreeMap, fmt::Display};

use fanfare_types::Problem;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub struct Object<'a>(pub BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    pub fn read(json: &'a RawValue) -> Result<Self, Problem> {
        serde_json::from_str(json.get()).map(Self).map_err(|_| malformed("a JSON object was expected"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A null is taken for a member that is not there.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied().filter(|value| value.get() != "null")
    }
}

pub fn decode<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, Problem> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json.get())).map_err(malformed)
}

/// The content of a string.
pub fn text(json: &RawValue) -> Option<String> {
    serde_json::from_str(json.get()).ok()
}

pub fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("a value is plain data")
}

/// The object's text with one more member at its end. All else stays as it was sent, for the operation to judge.
pub fn with_member(
    json: &RawValue,
    object: &Object<'_>,
    name: &str,
    value: &RawValue,
) -> Result<Box<RawValue>, Problem> {
    let (open, comma) = (&json.get()[..json.get().len() - 1], if object.0.is_empty() { "" } else { "," });
    RawValue::from_string(format!("{open}{comma}{name:?}:{value}}}")).map_err(malformed)
}

pub fn malformed(cause: impl Display) -> Problem {
    Problem::new(400, "invalid_input", format!("{:.500}", cause.to_string()))
}
