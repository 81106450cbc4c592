//! The first rows of a file, read ahead, and the header among them.

use std::collections::BTreeMap;

use crate::fault::fault;
use crate::field::Shape;
use crate::layout::{Place, Wanted, key_of, rows_of_comments};
use crate::source::{self, Format, Input, RawRow, Reach, Source, usual_width};
use crate::values::Cell;
use crate::{Fault, Field, Options};

/// How far the reader looks ahead to learn a file's layout and conventions.
pub(crate) const SAMPLE_ROWS: usize = 1_000;
const SAMPLE_BYTES: usize = 4 * 1024 * 1024;

pub(crate) struct Head {
    pub wanted: Wanted,
    pub source: Source,
    /// The rows below the header.
    pub sample: Vec<RawRow>,
    /// The headers, or the columns' numbers in a file without them.
    pub names: Vec<String>,
    /// The headers, or the values that stand in their place.
    pub first_row: Vec<String>,
    pub has_header: bool,
    /// If a title or comments stand above the table.
    pub starts_at_row: Option<u64>,
}

impl Head {
    pub fn read(input: Input, fields: Vec<Field>, options: &Options, reach: Reach) -> Result<Self, Fault> {
        let mut wanted = Wanted::new(fields, options)?;
        let mut source = source::open(input, options, &wanted, reach)?;
        let mut sample = read_sample(&mut source)?;
        let format = source.format;
        let header = (format != Format::JsonLines).then(|| wanted.find_header(&sample)).flatten();
        let above = match format {
            Format::JsonLines => 0,
            _ => header.map_or_else(|| rows_of_comments(&sample), |header| header.index),
        };
        sample.drain(..above);
        let first = sample.first().ok_or_else(|| fault!("the file has no rows", "파일에 행이 없습니다"))?;
        let starts_at_row = (above > 0).then_some(first.number);
        let widest = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let width = if format == Format::Workbook { widest } else { usual_width(sample.iter()) };
        let texts = |row: &RawRow| row.cells.iter().map(|cell| cell.text().to_owned()).collect::<Vec<_>>();
        let (mut names, first_row) = if format == Format::JsonLines {
            let names = member_names(&sample);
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
        if format == Format::Workbook {
            // A sheet's row ends with its last value, so the header's may be the shorter one.
            names.resize(widest, String::new());
        }
        Ok(Self { wanted, source, sample, names, first_row, has_header: header.is_some(), starts_at_row })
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

fn member_names(sample: &[RawRow]) -> Vec<String> {
    let names = sample.iter().flat_map(|row| &row.names).map(|name| (key_of(name), name.clone()));
    names.collect::<BTreeMap<_, _>>().into_values().collect()
}
