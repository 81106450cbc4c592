//! A file as a stream of records, in which fields are found by name.

use std::borrow::Cow;
use std::collections::VecDeque;

use crate::fault::fault;
use crate::field::Shape;
use crate::head::Head;
use crate::layout::{Columns, Place, Wanted, key_of};
use crate::source::{Format, RawRow, Source, usual_width};
use crate::values::{Cell, TimeSettings, comparable_number, shown_date_order, shown_decimal_mark};
use crate::{DateOrder, DecimalMark, Fault, Options, Setting, mending};

const TOTAL_LABELS: [&str; 7] = ["Total", "Totals", "Subtotal", "Grand Total", "합계", "소계", "총계"];

/// How a file was understood, to show to the person who imports it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The headers, or the columns' numbers in a file without them.
    pub columns: Vec<String>,
    /// The fields that are read from the file, each with its index in `columns`.
    pub fields: Vec<(&'static str, usize)>,
    pub is_json_lines: bool,
    /// The number of the row where the table starts, if a title or comments stand above it.
    pub starts_at_row: Option<u64>,
    /// As given, or as the first rows show.
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
}

impl Outline {
    pub fn ignored_columns(&self) -> impl Iterator<Item = &str> {
        let ignored = |&(index, _): &(usize, &String)| self.fields.iter().all(|&(_, column)| column != index);
        let is_named = |name: &&str| !name.is_empty() && !mending::is_note(&key_of(name));
        self.columns.iter().enumerate().filter(ignored).map(|(_, name)| name.as_str()).filter(is_named)
    }
}

pub(crate) struct Table {
    pub layout: Layout,
    pub sample: VecDeque<RawRow>,
    source: Source,
}

pub(crate) struct Layout {
    pub outline: Outline,
    pub times: TimeSettings,
    pub ids_as_written: bool,
    wanted: Wanted,
    format: Format,
    columns: Columns,
    has_header: bool,
    is_refused_rows: bool,
    /// More than the header's cells where each row ends in a separator.
    widest_row: usize,
}

pub(crate) struct Record<'a> {
    pub layout: &'a Layout,
    columns: Cow<'a, Columns>,
    cells: &'a [Cell],
}

impl Table {
    pub fn new(head: Head, options: &Options) -> Result<Self, Fault> {
        let Head { wanted, source, mut sample, names, first_row, has_header, starts_at_row } = head;
        let columns = wanted.columns(&names)?;
        wanted.check_complete(&columns, &first_row)?;
        let fields =
            wanted.0.iter().zip(&columns.of_field).filter_map(|((field, _), column)| Some((field.name, (*column)?)));
        let (format, is_json_lines) = (source.format, source.format == Format::JsonLines);
        let mut layout = Layout {
            widest_row: names.len().max(usual_width(sample.iter())),
            is_refused_rows: !is_json_lines && columns.keys.iter().any(|key| mending::is_note(key)),
            outline: Outline {
                fields: fields.collect(),
                columns: names,
                is_json_lines,
                starts_at_row,
                ..Outline::default()
            },
            times: TimeSettings { zone: options.time_zone, date_order: None, repeated_hour: options.repeated_hour },
            ids_as_written: options.ids_as_written,
            has_header,
            wanted,
            format,
            columns,
        };
        sample.iter_mut().for_each(|row| layout.unguard(row));
        layout.outline.date_order = options.date_order.or_else(|| layout.shown(&sample, Shape::Time, shown_date_order));
        layout.outline.decimal_mark =
            options.decimal_mark.or_else(|| layout.shown(&sample, Shape::Number, shown_decimal_mark));
        layout.times.date_order = layout.outline.date_order;
        Ok(Self { layout, sample: sample.into(), source })
    }

    pub fn next_row(&mut self) -> Option<Result<RawRow, Fault>> {
        loop {
            match self.sample.pop_front().map(Ok).or_else(|| self.source.rows.next())? {
                Ok(row) if row.is_blank() || self.layout.repeats_header(&row) => {}
                Ok(mut row) => {
                    self.layout.unguard(&mut row);
                    return Some(Ok(row));
                }
                Err(fault) => return Some(Err(fault)),
            }
        }
    }
}

impl Layout {
    pub fn record<'a>(&'a self, row: &'a RawRow) -> Result<Record<'a>, Fault> {
        if let Some(fault) = &row.fault {
            return Err(fault.clone());
        }
        let columns = match self.format {
            Format::JsonLines => Cow::Owned(self.wanted.columns(&row.names)?),
            Format::Workbook => self.check_not_totals(row).map(|()| Cow::Borrowed(&self.columns))?,
            Format::Delimited => {
                self.check_width(row).and(self.check_not_totals(row)).map(|()| Cow::Borrowed(&self.columns))?
            }
        };
        Ok(Record { layout: self, columns, cells: &row.cells })
    }

