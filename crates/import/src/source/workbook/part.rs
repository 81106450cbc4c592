//! The values in one XML part of a workbook, read in pieces of bounded size.

use std::io::{BufReader, Read, Take};

use quick_xml::Reader;
use quick_xml::events::Event;

use super::unreadable;
use crate::Fault;
use crate::fault::fault;

/// A row or a string, with its markup.
pub(super) const MAX_PIECE_BYTES: u64 = 4 << 20;
const MAX_DEPTH: u32 = 32;

pub(super) struct Part<R> {
    xml: Reader<Take<BufReader<R>>>,
    buffer: Vec<u8>,
    depth: u32,
    is_in_value: bool,
}

impl<R: Read> Part<R> {
    /// Reads up to the root element, and gives its name. None if this is no XML, as a picture is not.
    pub fn open(bytes: R) -> Option<(Self, String)> {
        let mut xml = Reader::from_reader(BufReader::new(bytes).take(MAX_PIECE_BYTES));
        xml.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        let root = loop {
            match xml.read_event_into(&mut buffer).ok()? {
                Event::Start(root) => break root.local_name().as_ref().to_owned(),
                Event::Eof => return None,
                _ => {}
            }
        };
        Some((Self { xml, buffer, depth: 1, is_in_value: false }, root))
    }

    /// The next event, unless it is about looks or formulas. `Eof` is the root's end.
    pub fn next(&mut self) -> Result<Option<Event<'_>>, Fault> {
        self.buffer.clear();
        let event = self.xml.read_event_into(&mut self.buffer);
        if self.xml.get_ref().limit() == 0 {
            return Err(piece_too_large());
        }
        let event = event.map_err(unreadable)?;
        let is_kept = match &event {
            Event::Start(_) if self.depth == MAX_DEPTH => return Err(unreadable("its XML is nested too deeply")),
            Event::Start(element) => {
                self.depth += 1;
                self.is_in_value = matches!(element.local_name().as_ref(), "v" | "t");
                holds_values(element.local_name().as_ref())
            }
            Event::End(_) if self.depth == 1 => return Ok(Some(Event::Eof)),
            Event::End(element) => {
                self.depth -= 1;
                self.is_in_value = false;
                if matches!(element.local_name().as_ref(), "row" | "si") {
                    self.xml.get_mut().set_limit(MAX_PIECE_BYTES);
                }
                holds_values(element.local_name().as_ref())
            }
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => self.is_in_value,
            Event::Eof => return Err(unreadable("a part of it is cut off")),
            _ => false,
        };
        Ok(is_kept.then_some(event))
    }
}

fn holds_values(element: &str) -> bool {
    matches!(element, "sheetData" | "row" | "c" | "v" | "is" | "si" | "r" | "rPh" | "t")
}

pub(super) fn piece_too_large() -> Fault {
    fault!("a row of the workbook is larger than 4 MB", "통합 문서의 행 하나가 4 MB를 넘습니다")
}
