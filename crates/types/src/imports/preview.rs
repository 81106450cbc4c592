//! How a file is understood, and why rows of it are refused.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DateOrder, DecimalMark, Setting};

/// Why a row, or a whole file, cannot be taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub english: String,
    pub korean: String,
    /// The setting that settles it, if one does.
    pub setting: Option<Setting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowProblem {
    /// The line where the row starts, or its row in a sheet, from 1.
    pub row: u64,
    pub cause: Cause,
}

/// What the first rows of a file give under some settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub fields: Vec<FieldSource>,
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// If a title or comments stand above the table.
    pub starts_at_row: Option<u64>,
    /// As given, or as the rows show.
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
    /// Why the file cannot be read at all.
    pub fault: Option<Cause>,
    /// How many of the first rows can be read, and how many cannot.
    pub readable: u64,
    pub refused: u64,
    /// The first few of those that can.
    pub rows: Vec<PreviewRow>,
    /// The first few of those that cannot, and the first that waits for each setting.
    pub problems: Vec<RowProblem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldSource {
    pub name: String,
    pub required: bool,
    /// The number of the column that it is read from.
    pub column: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// From 1.
    pub number: usize,
    /// The start of its header, or of its first value where no header was recognised.
    pub text: String,
    /// Whether that text, as a header, would name this column alone.
    pub is_name: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewRow {
    pub row: u64,
    /// The start of each field's value.
    pub values: BTreeMap<String, String>,
}

impl Preview {
    pub fn can_start(&self) -> bool {
        self.fault.is_none() && self.readable > 0
    }
}
