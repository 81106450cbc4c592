//! CSV and its relatives.
//!
//! The parser is fed one line at a time. That tells where each row starts, and bounds what a quote that is never
//! closed can swallow.

use std::io::{self, Read};

use csv::StringRecord;

use super::lines::{Line, MAX_ROW_BYTES};
use super::{RawRow, after_comment_mark, usual_width};
use crate::fault::fault;
use crate::layout::Wanted;
use crate::values::Cell;
use crate::{Fault, Separator};

const MAX_REJOINED_FIELDS: usize = 100;

pub(super) fn rows(
    lines: impl Iterator<Item = Result<Line, Fault>>,
    separator: Separator,
) -> impl Iterator<Item = Result<RawRow, Fault>> {
    let mut parser = csv::ReaderBuilder::new()
        .delimiter(byte_of(separator))
        .terminator(csv::Terminator::Any(b'\n'))
        .has_headers(false)
        .flexible(true)
        .from_reader(Feed {
            lines,
            row_text: String::new(),
            handed_over: 0,
            first_line: 0,
            last_line: 0,
            unfinished: false,
        });
    let mut record = StringRecord::new();
    std::iter::from_fn(move || {
        parser.get_mut().start_row();
        match parser.read_record(&mut record) {
            Ok(found) => found.then(|| {
                let feed = parser.get_ref();
                let (cells, fault) = (cells_of(&record, separator), feed.stray_quote(&record));
                Ok(RawRow { number: feed.first_line, cells, fault, unfinished: feed.unfinished, ..RawRow::default() })
            }),
            Err(error) => Some(Err(match error.into_kind() {
                csv::ErrorKind::Io(error) => error.into(),
                other => fault!("the file cannot be read as CSV: {other:?}", "CSV로 읽을 수 없습니다: {other:?}"),
            })),
        }
    })
}

/// The separator under which a header names the most fields, and then the one that gives rows of one width.
pub(super) fn likeliest_separator(head: &[Line], wanted: &Wanted) -> Separator {
    let fit = |separator| {
        let rows = rows(head.iter().cloned().map(Ok), separator).map_while(Result::ok);
        let rows: Vec<RawRow> = rows.filter(|row| !row.is_blank()).collect();
        let header = wanted.find_header(&rows);
        let table = &rows[header.map_or(0, |header| header.index)..];
        let is_plain = |row: &&RawRow| row.cells.first().and_then(|cell| after_comment_mark(cell.text())).is_none();
        let all_marked = !table.iter().any(|row| is_plain(&row));
        let counted = || table.iter().filter(|row| all_marked || is_plain(row));
        let width = header.map_or_else(|| usual_width(counted()), |header| rows[header.index].cells.len());
        let agreeing = counted().filter(|row| width > 1 && row.cells.len() == width).count();
        let regular = agreeing * 2 > counted().count();
        let named = header.map_or(0, |header| header.fields_named);
        // Any title or name splits at its spaces, so they need better evidence than the others.
        let plausible = separator != Separator::Space || (regular && (named > 0 || wanted.has_numbered_columns()));
        plausible.then_some((
            named,
            regular,
            if regular { (0, false) } else { (agreeing, separator == Separator::Comma) },
        ))
    };
    Separator::ALL.iter().copied().rev().max_by_key(|&separator| fit(separator)).unwrap_or(Separator::Comma)
}

fn byte_of(separator: Separator) -> u8 {
    match separator {
        Separator::Tab => b'\t',
        Separator::Semicolon => b';',
        Separator::Bar => b'|',
        Separator::Comma => b',',
        Separator::Space => b' ',
    }
}

fn cells_of(record: &StringRecord, separator: Separator) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(record.len());
    let mut index = 0;
    while let Some(field) = record.get(index) {
        if let Some((text, fields)) = quoted_after_space(record, index, separator) {
            cells.push(Cell::typed(&text));
            index += fields;
            continue;
        }
        if separator != Separator::Space || !field.is_empty() {
            cells.push(Cell::typed(field));
        }
        index += 1;
    }
    cells
}

/// In `a, "b, c"` the space hides the quotes from the parser. Gives the value, and how many fields it was cut into.
fn quoted_after_space(record: &StringRecord, index: usize, separator: Separator) -> Option<(String, usize)> {
    let mut text = record[index].strip_prefix(' ')?.trim_start().strip_prefix('"')?.to_owned();
    let mut fields = 1;
    while text.matches('"').count() % 2 == 0 {
        text.push(char::from(byte_of(separator)));
        text.push_str(record.get(index + fields).filter(|_| fields < MAX_REJOINED_FIELDS)?);
        fields += 1;
    }
    Some((text.trim_end().strip_suffix('"')?.replace("\"\"", "\""), fields))
}

struct Feed<Lines> {
    lines: Lines,
    row_text: String,
    handed_over: usize,
    first_line: u64,
    last_line: u64,
    unfinished: bool,
}

impl<Lines> Feed<Lines> {
    fn start_row(&mut self) {
        self.row_text.clear();
        self.handed_over = 0;
    }

    /// The parser forgives a stray quote: it drops it, or lets it run on to the next one, rows later.
    fn stray_quote(&self, record: &StringRecord) -> Option<Fault> {
        if !self.row_text.contains('"') || record.iter().try_fold(&*self.row_text, after_field).is_some() {
            return None;
        }
        Some(if self.last_line > self.first_line {
            fault!(
                "a quote is not closed, so everything to the end of row {last} is left out",
                "따옴표가 닫히지 않아 {last}행 끝까지 모두 제외됩니다",
                last = self.last_line,
            )
        } else {
            fault!(
                "a value starts with a quote and does not end with one: quote it whole, and double its own quotes",
                "따옴표로 시작한 값이 따옴표로 끝나지 않습니다. 값 전체를 따옴표로 감싸고, 안의 따옴표는 두 번 쓰세요",
            )
        })
    }
}

/// The text after the field and its separator, if the field is written there as it should be.
fn after_field<'a>(text: &'a str, field: &str) -> Option<&'a str> {
    if !text.starts_with('"') {
        return text.get(field.len() + 1..);
    }
    // Spaces between the closing quote and the separator do no harm.
    [field, field.trim_end_matches(' ')].into_iter().find_map(|inner| {
        text.strip_prefix(&format!("\"{}\"", inner.replace('"', "\"\"")))?.get(field.len() - inner.len() + 1..)
    })
}

impl<Lines: Iterator<Item = Result<Line, Fault>>> Read for Feed<Lines> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.handed_over == self.row_text.len() {
            let Some(line) = self.lines.next().transpose().map_err(io::Error::other)? else { return Ok(0) };
            if self.row_text.is_empty() {
                if line.text.is_empty() {
                    continue;
                }
                self.first_line = line.number;
            } else if self.row_text.len() > MAX_ROW_BYTES {
                return Err(io::Error::other(fault!(
                    "row {row} opens a quote that is not closed within 1 MB",
                    "{row}행에서 연 따옴표가 1 MB 안에 닫히지 않습니다",
                    row = self.first_line,
                )));
            }
            (self.last_line, self.unfinished) = (line.number, line.unfinished);
            self.row_text.push_str(&line.text);
            self.row_text.push('\n');
        }
        let count = (&self.row_text.as_bytes()[self.handed_over..]).read(buffer)?;
        self.handed_over += count;
        Ok(count)
    }
}
