//! What the first rows of a file give, for a person to check before anything is imported.

use std::collections::BTreeMap;
use std::io::Read;

use fanfare_types::imports::{Column, FieldSource, Preview, PreviewRow, RowProblem};
use serde_json::value::RawValue;

use crate::fault::fault;
use crate::head::Head;
use crate::layout::key_of;
use crate::source::{Format, Reach};
use crate::table::Table;
use crate::values::is_digits;
use crate::{Entry, Fault, Field, Kind, Options, Reader};

const SHOWN_ROWS: usize = 10;
const SHOWN_COLUMNS: usize = 200;
const SHOWN_CHARS: usize = 100;

/// `open` gives the file from its start, and may be called twice.
pub fn preview<Input: Read + Send + 'static>(
    kind: Kind,
    mut open: impl FnMut() -> Input,
    options: &Options,
) -> Preview {
    let fields = Field::all_of(kind);
    let source = |field: &Field| FieldSource { name: field.name.to_owned(), required: field.required, column: None };
    let mut preview = Preview { fields: fields.iter().map(source).collect(), ..Preview::default() };
    let mut head = |options: &Options| Head::read(Box::new(open()), fields.clone(), options, Reach::FirstRows);
    let reader = head(options).and_then(|found| {
        describe_columns(&mut preview, &found);
        let is_one_column = !preview.has_header && found.names.len() == 1;
        let table = Table::new(found, options);
        if table.is_err() && is_one_column {
            // Spaces part a file's columns only once one of them is asked for by its number.
            let columns = vec![(fields[0].name.to_owned(), "1".to_owned())];
            preview.columns = columns_of(&head(&Options { columns, fixed: Vec::new(), ..options.clone() })?.first_row);
        }
        Reader::of_entries(kind, table?)
    });
    match reader {
        Ok(reader) if reader.ahead.is_empty() => {
            preview.fault =
                Some(fault!("the file has a header, and no rows", "파일에 머리글만 있고 행이 없습니다").into());
        }
        Ok(reader) => describe_rows(&mut preview, reader),
        Err(fault) => preview.fault = Some(fault.into()),
    }
    preview
}

fn describe_columns(preview: &mut Preview, head: &Head) {
    preview.columns = columns_of(&head.first_row);
    preview.has_header = head.has_header || head.source.format == Format::JsonLines;
    preview.starts_at_row = head.starts_at_row;
    let found = head.wanted.columns(&head.names).map(|columns| columns.of_field).unwrap_or_default();
    for (field, column) in preview.fields.iter_mut().zip(found) {
        field.column = column.map(|index| index + 1);
    }
}

fn columns_of(first_row: &[String]) -> Vec<Column> {
    let keys: Vec<String> = first_row.iter().take(SHOWN_COLUMNS).map(|text| key_of(text)).collect();
    let column = |(index, (whole, key)): (usize, (&String, &String))| {
        let text = shortened(whole);
        let is_only = !key.is_empty() && keys.iter().filter(|other| *other == key).count() == 1;
        let is_plain = text == *whole && !is_digits(whole) && !whole.contains(char::is_control);
        Column { number: index + 1, text, is_name: is_only && is_plain }
    };
    first_row.iter().zip(&keys).enumerate().map(column).collect()
}

fn describe_rows(preview: &mut Preview, reader: Reader<Entry>) {
    (preview.date_order, preview.decimal_mark) = (reader.outline().date_order, reader.outline().decimal_mark);
    for row in reader.ahead {
        match row.value {
            Ok(entry) => {
                preview.readable += 1;
                if preview.rows.len() < SHOWN_ROWS {
                    preview.rows.push(PreviewRow { row: row.number, values: values_of(&entry) });
                }
            }
            Err(fault) => {
                preview.refused += 1;
                if preview.problems.len() < SHOWN_ROWS || asks_anew(&preview.problems, &fault) {
                    preview.problems.push(RowProblem { row: row.number, cause: fault.into() });
                }
            }
        }
    }
}

fn asks_anew(problems: &[RowProblem], fault: &Fault) -> bool {
    problems.iter().all(|problem| problem.cause.setting != fault.setting)
}

fn values_of(entry: &Entry) -> BTreeMap<String, String> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(&entry.json).unwrap_or_default();
    let text =
        |json: &str| serde_json::from_str::<String>(json).map_or_else(|_| shortened(json), |text| shortened(&text));
    members.into_iter().map(|(name, value)| (name, text(value.get()))).collect()
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(SHOWN_CHARS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