    /// Many programs leave out a row's last cells if they are empty, so a short row will do.
    fn check_width(&self, row: &RawRow) -> Result<(), Fault> {
        let (cells, width) = (row.cells.len(), self.columns.keys.len());
        let (english, korean) = if cells > self.widest_row || !row.cells.iter().skip(width).all(Cell::is_empty) {
            ("put quotes around a value that holds the separator", "구분 문자가 든 값은 따옴표로 감싸세요")
        } else if cells < width && row.unfinished {
            ("the file seems to be cut off here", "파일이 여기서 잘린 것 같습니다")
        } else {
            return Ok(());
        };
        Err(fault!(
            "the table has {width} columns, and this row {cells}: {english}",
            "표의 열은 {width}개인데 이 행은 {cells}개입니다. {korean}",
        ))
    }

    /// Under a spreadsheet's table, "Total" and some sums would otherwise become its best-selling product.
    fn check_not_totals(&self, row: &RawRow) -> Result<(), Fault> {
        let is_note = |column: usize| {
            self.is_refused_rows && self.columns.keys.get(column).is_some_and(|key| mending::is_note(key))
        };
        let own = row.cells.iter().enumerate().filter(|&(column, cell)| !cell.is_empty() && !is_note(column));
        let mut values = own.map(|(_, cell)| cell);
        let Some(Cell::Typed(label)) = values.next() else { return Ok(()) };
        let is_label = TOTAL_LABELS.iter().any(|known| known.eq_ignore_ascii_case(label.trim_end_matches(':')));
        if is_label
            && row.cells.len() > 1
            && !self.ids_as_written
            && values.all(|cell| comparable_number(cell.text()).is_some())
        {
            let fault = fault!(
                "looks like the label of a row of sums: delete the row",
                "합계 행으로 보입니다. 이 행을 지우세요"
            );
            return Err(fault.about(label).settled_by(Setting::IdsAsWritten));
        }
        Ok(())
    }

    /// A file of refused rows guards doubtful values too, so there a guard vouches for nothing.
    fn unguard(&self, row: &mut RawRow) {
        for cell in row.cells.iter_mut().filter(|_| self.is_refused_rows) {
            if let Cell::Exact(text) = cell {
                *cell = Cell::Typed(std::mem::take(text));
            }
        }
    }

    /// As in files that were joined end to end.
    fn repeats_header(&self, row: &RawRow) -> bool {
        let keys = &self.columns.keys;
        self.has_header
            && keys.len() > 1
            && row.cells.len() <= keys.len()
            && keys[row.cells.len()..].iter().all(String::is_empty)
            && keys.iter().zip(&row.cells).all(|(key, cell)| *key == key_of(cell.text()))
    }

    /// The convention that some value of the sample shows, and none contradicts.
    fn shown<T: PartialEq>(&self, sample: &[RawRow], shape: Shape, shown_by: fn(&Cell) -> Option<T>) -> Option<T> {
        let names = || self.wanted.0.iter().filter(move |(field, _)| field.shape == shape).map(|(field, _)| field.name);
        let records = sample.iter().filter_map(|row| self.record(row).ok());
        let mut shown = records.flat_map(|record| names().filter_map(move |name| shown_by(record.cell(name))));
        let first = shown.next()?;
        shown.all(|other| other == first).then_some(first)
    }
}

impl Record<'_> {
    pub fn cell(&self, name: &str) -> &Cell {
        let mut fields = self.layout.wanted.0.iter().zip(&self.columns.of_field);
        match fields.find(|((field, _), _)| field.name == name) {
            Some(((_, Place::Fixed(cell)), _)) => cell,
            Some((_, &Some(column))) => self.cells.get(column).unwrap_or(&Cell::Empty),
            _ => &Cell::Empty,
        }
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.layout.outline.fields.iter().any(|(field, _)| *field == name)
    }

    /// The values in columns that no field reads, each with its header's key.
    pub fn other_cells(&self) -> impl Iterator<Item = (&str, &Cell)> {
        let others =
            self.cells.iter().enumerate().filter(|&(column, _)| !self.columns.of_field.contains(&Some(column)));
        let others = others.map(|(column, cell)| (self.columns.keys.get(column).map_or("", String::as_str), cell));
        others.filter(|(key, _)| !mending::is_note(key))
    }
}
