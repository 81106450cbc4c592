//! Reading a record's fields, and collecting them as an entry's JSON.

use chrono::{DateTime, NaiveDate, Utc};
use fanfare_types::Problem;
use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, RoundingStrategy};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::fault::fault;
use crate::table::Record;
use crate::values::{self, Cell};
use crate::{Fault, Setting};

const SPREADSHEET_ERRORS: [&str; 8] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];
const AMOUNT_DECIMALS: u32 = 6;

/// An entry's fields so far, each as JSON text, so that a post's `data` stays exactly as it was written.
#[derive(Default)]
pub(crate) struct Draft(pub Vec<(&'static str, String)>);

impl Draft {
    /// `None` leaves the field out.
    pub fn set(&mut self, name: &'static str, value: impl Serialize) {
        let json = serde_json::to_string(&value).expect("a field is plain data");
        if json != "null" {
            self.0.push((name, json));
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(field, _)| *field == name)
    }

    pub fn to_json(&self) -> String {
        let members: Vec<String> = self.0.iter().map(|(name, json)| format!("\"{name}\":{json}")).collect();
        format!("{{{}}}", members.join(","))
    }

    /// Applies the API's own rules here, where breaking one costs a row and not a batch.
    pub fn check<Wire: DeserializeOwned>(&self, check: fn(&Wire) -> Result<(), Problem>) -> Result<(), Fault> {
        let json = self.to_json();
        let entry =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&json)).map_err(|error| {
                let message = error.inner().to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                Fault::refusal("invalid_input", cause).at(error.path())
            })?;
        check(&entry).map_err(|problem| Fault::refusal(&problem.code, &problem.detail))
    }
}

impl Record<'_> {
    pub fn required<T>(&self, name: &str, read: impl FnOnce(&Cell) -> Result<T, Fault>) -> Result<T, Fault> {
        self.optional(name, read)?.ok_or_else(|| match self.has_column(name) {
            true => fault!("{name} is empty", "{name} 값이 비어 있습니다"),
            false => fault!("the file has no column {name}", "파일에 {name} 열이 없습니다").settled_by(Setting::Column),
        })
    }

    pub fn optional<T>(&self, name: &str, read: impl FnOnce(&Cell) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        let value = match self.cell(name) {
            Cell::Empty => return Ok(None),
            // How Postgres and MySQL export a null.
            Cell::Typed(text) if text == "\\N" || text == "NULL" => return Ok(None),
            Cell::Typed(text) if SPREADSHEET_ERRORS.contains(&text.as_str()) => {
                Err(fault!("is a spreadsheet's error", "스프레드시트의 오류 값입니다").about(text))
            }
            cell => read(cell),
        };
        value.map(Some).map_err(|fault| fault.at(name))
    }

    pub fn id(&self, cell: &Cell) -> Result<String, Fault> {
        values::read_id(cell, self.layout.ids_as_written)
    }

    pub fn time(&self, name: &str) -> Result<Option<DateTime<Utc>>, Fault> {
        self.optional(name, |cell| values::read_time(cell, self.layout.times))
    }

    pub fn date(&self, cell: &Cell) -> Result<NaiveDate, Fault> {
        values::read_date(cell, self.layout.times.date_order)
    }

    /// Rounded as the server would, so that a spreadsheet's noise in the last digits makes no other row of it.
    pub fn amount(&self, cell: &Cell) -> Result<String, Fault> {
        let number = self.number(cell)?;
        Ok(number
            .round_dp_with_strategy(AMOUNT_DECIMALS, RoundingStrategy::MidpointAwayFromZero)
            .normalize()
            .to_string())
    }

    pub fn count(&self, name: &str) -> Result<Option<i64>, Fault> {
        self.optional(name, |cell| {
            let whole = Some(self.number(cell)?).filter(Decimal::is_integer);
            let whole = whole.ok_or_else(|| fault!("is not a whole number", "정수가 아닙니다").about(cell.text()))?;
            whole.to_i64().ok_or_else(|| fault!("is too large", "너무 큽니다").about(cell.text()))
        })
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, Fault> {
        self.optional(name, |cell| Ok(cell.prose()))
    }

    pub fn yes_or_no(&self, name: &str) -> Result<Option<bool>, Fault> {
        self.optional(name, |cell| match cell.text().to_ascii_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "1" => Ok(true),
            "false" | "f" | "no" | "n" | "0" => Ok(false),
            _ => Err(fault!("is neither true nor false", "true도 false도 아닙니다").about(cell.text())),
        })
    }

    pub fn json(&self, name: &str) -> Result<Option<Box<RawValue>>, Fault> {
        self.optional(name, |cell| {
            RawValue::from_string(cell.text().to_owned()).or_else(|error| match cell {
                Cell::Exact(text) => Ok(serde_json::value::to_raw_value(text).expect("a string is plain data")),
                _ => Err(fault!("is not JSON: {error}", "JSON이 아닙니다 ({error})").about(cell.text())),
            })
        })
    }

    fn number(&self, cell: &Cell) -> Result<Decimal, Fault> {
        values::read_number(cell, self.layout.outline.decimal_mark)
    }
}
