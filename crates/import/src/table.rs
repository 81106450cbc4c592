//! A file as a stream of records, in which fields are found by name.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};

use crate::kind::Shape;
use crate::layout::{Columns, Place, Wanted, key_of, rows_of_comments};
use crate::source::{self, Format, Input, RawRow, Source, usual_width};
use crate::values::{Cell, TimeSettings, comparable_number, shown_date_order, shown_decimal_mark};
use crate::{DateOrder, DecimalMark, Fault, Field, Options, Setting};

/// How far the reader looks ahead to learn a file's layout and conventions.
const SAMPLE_ROWS: usize = 1_000;
const SAMPLE_BYTES: usize = 4 * 1024 * 1024;

const TOTAL_LABELS: [&str; 7] = ["Total", "Totals", "Subtotal", "Grand Total", "합계", "소계", "총계"];

/// How a file was understood, to show to the person who imports it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The headers, or the columns' numbers in a file without them.
    pub columns: Vec<String>,
    /// The fields that are read from the file, each with its index in `columns`.
    pub fields: Vec<(&'static str, usize)>,
    /// The number of the row where the table starts, if a title or comments stand above it.
    pub starts_at_row: Option<u64>,
    /// As given, or as the first rows show.
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
}

impl Outline {
    pub fn ignored_columns(&self) -> impl Iterator<Item = &str> {
        let ignored = |&(index, _): &(usize, &String)| self.fields.iter().all(|&(_, column)| column != index);
        self.columns.iter().enumerate().filter(ignored).map(|(_, name)| name.as_str()).filter(|name| !name.is_empty())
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
    /// More than the header's cells where each row ends in a separator.
    widest_row: usize,
}

pub(crate) struct Record<'a> {
    pub layout: &'a Layout,
    columns: Cow<'a, Columns>,
    cells: &'a [Cell],
}

impl Table {
    pub fn open(input: Input, fields: Vec<Field>, options: &Options) -> Result<Self, Fault> {
        let wanted = Wanted::new(fields, options)?;
        let mut source = source::open(input, options, &wanted)?;
        let mut sample = read_sample(&mut source)?;
        let mut layout = Layout::find(wanted, source.format, &mut sample, options)?;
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
                row => return Some(row),
            }
        }
    }
}

fn read_sample(source: &mut Source) -> Result<Vec<RawRow>, Fault> {
    let (mut sample, mut bytes) = (Vec::new(), 0);
    while sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
        let Some(row) = source.rows.next().transpose()? else { break };
        if !row.is_blank() {
            bytes += row.cells.iter().map(|cell| size_of::<Cell>() + cell.text().len()).sum::<usize>();
            sample.push(row);
        }
    }
    Ok(sample)
}

impl Layout {
    /// Takes the header, and what stands above it, off the sample.
    fn find(mut wanted: Wanted, format: Format, sample: &mut Vec<RawRow>, options: &Options) -> Result<Self, Fault> {
        let header = (format != Format::JsonLines).then(|| wanted.find_header(sample)).flatten();
        let above = match format {
            Format::JsonLines => 0,
            _ => header.map_or_else(|| rows_of_comments(sample), |header| header.index),
        };
        sample.drain(..above);
        let first = sample.first().ok_or_else(|| Fault::new("the file has no rows"))?;
        let starts_at_row = (above > 0).then_some(first.number);
        let widest = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let width = if format == Format::Workbook { widest } else { usual_width(sample.iter()) };
        let texts = |row: &RawRow| row.cells.iter().map(|cell| cell.text().to_owned()).collect::<Vec<_>>();
        let (names, shown) = if format == Format::JsonLines {
            let names = member_names(sample);
            (names.clone(), names)
        } else if header.is_some() {
            let names = texts(&sample.remove(0));
            (names.clone(), names)
        } else {
            let full_row = sample.iter().find(|row| row.cells.len() == width).unwrap_or(first);
            ((1..=width).map(|number| number.to_string()).collect(), texts(full_row))
        };
        if let [(Field { shape: Shape::ListedId, .. }, place @ Place::Usual(_))] = wanted.0.as_mut_slice()
            && names.len() == 1
        {
            *place = Place::Numbered(0);
        }
        let columns = wanted.columns(&names)?;
        wanted.check_complete(&columns, &shown)?;
        let fields =
            wanted.0.iter().zip(&columns.of_field).filter_map(|((field, _), column)| Some((field.name, (*column)?)));
        Ok(Self {
            widest_row: names.len().max(usual_width(sample.iter())),
            outline: Outline { fields: fields.collect(), columns: names, starts_at_row, ..Outline::default() },
            times: TimeSettings { zone: options.time_zone, date_order: None, repeated_hour: options.repeated_hour },
            ids_as_written: options.ids_as_written,
            has_header: header.is_some(),
            wanted,
            format,
            columns,
        })
    }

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
        let cause = if cells > self.widest_row || !row.cells.iter().skip(width).all(Cell::is_empty) {
            "put quotes around a value that holds the separator"
        } else if cells < width && row.unfinished {
            "the file seems to be cut off here"
        } else {
            return Ok(());
        };
        Err(Fault::new(format!("the table has {width} columns, and this row {cells}: {cause}")))
    }

    /// Under a spreadsheet's table, "Total" and some sums would otherwise become its best-selling product.
    fn check_not_totals(&self, row: &RawRow) -> Result<(), Fault> {
        let mut values = row.cells.iter().filter(|cell| !cell.is_empty());
        let Some(Cell::Typed(label)) = values.next() else { return Ok(()) };
        let is_label = TOTAL_LABELS.iter().any(|known| known.eq_ignore_ascii_case(label.trim_end_matches(':')));
        if is_label
            && row.cells.len() > 1
            && !self.ids_as_written
            && values.all(|cell| comparable_number(cell.text()).is_some())
        {
            return Err(Fault::about(label, "looks like the label of a row of sums: delete the row")
                .settled_by(Setting::IdsAsWritten));
        }
        Ok(())
    }

    /// As in files that were joined end to end.
    fn repeats_header(&self, row: &RawRow) -> bool {
        let keys = &self.columns.keys;
        self.has_header
            && keys.len() > 1
            && keys.len() == row.cells.len()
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

fn member_names(sample: &[RawRow]) -> Vec<String> {
    let names = sample.iter().flat_map(|row| &row.names).map(|name| (key_of(name), name.clone()));
    names.collect::<BTreeMap<_, _>>().into_values().collect()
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
        others.map(|(column, cell)| (self.columns.keys.get(column).map_or("", String::as_str), cell))
    }
}
