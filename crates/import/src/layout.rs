//! Where a table starts, and which column holds each field.
//!
//! The header is the row that names the most fields. What stands above it is a title or a comment.

use unicode_normalization::UnicodeNormalization;

use crate::fault::{fault, quoted};
use crate::field::Shape;
use crate::mending;
use crate::source::{RawRow, after_comment_mark, usual_width};
use crate::values::{Cell, is_digits};
use crate::{Fault, Field, Options, Setting};

pub(crate) const MAX_TITLE_ROWS: usize = 50;
const MAX_LISTED_COLUMNS: usize = 40;

/// The fields to read, and where the options say that they are.
#[derive(Clone)]
pub(crate) struct Wanted(pub Vec<(Field, Place)>);

#[derive(Clone)]
pub(crate) enum Place {
    /// Under a header of the field's own name.
    Usual(Vec<String>),
    Header {
        key: String,
        as_given: String,
    },
    Numbered(usize),
    Fixed(Cell),
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub index: usize,
    pub fields_named: usize,
}

/// A table's columns, and the column of each wanted field.
#[derive(Clone, Default)]
pub(crate) struct Columns {
    pub keys: Vec<String>,
    pub of_field: Vec<Option<usize>>,
}

/// A header without its letter case, spaces and punctuation: `Occurred At` matches `occurred_at`.
pub(crate) fn key_of(header: &str) -> String {
    header.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Wanted {
    pub fn new(fields: Vec<Field>, options: &Options) -> Result<Self, Fault> {
        let names = fields.iter().map(|field| field.name).collect::<Vec<_>>().join(", ");
        let mut wanted: Vec<_> = fields.into_iter().map(|field| (field, Place::usual(field))).collect();
        let columns = options.columns.iter().map(|(field, column)| (field, Place::column(column)));
        let fixed = options.fixed.iter().map(|(field, value)| (field, Ok(Place::Fixed(Cell::typed(value)))));
        for (name, given) in columns.chain(fixed) {
            match wanted.iter_mut().find(|(field, _)| key_of(field.name) == key_of(name)) {
                Some((_, place @ Place::Usual(_))) => *place = given?,
                Some((field, _)) => {
                    return Err(fault!("{name} is given twice", "{name} 필드를 두 번 지정했습니다", name = field.name));
                }
                None => {
                    return Err(fault!("is not one of the fields: {names}", "다음 필드 중 하나여야 합니다: {names}")
                        .about(name));
                }
            }
        }
        Ok(Self(wanted))
    }

    pub fn has_numbered_columns(&self) -> bool {
        self.0.iter().any(|(_, place)| matches!(place, Place::Numbered(_)))
    }

    /// A value that happens to be a field's name must not pass for the header, and hide the rows above it.
    pub fn find_header(&self, rows: &[RawRow]) -> Option<Header> {
        let width = usual_width(rows.iter());
        let first_row = rows_of_comments(rows);
        let needs_no_header =
            self.has_numbered_columns() && !self.0.iter().any(|(field, place)| place.needs_header(field));
        let is_title = |row: &RawRow| row.cells.iter().any(|cell| cell.text().contains([' ', ':']));
        let candidates = rows.iter().enumerate().take(first_row + MAX_TITLE_ROWS).filter_map(|(index, row)| {
            let fields_named = self.fields_named_by(row);
            let believable = if row.cells.iter().any(|cell| cell.text() == mending::CAUSE_HEADER) {
                true
            } else if needs_no_header {
                index == first_row && (fields_named >= width.clamp(1, 2) || self.is_words_above_numbers(&rows[index..]))
            } else {
                let is_a_full_row = width > 1 && row.cells.len() >= width;
                let is_below_titles = || rows[first_row.min(index)..index].iter().all(is_title);
                fields_named > 1 || (fields_named == 1 && (is_a_full_row || is_below_titles()))
            };
            believable.then_some((Header { index, fields_named }, row.cells.len() == width))
        });
        candidates.rev().max_by_key(|&(header, full_width)| (header.fields_named, full_width)).map(|(header, _)| header)
    }

    fn fields_named_by(&self, row: &RawRow) -> usize {
        let keys: Vec<String> = row.cells.iter().map(|cell| key_of(cell.text())).collect();
        let is_named = |(field, place): &&(Field, Place)| match place {
            Place::Numbered(_) => keys.contains(&key_of(field.name)),
            _ => keys.iter().any(|key| place.goes_by(key)),
        };
        self.0.iter().filter(is_named).count()
    }

    /// As `source,target` above a graph's edges, in each of the numbered columns.
    fn is_words_above_numbers(&self, rows: &[RawRow]) -> bool {
        let [first, below @ ..] = rows else { return false };
        let holds = |row: &RawRow, is_such: fn(&str) -> bool| {
            self.0.iter().all(|(_, place)| match place {
                Place::Numbered(column) => row.cells.get(*column).is_some_and(|cell| is_such(cell.text())),
                _ => true,
            })
        };
        let is_word = |text: &str| text.starts_with(char::is_alphabetic);
        first.cells.len() > 1
            && below.len() > 1
            && first.cells.iter().all(|cell| is_word(cell.text()))
            && holds(first, is_word)
            && below.iter().all(|row| holds(row, is_digits))
    }

    /// A field whose column is missing gets none. [`Self::check_complete`] tells whether that will do.
    pub fn columns(&self, headers: &[String]) -> Result<Columns, Fault> {
        let keys: Vec<String> = headers.iter().map(|header| key_of(header)).collect();
        let given_away = |column: usize| {
            self.0.iter().any(|(_, place)| match place {
                Place::Header { key, .. } => *key == keys[column],
                place => matches!(place, Place::Numbered(numbered) if *numbered == column),
            })
        };
        let column_of = |(field, place): &(Field, Place)| {
            let exact_name = match place {
                Place::Numbered(column) => return Ok(Some(*column).filter(|column| *column < keys.len())),
                Place::Header { as_given, .. } => as_given,
                _ => field.name,
            };
            // With `--column product=id`, that column does not also become the optional `id`.
            let free = |column: &usize| field.required || !matches!(place, Place::Usual(_)) || !given_away(*column);
            let mut found: Vec<usize> =
                (0..keys.len()).filter(|&column| place.goes_by(&keys[column])).filter(free).collect();
            if found.len() > 1 {
                let (one, other, name) = (found[0] + 1, found[1] + 1, field.name);
                let fault = fault!(
                    "columns {one} and {other} could both be {name}",
                    "{one}열과 {other}열이 모두 {name}일 수 있습니다"
                );
                found.retain(|&column| {
                    headers[column] == exact_name && !matches!(place, Place::Usual(keys) if keys.len() > 1)
                });
                if found.len() != 1 {
                    return Err(fault.settled_by(Setting::Column));
                }
            }
            Ok(found.pop())
        };
        Ok(Columns { of_field: self.0.iter().map(column_of).collect::<Result<_, _>>()?, keys })
    }

    pub fn check_complete(&self, columns: &Columns, first_row: &[String]) -> Result<(), Fault> {
        let missing = self.0.iter().zip(&columns.of_field).filter(|(_, column)| column.is_none());
        let missing: Vec<String> = missing
            .filter_map(|((field, place), _)| match place {
                Place::Usual(_) => field.required.then(|| field.name.to_owned()),
                Place::Header { as_given, .. } => Some(format!("{} ({})", quoted(as_given), field.name)),
                Place::Numbered(column) => Some(format!("{} ({})", column + 1, field.name)),
                Place::Fixed(_) => None,
            })
            .collect();
        if missing.is_empty() {
            return Ok(());
        }
        let found: Vec<String> = first_row.iter().take(MAX_LISTED_COLUMNS).map(|header| quoted(header)).collect();
        let (missing, found) = (missing.join(", "), found.join(", "));
        let fault = fault!(
            "the file has no column {missing}; its table starts with {found}",
            "파일에 다음 열이 없습니다: {missing}. 표의 첫 행: {found}",
        );
        Err(fault.settled_by(Setting::Column))
    }
}

impl Place {
    fn usual(field: Field) -> Self {
        let others: &[&str] = match field.shape {
            Shape::ListedId => &["ids", "user", "users", "userid", "userids", "아이디", "사용자", "사용자id", "유저id"],
            _ => &[],
        };
        Self::Usual(others.iter().chain([&field.name]).map(|name| key_of(name)).collect())
    }

    fn column(given: &str) -> Result<Self, Fault> {
        match given.trim().parse::<usize>() {
            Ok(0) => Err(fault!("columns are numbered from 1", "열 번호는 1부터 시작합니다")),
            Ok(number) => Ok(Self::Numbered(number - 1)),
            Err(_) if key_of(given).is_empty() => Err(fault!(
                "has no letters or digits: give the column's number",
                "글자나 숫자가 없습니다. 열 번호로 지정하세요"
            )
            .about(given)),
            Err(_) => Ok(Self::Header { key: key_of(given), as_given: given.trim().to_owned() }),
        }
    }

    fn needs_header(&self, field: &Field) -> bool {
        matches!(self, Self::Header { .. }) || (field.required && matches!(self, Self::Usual(_)))
    }

    fn goes_by(&self, header_key: &str) -> bool {
        match self {
            Self::Usual(keys) => keys.iter().any(|key| key == header_key),
            Self::Header { key, .. } => key == header_key,
            Self::Numbered(_) | Self::Fixed(_) => false,
        }
    }
}

/// How many rows at the top are comments. `#1001` is an order's number, and `#tag` is data if the last row has one too.
pub(crate) fn rows_of_comments(rows: &[RawRow]) -> usize {
    fn remark(row: &RawRow) -> Option<&str> {
        after_comment_mark(row.cells.first()?.text())
    }
    let width = usual_width(rows.iter().rev());
    let marks_are_data = rows.last().is_some_and(|last| remark(last).is_some());
    let is_value = |row: &RawRow, remark: &str| {
        let is_code = remark.contains(|c: char| c.is_ascii_digit()) && !remark.contains(' ');
        let fits_the_table = row.cells.len() == width && (marks_are_data || is_code);
        remark.chars().next().is_some_and(|first| first.is_ascii_digit() || (first.is_alphabetic() && fits_the_table))
    };
    let is_title = |row: &RawRow| width > 1 && row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
    // A title counts only above a comment. Alone, it may be a row that lacks its other values.
    let top = rows.iter().take_while(|row| remark(row).map_or_else(|| is_title(row), |remark| !is_value(row, remark)));
    top.enumerate().filter(|(_, row)| remark(row).is_some()).last().map_or(0, |(index, _)| index + 1)
}
