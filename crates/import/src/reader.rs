use std::collections::VecDeque;
use std::io::Read;

use crate::entries::{self, Entry};
use crate::kind::Shape;
use crate::row_ids::RowIds;
use crate::table::{Outline, Record, Table};
use crate::{Fault, Field, Kind, Options};

/// Reads a file of API entries.
pub fn read_entries(kind: Kind, input: impl Read + Send + 'static, options: &Options) -> Result<Reader<Entry>, Fault> {
    let table = Table::open(Box::new(input), kind.fields(), options)?;
    let mut row_ids = RowIds::default();
    Reader::start(table, Box::new(move |record| entries::read(kind, record, &mut row_ids)))
}

/// Reads one column of valid ids: the only one, the one headed `id` or `user`, or the one that the options give
/// for the field `id`. A single column needs no header. Repeats are kept.
pub fn read_ids(input: impl Read + Send + 'static, options: &Options) -> Result<Reader<String>, Fault> {
    let field = Field { name: "id", required: true, shape: Shape::ListedId };
    Reader::start(
        Table::open(Box::new(input), vec![field], options)?,
        Box::new(|record| record.required("id", |cell| record.id(cell))),
    )
}

/// The rows of a file, in order. An `Err` is the last item: the file cannot be read beyond it.
pub struct Reader<T> {
    table: Table,
    read: ReadRecord<T>,
    ahead: VecDeque<Row<T>>,
    failed: bool,
}

type ReadRecord<T> = Box<dyn FnMut(&Record<'_>) -> Result<T, Fault> + Send>;

#[derive(Clone, Debug, PartialEq)]
pub struct Row<T> {
    /// The line where the row starts, or its row in a sheet, from 1.
    pub number: u64,
    /// A refused row does not stop the others.
    pub value: Result<T, Fault>,
}

impl<T> Reader<T> {
    pub fn outline(&self) -> &Outline {
        &self.table.layout.outline
    }

    /// A file whose first rows all wait for a setting gets one message, and not one for each row.
    fn start(table: Table, read: ReadRecord<T>) -> Result<Self, Fault> {
        let mut reader = Self { table, read, ahead: VecDeque::new(), failed: false };
        while !reader.table.sample.is_empty() {
            let row = reader.read_row().transpose()?;
            reader.ahead.extend(row);
        }
        let mut refused = reader.ahead.iter().filter_map(|row| Some((row.number, row.value.as_ref().err()?)));
        match refused.find(|(_, fault)| fault.setting.is_some()) {
            Some((number, fault)) if reader.ahead.iter().all(|row| row.value.is_err()) => {
                Err(fault.clone().at(format_args!("row {number}")))
            }
            _ => Ok(reader),
        }
    }

    fn read_row(&mut self) -> Option<Result<Row<T>, Fault>> {
        let row = self.table.next_row()?;
        Some(row.map(|row| Row {
            number: row.number,
            value: self.table.layout.record(&row).and_then(|record| (self.read)(&record)),
        }))
    }
}

impl<T> Iterator for Reader<T> {
    type Item = Result<Row<T>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let row = self.ahead.pop_front().map(Ok).or_else(|| self.read_row())?;
        self.failed = row.is_err();
        Some(row)
    }
}
