#![allow(clippy::unwrap_used)]

mod export;
mod id_lists;
mod kinds;
mod mending;
mod preview;
mod row_ids;
mod saved_files;
mod values;
mod workbooks;

use std::io::Cursor;

use fanfare_import::{Fault, Kind, Options, read_entries};
use serde_json::Value;

/// A file's entries, and its refused rows with their causes.
#[derive(Debug, Default)]
struct Read {
    entries: Vec<Value>,
    refused: Vec<(u64, String)>,
}

fn read(kind: Kind, file: impl Into<Vec<u8>>, options: &Options) -> Result<Read, Fault> {
    let mut read = Read::default();
    for row in read_entries(kind, Cursor::new(file.into()), options)? {
        let row = row?;
        match row.value {
            Ok(entry) => read.entries.push(serde_json::from_str(&entry.json).unwrap()),
            Err(fault) => read.refused.push((row.number, fault.to_string())),
        }
    }
    Ok(read)
}

/// The entries of a file that must have no refused row.
#[track_caller]
fn entries(kind: Kind, file: impl Into<Vec<u8>>, options: &Options) -> Vec<Value> {
    let read = read(kind, file, options).unwrap();
    assert_eq!(read.refused, []);
    read.entries
}

fn in_seoul() -> Options {
    Options { time_zone: Some(chrono_tz::Asia::Seoul), ..Options::default() }
}

fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(field, text)| (field.to_owned(), text.to_owned())).collect()
}
