//! One sheet of an xlsx workbook.
//!
//! A zip file is read from its end, so the input is first copied to a temporary file. The cell reader borrows the
//! workbook, so both live on a thread that hands rows over, and that ends when they are no longer wanted.

mod part;
mod repack;
mod strings;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader};
use std::sync::mpsc;
use std::{iter, thread};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::{Input, RawRow, Reach};
use crate::fault::{fault, quoted};
use crate::layout::{MAX_TITLE_ROWS, Wanted};
use crate::values::Cell;
use crate::{Fault, Options, Setting};

type Workbook = Xlsx<BufReader<File>>;

const ROWS_AHEAD: usize = 64;
const MAX_COLUMNS: usize = 16_384;

pub(super) fn rows(
    mut input: Input,
    options: &Options,
    wanted: &Wanted,
    reach: Reach,
) -> Result<impl Iterator<Item = Result<RawRow, Fault>> + use<>, Fault> {
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut input, &mut copy)?;
    let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD);
    let (sheet, wanted) = (options.sheet.clone(), wanted.clone());
    let reading = thread::Builder::new().spawn(move || {
        let mut workbook = Xlsx::new(BufReader::new(repack::repack(copy, reach)?)).map_err(unreadable)?;
        let sheet = choose_sheet(&mut workbook, sheet, &wanted)?;
        read_rows(&mut workbook, &sheet, |row| sender.send(row).is_ok()).map_err(unreadable)
    })?;
    let damaged = |_| Err(fault!("the workbook is damaged", "통합 문서가 손상되었습니다"));
    let ending = iter::once_with(move || reading.join().unwrap_or_else(damaged));
    Ok(receiver.into_iter().map(Ok).chain(ending.filter_map(|ending| ending.err().map(Err))))
}

/// Unless one is chosen: the only visible sheet that has values, or the only one whose header names a field.
fn choose_sheet(workbook: &mut Workbook, chosen: Option<String>, wanted: &Wanted) -> Result<String, Fault> {
    let (mut filled, mut with_header) = (Vec::new(), Vec::new());
    for sheet in workbook.sheets_metadata().to_vec() {
        if chosen.as_ref().is_some_and(|chosen| chosen.to_lowercase() == sheet.name.to_lowercase()) {
            return Ok(sheet.name);
        }
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let mut head = Vec::new();
        let keep = |row| {
            head.push(row);
            head.len() < MAX_TITLE_ROWS
        };
        read_rows(workbook, &sheet.name, keep).map_err(unreadable)?;
        with_header.extend(wanted.find_header(&head).map(|_| sheet.name.clone()));
        filled.extend(head.first().map(|_| sheet.name));
    }
    let names = filled.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    let fault = match (chosen, filled.as_slice(), with_header.as_slice()) {
        (None, [only], _) | (None, _, [only]) => return Ok(only.clone()),
        (None, [], _) => return Err(fault!("the workbook is empty", "통합 문서가 비어 있습니다")),
        (None, ..) => fault!("the workbook has several sheets: {names}", "통합 문서에 시트가 여럿입니다: {names}"),
        (Some(chosen), ..) => fault!(
            "the workbook has no sheet {chosen}, only {names}",
            "통합 문서에 {chosen} 시트가 없습니다. 있는 시트: {names}",
            chosen = quoted(&chosen),
        ),
    };
    Err(fault.settled_by(Setting::Sheet))
}

/// Gives each row that has values to `take`, for as long as that returns true.
fn read_rows(workbook: &mut Workbook, sheet: &str, mut take: impl FnMut(RawRow) -> bool) -> Result<(), XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut row = RawRow::default();
    loop {
        let next = cells.next_cell_with_style_id()?;
        let number = next.as_ref().map_or(0, |(cell, _)| u64::from(cell.get_position().0) + 1);
        if number != row.number {
            let complete = std::mem::replace(&mut row, RawRow { number, ..RawRow::default() });
            if !complete.is_blank() && !take(complete) {
                return Ok(());
            }
        }
        let Some((cell, style)) = next else { return Ok(()) };
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let value = cell_of(cell.get_value(), format.map_or("", |format| &format.format_code));
        let column = cell.get_position().1 as usize;
        if !value.is_empty() && column < MAX_COLUMNS {
            row.cells.resize(row.cells.len().max(column + 1), Cell::Empty);
            row.cells[column] = value;
        }
    }
}

fn cell_of(value: &DataRef<'_>, format: &str) -> Cell {
    match value {
        DataRef::Empty => Cell::Empty,
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text_cell(text),
        DataRef::SharedString(text) => text_cell(text),
        DataRef::Int(number) => Cell::Number(number.to_string()),
        DataRef::Float(number) => number_cell(*number, format),
        DataRef::Bool(truth) => Cell::Exact(truth.to_string()),
        DataRef::DateTime(time) => match time.as_datetime().filter(|_| time.is_datetime()) {
            Some(time) => Cell::Date(time.to_string()),
            None => Cell::Number(time.as_f64().to_string()),
        },
        DataRef::Error(error) => Cell::Typed(error.to_string()),
    }
}

fn text_cell(text: &str) -> Cell {
    Cell::typed(&text.replace("\r\n", "\n"))
}

/// A spreadsheet keeps 15 digits: those beyond are noise in a fraction, and lost in a long id.
fn number_cell(number: f64, format: &str) -> Cell {
    let scientific = format!("{number:.14E}");
    if number.abs() >= 1e15 {
        return Cell::Number(scientific.replace('E', "E+"));
    }
    let digits = scientific.parse().unwrap_or(number).to_string();
    // A format such as 00000 is how a sheet shows the id 00123.
    let padded = format.len() > 1 && format.bytes().all(|byte| byte == b'0') && number >= 0.0 && number.fract() == 0.0;
    Cell::Number(if padded { format!("{digits:0>width$}", width = format.len()) } else { digits })
}

fn unreadable(error: impl Display) -> Fault {
    fault!(
        "this is a zip file, but not an xlsx workbook that can be read: {error:.200}",
        "zip 파일이지만 읽을 수 있는 xlsx 통합 문서가 아닙니다: {error:.200}",
        error = error.to_string(),
    )
}
