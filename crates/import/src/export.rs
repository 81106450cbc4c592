//! The one CSV writer, for files that will be opened in a spreadsheet.
//!
//! A file starts with a byte-order mark, without which Excel reads UTF-8 as a legacy encoding. CSV has no
//! types, and quotes do not stop a spreadsheet from running `=A1` or turning `00123` into 123. Such text
//! gets a leading apostrophe, which the importer takes off again.

use std::io::{self, Write};

use chrono::{DateTime, Month, NaiveDate, SecondsFormat, TimeZone};
use rust_decimal::Decimal;

use crate::values::is_digits;

pub const CONTENT_TYPE: &str = "text/csv; charset=utf-8";

/// Writes a header, and then rows of as many cells.
pub struct CsvWriter<W: Write>(csv::Writer<W>);

/// One value of a row. Strings, numbers, dates, times and options of them convert with `into`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell(String);

/// A whole file in memory, for a download of bounded size.
pub fn to_bytes<Row>(header: &[&str], rows: impl IntoIterator<Item = Row>) -> io::Result<Vec<u8>>
where
    Row: IntoIterator<Item = Cell>,
{
    let mut writer = CsvWriter::new(Vec::new(), header)?;
    rows.into_iter().try_for_each(|row| writer.row(row))?;
    writer.finish()
}

impl<W: Write> CsvWriter<W> {
    pub fn new(mut output: W, header: &[&str]) -> io::Result<Self> {
        output.write_all("\u{feff}".as_bytes())?;
        let mut writer = Self::continuing(output);
        writer.row(header.iter().map(Cell::text))?;
        Ok(writer)
    }

    /// For a later chunk of a streamed file: rows, with no header.
    pub fn continuing(output: W) -> Self {
        Self(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).flexible(true).from_writer(output))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> io::Result<()> {
        Ok(self.0.write_record(cells.into_iter().map(|cell| cell.0))?)
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

impl Cell {
    /// Text or an id, which a spreadsheet must neither run nor reshape.
    pub fn text(text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        Self(if needs_guard(text) { format!("'{text}") } else { text.to_owned() })
    }

    /// A number that the API carries as a decimal string, such as `sales`. Anything else is written as text.
    pub fn decimal(digits: &str) -> Self {
        let unsigned = digits.strip_prefix('-').unwrap_or(digits);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        if is_digits(whole) && is_digits(fraction) { Self(digits.to_owned()) } else { Self::text(digits) }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::decimal(&number.to_string())
    }
}

impl<Zone: TimeZone> From<DateTime<Zone>> for Cell {
    fn from(time: DateTime<Zone>) -> Self {
        Self(time.to_rfc3339_opts(SecondsFormat::AutoSi, true))
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

macro_rules! written_as_displayed {
    ($($type:ty),*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self(value.to_string())
            }
        }
    )*};
}

written_as_displayed!(i32, i64, i128, u32, u64, usize, bool, Decimal, NaiveDate);

/// The text that [`Cell::text`] was given, if `text` carries its apostrophe.
pub fn without_guard(text: &str) -> Option<&str> {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest))
}

/// Apostrophes of the text's own are looked past, so that adding one can always be undone.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    may_run(text) || would_be_reshaped(text.trim())
}

fn may_run(text: &str) -> bool {
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    text.starts_with(['\t', '\r', '\n']) || visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Whether a spreadsheet would take the text for a number or a date, and save it in another spelling.
fn would_be_reshaped(text: &str) -> bool {
    /// From here on, Excel shows and saves `1.23457E+11`.
    const SHORTENED_DIGITS: usize = 12;
    if is_digits(text) {
        return text.len() >= SHORTENED_DIGITS || (text.len() > 1 && text.starts_with('0'));
    }
    // As in `12E3`, `MAR1`, `SEPT2` and `9:30 AM`.
    let is_notation = |word: &str| match word.to_ascii_lowercase().as_str() {
        "" | "am" | "pm" | "sept" => true,
        "e" => !text.starts_with(word) && !text.ends_with(word),
        other => other.parse::<Month>().is_ok(),
    };
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || " .,-+/:%()$€£¥₩".contains(c))
        && text.split(|c: char| !c.is_ascii_alphabetic()).all(is_notation)
}
