//! Bytes to rows of cells. A file's format is told from its content, never from its name.

mod delimited;
mod json_lines;
mod lines;
mod packing;
mod workbook;

use std::io::{Cursor, Read};

use self::lines::Lines;
use self::packing::Gunzipped;
use crate::fault::fault;
use crate::layout::Wanted;
use crate::values::Cell;
use crate::{Fault, Options};

/// Comes along when a table is copied from a chat or a README.
const CODE_FENCE: &str = "```";

pub(crate) type Input = Box<dyn Read + Send>;

pub(crate) struct Source {
    pub format: Format,
    /// An error ends the file.
    pub rows: Box<dyn Iterator<Item = Result<RawRow, Fault>> + Send>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Delimited,
    JsonLines,
    Workbook,
}

/// How much of a file will be asked for, since a workbook is prepared before its first row is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    FirstRows,
    Whole,
}

#[derive(Default)]
pub(crate) struct RawRow {
    /// The line where it starts, or its row in a sheet, from 1.
    pub number: u64,
    pub cells: Vec<Cell>,
    /// The name of each cell, in a format whose rows carry their own.
    pub names: Vec<String>,
    /// The row as it stands in such a format.
    pub line: Option<String>,
    pub fault: Option<Fault>,
    /// The file ends in this row, without a line end.
    pub unfinished: bool,
}

impl RawRow {
    pub fn is_blank(&self) -> bool {
        let is_fence = matches!(&self.cells[..], [only] if only.text().starts_with(CODE_FENCE));
        self.fault.is_none() && (is_fence || self.cells.iter().all(Cell::is_empty))
    }
}

pub(crate) fn open(input: Input, options: &Options, wanted: &Wanted, reach: Reach) -> Result<Source, Fault> {
    let (mut magic, mut input) = peek(input)?;
    if magic.starts_with(b"\x1f\x8b") {
        (magic, input) = peek(Box::new(Gunzipped::new(input)))?;
    }
    match magic.as_slice() {
        b"PK\x03\x04" => {
            Ok(Source { format: Format::Workbook, rows: Box::new(workbook::rows(input, options, wanted, reach)?) })
        }
        b"\xd0\xcf\x11\xe0" => Err(fault!(
            "this is an old .xls workbook, or one with a password: save it as plain .xlsx or as CSV",
            "예전 .xls 형식이거나 암호가 걸린 통합 문서입니다. 암호 없는 .xlsx나 CSV로 저장하세요",
        )),
        _ => {
            let mut lines = Lines::new(input, options.encoding);
            let head = lines.look_ahead()?;
            if json_lines::starts(&head)? {
                return Ok(Source { format: Format::JsonLines, rows: Box::new(json_lines::rows(lines)) });
            }
            let separator = options.separator.unwrap_or_else(|| delimited::likeliest_separator(&head, wanted));
            Ok(Source { format: Format::Delimited, rows: Box::new(delimited::rows(lines, separator)) })
        }
    }
}

/// The most common number of cells in a row. Among equally common ones, the one met first.
pub(crate) fn usual_width<'a>(rows: impl Iterator<Item = &'a RawRow>) -> usize {
    let mut counts: Vec<(usize, usize)> = Vec::new();
    for row in rows {
        match counts.iter_mut().find(|(width, _)| *width == row.cells.len()) {
            Some((_, count)) => *count += 1,
            None => counts.push((row.cells.len(), 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// What follows the mark, if the text starts like a comment or like Excel's `sep=;`.
pub(crate) fn after_comment_mark(text: &str) -> Option<&str> {
    ["#", "%", "//", "sep="].into_iter().find_map(|mark| text.strip_prefix(mark))
}

fn peek(mut input: Input) -> Result<(Vec<u8>, Input), Fault> {
    let mut magic = Vec::new();
    input.by_ref().take(4).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(input))))
}
