//! A file of refused rows, to mend and import again.
//!
//! It has the columns of the file that they came from, and then two notes: the row's number there, and the cause. The
//! reader looks past the notes, so a mended row gets the id that it would have had in the mended original. Rows of
//! JSON Lines come back as they were, each below a comment.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::export::{Cell, CsvWriter};
use crate::layout::key_of;
use crate::source::RawRow;
use crate::{DecimalMark, Outline, values};

pub(crate) const CAUSE_HEADER: &str = "fanfare_cause";
const ROW_HEADER: &str = "fanfare_row";

/// How the refused rows of one file are written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RefusedFile {
    Csv { columns: Vec<String> },
    JsonLines,
}

/// A row's number, its cells as they were written, and the cause in words.
pub type RefusedLine<'a> = (u64, &'a [String], &'a str);

impl RefusedFile {
    pub fn of(outline: &Outline) -> Self {
        if outline.is_json_lines { Self::JsonLines } else { Self::Csv { columns: outline.columns.clone() } }
    }

    /// The extension of its name, and its content type.
    pub fn format(&self) -> (&'static str, &'static str) {
        match self {
            Self::Csv { .. } => ("csv", crate::export::CONTENT_TYPE),
            Self::JsonLines => ("jsonl", "application/jsonl"),
        }
    }

    /// What comes before the rows.
    pub fn start(&self) -> io::Result<Vec<u8>> {
        let Self::Csv { columns } = self else { return Ok(Vec::new()) };
        let own = columns.iter().map(String::as_str).filter(|header| !is_note(&key_of(header)));
        CsvWriter::new(Vec::new(), &own.chain([ROW_HEADER, CAUSE_HEADER]).collect::<Vec<_>>())?.finish()
    }

    pub fn rows<'a>(&self, mut rows: impl Iterator<Item = RefusedLine<'a>>) -> io::Result<Vec<u8>> {
        let Self::Csv { columns } = self else {
            let mut lines = Vec::new();
            rows.try_for_each(|(number, line, cause)| {
                writeln!(lines, "# {number}: {}\n{}", cause.replace(char::is_control, " "), line.concat())
            })?;
            return Ok(lines);
        };
        let own: Vec<usize> = (0..columns.len()).filter(|&column| !is_note(&key_of(&columns[column]))).collect();
        let mut writer = CsvWriter::continuing(Vec::new());
        for (number, cells, cause) in rows {
            // A row with too many cells keeps them all, and is refused again unless it is mended.
            let cells: Vec<Cell> = match cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
                true => cells.iter().map(Cell::text).collect(),
                false => own.iter().map(|&column| cells.get(column).map(String::as_str).into()).collect(),
            };
            writer.row(cells.into_iter().chain([number.into(), cause.into()]))?;
        }
        writer.finish()
    }
}

pub(crate) fn is_note(header_key: &str) -> bool {
    matches!(header_key, "fanfarerow" | "fanfarecause")
}

/// As text, a workbook's number must have the decimal mark of the text around it.
pub(crate) fn written(row: RawRow, outline: &Outline) -> Vec<String> {
    let text = |cell| match cell {
        values::Cell::Number(digits) if outline.decimal_mark == Some(DecimalMark::Comma) => digits.replace('.', ","),
        other => other.into_text(),
    };
    row.line.map_or_else(|| row.cells.into_iter().map(text).collect(), |line| vec![line])
}
