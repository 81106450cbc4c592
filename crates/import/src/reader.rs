use std::collections::VecDeque;
use std::io::Read;
use std::iter;

use crate::entries::{self, Entry};
use crate::field::Shape;
use crate::head::Head;
use crate::row_ids::RowIds;
use crate::source::Reach;
use crate::table::{Outline, Record, Table};
use crate::{Fault, Field, Kind, Options, mending};

/// Reads a file of API entries.
pub fn read_entries(kind: Kind, input: impl Read + Send + 'static, options: &Options) -> Result<Reader<Entry>, Fault> {
    Reader::of_entries(kind, open(input, Field::all_of(kind), options)?)?.unless_all_wait()
}

/// Reads one column of valid ids: the only one, the one headed `id` or `user`, or the one that the options give
/// for the field `id`. A single column needs no header. Repeats are kept.
pub fn read_ids(input: impl Read + Send + 'static, options: &Options) -> Result<Reader<String>, Fault> {
    let field = Field { name: "id", required: true, shape: Shape::ListedId };
    let read: ReadRecord<String> = Box::new(|record| Ok(record.required("id", |cell| record.id(cell))));
    Reader::start(open(input, vec![field], options)?, read)?.unless_all_wait()
}

/// How many rows [`read_entries`] would give, or the fault that would end it early. No value is read.
pub fn count_rows(kind: Kind, input: impl Read + Send + 'static, options: &Options) -> Result<(u64, Outline), Fault> {
    let mut table = open(input, Field::all_of(kind), options)?;
    let rows = iter::from_fn(|| table.next_row()).try_fold(0, |count, row| row.map(|_| count + 1))?;
    Ok((rows, table.layout.outline))
}

fn open(input: impl Read + Send + 'static, fields: Vec<Field>, options: &Options) -> Result<Table, Fault> {
    Table::new(Head::read(Box::new(input), fields, options, Reach::Whole)?, options)
}

/// The rows of a file, in order. An `Err` is the last item: the file cannot be read beyond it.
pub struct Reader<T> {
    table: Table,
    read: ReadRecord<T>,
    pub(crate) ahead: VecDeque<Row<T>>,
    failed: bool,
}

/// The outer error ends the file.
type ReadRecord<T> = Box<dyn FnMut(&Record<'_>) -> Result<Result<T, Fault>, Fault> + Send>;

#[derive(Clone, Debug, PartialEq)]
pub struct Row<T> {
    /// The line where the row starts, or its row in a sheet, from 1.
    pub number: u64,
    /// A refused row does not stop the others.
    pub value: Result<T, Fault>,
    /// Its cells, or its one line of JSON, to hand back if it is refused.
    pub written: Vec<String>,
}

impl Reader<Entry> {
    pub(crate) fn of_entries(kind: Kind, table: Table) -> Result<Self, Fault> {
        let mut row_ids = RowIds::default();
        Self::start(table, Box::new(move |record| entries::read(kind, record, &mut row_ids)))
    }
}

impl<T> Reader<T> {
    pub fn outline(&self) -> &Outline {
        &self.table.layout.outline
    }

    fn start(table: Table, read: ReadRecord<T>) -> Result<Self, Fault> {
        let mut reader = Self { table, read, ahead: VecDeque::new(), failed: false };
        while !reader.table.sample.is_empty() {
            let row = reader.read_row()?;
            reader.ahead.extend(row);
        }
        Ok(reader)
    }

    /// A file whose first rows all wait for a setting gets one message, and not one for each row.
    fn unless_all_wait(self) -> Result<Self, Fault> {
        let mut refused = self.ahead.iter().filter_map(|row| Some((row.number, row.value.as_ref().err()?)));
        match refused.find(|(_, fault)| fault.setting.is_some()) {
            Some((number, fault)) if self.ahead.iter().all(|row| row.value.is_err()) => {
                Err(fault.clone().in_row(number))
            }
            _ => Ok(self),
        }
    }

    fn read_row(&mut self) -> Result<Option<Row<T>>, Fault> {
        let Some(row) = self.table.next_row().transpose()? else { return Ok(None) };
        let value = match self.table.layout.record(&row) {
            Ok(record) => (self.read)(&record)?,
            Err(fault) => Err(fault),
        };
        Ok(Some(Row { number: row.number, value, written: mending::written(row, self.outline()) }))
    }
}

impl<T> Iterator for Reader<T> {
    type Item = Result<Row<T>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let row = self.ahead.pop_front().map(Ok).or_else(|| self.read_row().transpose())?;
        self.failed = row.is_err();
        Some(row)
    }
}
