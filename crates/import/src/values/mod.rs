//! What one cell means as an id, a number or a time. Nothing here does I/O.

mod date;
mod id;
mod number;
mod time;

pub use id::read_id;
pub use number::read_number;
pub use time::{TimeSettings, read_date, read_time};

pub(crate) use number::{comparable_number, shown_decimal_mark};
pub(crate) use time::{comparable_time, shown_date_order};

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::export;

/// A value, with what its format tells about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Empty,
    /// Text as a person or a spreadsheet wrote it, trimmed.
    Typed(String),
    /// Text that is meant exactly so: a JSON string, or a cell that was guarded against spreadsheets.
    Exact(String),
    /// A number of JSON or of a workbook, with a decimal point and no groups.
    Number(String),
    /// A workbook's date, year first and with its time of day.
    Date(String),
}

impl Cell {
    pub fn typed(text: &str) -> Self {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
        let as_formula = || text.strip_prefix("=\"")?.strip_suffix('"').filter(|inner| !inner.contains('"'));
        match export::without_guard(text).or_else(as_formula) {
            Some("") => Self::Empty,
            Some(exact) => Self::Exact(exact.to_owned()),
            None if text.is_empty() => Self::Empty,
            None => Self::Typed(text.to_owned()),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Typed(text) | Self::Exact(text) | Self::Number(text) | Self::Date(text) => text,
        }
    }

    /// Text for people to read. macOS saves accents and Hangul syllables in parts, which are joined again.
    pub(crate) fn prose(&self) -> String {
        match self {
            Self::Typed(text) if !text.is_ascii() => text.nfc().collect(),
            other => other.text().to_owned(),
        }
    }

    /// A number or a time, with the full-width digits and marks of East Asian keyboards as plain ones.
    pub(crate) fn narrow_text(&self) -> Cow<'_, str> {
        let narrow = |wide: char| match wide {
            '！'..='～' => char::from_u32(u32::from(wide) - u32::from('！') + u32::from('!')).unwrap_or(wide),
            other => other,
        };
        if self.text().is_ascii() { self.text().into() } else { self.text().chars().map(narrow).collect() }
    }

    pub(crate) fn into_text(self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Typed(text) | Self::Exact(text) | Self::Number(text) | Self::Date(text) => text,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
