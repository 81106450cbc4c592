//! Copies a workbook into one that can be read in bounded memory.
//!
//! The library that reads cells holds the whole table of strings, and trusts the size of every part. In the copy each
//! cell holds its own text, every part is within its limits, and nothing is left but values and their formats.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};

use quick_xml::Writer;
use quick_xml::events::Event;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::part::{MAX_PIECE_BYTES, Part, piece_too_large};
use super::strings::Strings;
use super::unreadable;
use crate::Fault;
use crate::head::SAMPLE_ROWS;
use crate::source::Reach;
use crate::source::packing::check_unpacked;

type Archive = ZipArchive<BufReader<File>>;

/// For the parts that the library holds whole: the lists of sheets and of styles.
const MAX_LIST_BYTES: u64 = 16 << 20;
const MAX_LIST_TAGS: usize = 500_000;
/// More than the sample, since a row of spaces counts here and not there.
const FIRST_ROWS: usize = 2 * SAMPLE_ROWS;

pub(super) fn repack(file: File, reach: Reach) -> Result<File, Fault> {
    let packed = file.metadata()?.len();
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(unreadable)?.size());
    }
    check_unpacked(unpacked, packed)?;

    let names: Vec<_> = archive.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
    let table = names.iter().position(|name| name.to_ascii_lowercase().ends_with("sharedstrings.xml"));
    let table_part = table.map(|index| bytes_of(&mut archive, index)).transpose()?.and_then(Part::open);
    let strings = Strings::read(table_part.map(|(part, _)| part))?;
    let mut sheets = Sheets { strings, reach, packed, written: 0 };

    let mut copy = ZipWriter::new(BufWriter::new(tempfile::tempfile()?));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(true);
    for (index, name) in names.iter().enumerate() {
        let is_list = match Part::open(bytes_of(&mut archive, index)?) {
            Some((part, root)) if root == "worksheet" => {
                copy.start_file(name, stored).map_err(unreadable)?;
                sheets.copy(part, &mut copy)?;
                false
            }
            other => other.is_some_and(|(_, root)| ["Relationships", "workbook", "styleSheet"].contains(&&*root)),
        };
        if is_list {
            copy.start_file(name, stored).map_err(unreadable)?;
            copy.write_all(&read_list(bytes_of(&mut archive, index)?)?)?;
        }
    }
    Ok(copy.finish().map_err(unreadable)?.into_inner().map_err(|error| error.into_error())?)
}

/// No more than the part says that it holds, which is what was checked.
fn bytes_of(archive: &mut Archive, index: usize) -> Result<impl Read + use<'_>, Fault> {
    let entry = archive.by_index(index).map_err(unreadable)?;
    let size = entry.size();
    Ok(entry.take(size))
}

fn read_list(bytes: impl Read) -> Result<Vec<u8>, Fault> {
    let mut list = Vec::new();
    bytes.take(MAX_LIST_BYTES + 1).read_to_end(&mut list)?;
    if list.len() as u64 > MAX_LIST_BYTES || list.iter().filter(|byte| **byte == b'<').count() > MAX_LIST_TAGS {
        return Err(unreadable("it has too many styles or names"));
    }
    Ok(list)
}

struct Sheets {
    strings: Strings,
    reach: Reach,
    packed: u64,
    /// Many cells can point to one long string, so the copy is held to the same limit as the original.
    written: u64,
}

impl Sheets {
    fn copy(&mut self, mut part: Part<impl Read>, output: &mut impl Write) -> Result<(), Fault> {
        let mut row = Writer::new(Vec::new());
        let (mut is_shared, mut has_values, mut rows) = (false, false, 0);
        while self.reach == Reach::Whole || rows < FIRST_ROWS {
            let Some(event) = part.next()? else { continue };
            match &event {
                Event::Start(element) if element.local_name().as_ref() == "c" => {
                    let kind = element.try_get_attribute("t").map_err(unreadable)?;
                    is_shared = kind.is_some_and(|kind| kind.value == "s");
                }
                Event::Start(element) if is_shared && element.local_name().as_ref() == "v" => continue,
                Event::End(element) if is_shared && element.local_name().as_ref() == "v" => continue,
                Event::Text(number) if is_shared => {
                    has_values = true;
                    self.append_string(row.get_mut(), number.trim())?;
                    continue;
                }
                Event::Text(_) => has_values = true,
                Event::End(element) if element.local_name().as_ref() == "sheetData" => break,
                Event::Eof => break,
                _ => {}
            }
            let ends_row = matches!(&event, Event::End(element) if element.local_name().as_ref() == "row");
            row.write_event(event)?;
            if ends_row {
                rows += usize::from(std::mem::take(&mut has_values));
                self.flush(row.get_mut(), output)?;
            }
        }
        row.get_mut().extend(b"</sheetData>");
        self.flush(row.get_mut(), output)
    }

    fn append_string(&mut self, row: &mut Vec<u8>, number: &str) -> Result<(), Fault> {
        row.extend(b"<is>");
        self.strings.append_to(row, number)?;
        row.extend(b"</is>");
        if row.len() as u64 > MAX_PIECE_BYTES { Err(piece_too_large()) } else { Ok(()) }
    }

    fn flush(&mut self, row: &mut Vec<u8>, output: &mut impl Write) -> Result<(), Fault> {
        self.written += row.len() as u64;
        check_unpacked(self.written, self.packed)?;
        output.write_all(row)?;
        row.clear();
        Ok(())
    }
}
