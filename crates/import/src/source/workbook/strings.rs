//! A workbook's table of strings, to which its cells point by number. A large one is kept in temporary files.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use quick_xml::Writer;
use quick_xml::events::Event;
use tempfile::SpooledTempFile;

use super::part::Part;
use super::unreadable;
use crate::Fault;

const BYTES_IN_MEMORY: usize = 1024 * 1024;

pub(super) struct Strings {
    /// Each string's XML, one after another.
    contents: SpooledTempFile,
    /// Where each starts, and then where the last one ends.
    bounds: SpooledTempFile,
    count: u64,
}

impl Strings {
    pub fn read(part: Option<Part<impl Read>>) -> Result<Self, Fault> {
        let spooled = || SpooledTempFile::new(BYTES_IN_MEMORY);
        let mut strings = Self { contents: spooled(), bounds: spooled(), count: 0 };
        if let Some(part) = part {
            strings.fill(part)?;
        }
        Ok(strings)
    }

    /// Appends the XML of the string with this number.
    pub fn append_to(&mut self, row: &mut Vec<u8>, number: &str) -> Result<(), Fault> {
        let number = number.parse().ok().filter(|number: &u64| *number < self.count);
        let number = number.ok_or_else(|| unreadable("a cell points to a string that is not there"))?;
        let mut bounds = [[0; 8]; 2];
        read_at(&mut self.bounds, number * 8, bounds.as_flattened_mut())?;
        let ([start, end], filled) = (bounds.map(u64::from_ne_bytes), row.len());
        row.resize(filled + (end - start) as usize, 0);
        Ok(read_at(&mut self.contents, start, &mut row[filled..])?)
    }

    fn fill(&mut self, mut part: Part<impl Read>) -> Result<(), Fault> {
        let (mut contents, mut bounds) = (BufWriter::new(&mut self.contents), BufWriter::new(&mut self.bounds));
        let (mut string, mut end) = (Writer::new(Vec::new()), 0_u64);
        bounds.write_all(&end.to_ne_bytes())?;
        loop {
            match part.next()? {
                Some(Event::Start(element)) if element.local_name().as_ref() == "si" => string.get_mut().clear(),
                Some(Event::End(element)) if element.local_name().as_ref() == "si" => {
                    contents.write_all(string.get_ref())?;
                    end += string.get_ref().len() as u64;
                    bounds.write_all(&end.to_ne_bytes())?;
                    string.get_mut().clear();
                    self.count += 1;
                }
                Some(Event::Eof) => return Ok(contents.flush().and(bounds.flush())?),
                Some(event) => string.write_event(event)?,
                None => {}
            }
        }
    }
}

fn read_at(file: &mut SpooledTempFile, start: u64, buffer: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(buffer)
}
