//! Bytes to numbered lines of text, whatever ends them.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Input;
use crate::fault::fault;
use crate::{Encoding, Fault, Setting};

pub(super) const MAX_ROW_BYTES: usize = 1024 * 1024;
const HEAD_LINES: usize = 200;

pub(super) struct Lines {
    text: BufReader<Input>,
    named_encoding: Option<Encoding>,
    number: u64,
    after_carriage_return: bool,
    ahead: VecDeque<Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    pub number: u64,
    pub text: String,
    pub unfinished: bool,
}

impl Lines {
    pub fn new(input: Input, encoding: Option<Encoding>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|encoding| encoding.0))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(input);
        let text = BufReader::new(Box::new(decoded) as Input);
        Self { text, named_encoding: encoding, number: 0, after_carriage_return: false, ahead: VecDeque::new() }
    }

    /// The first lines, which the iterator will still yield.
    pub fn look_ahead(&mut self) -> Result<Vec<Line>, Fault> {
        let mut bytes = 0;
        while self.ahead.len() < HEAD_LINES && bytes < MAX_ROW_BYTES {
            let Some(line) = self.read_line()? else { break };
            bytes += line.text.len();
            self.ahead.push_back(line);
        }
        Ok(self.ahead.iter().cloned().collect())
    }

    fn read_line(&mut self) -> Result<Option<Line>, Fault> {
        self.number += 1;
        let Some((bytes, unfinished)) = self.read_to_line_end()? else { return Ok(None) };
        let undecodable = |encoding: &str| {
            let row = self.number;
            fault!("row {row} is not {encoding} text", "{row}행이 {encoding} 텍스트가 아닙니다")
                .settled_by(Setting::Encoding)
        };
        let text = String::from_utf8(bytes).map_err(|_| undecodable("UTF-8"))?;
        match self.named_encoding {
            // The decoder puts this character in the place of bytes that mean nothing to it.
            Some(encoding) if text.contains(char::REPLACEMENT_CHARACTER) => Err(undecodable(encoding.0.name())),
            None if self.number == 1 && text.contains('\0') => Err(undecodable("UTF-8")),
            _ => Ok(Some(Line { number: self.number, text, unfinished })),
        }
    }

    /// Also tells whether the file ended first.
    fn read_to_line_end(&mut self) -> Result<Option<(Vec<u8>, bool)>, Fault> {
        if std::mem::take(&mut self.after_carriage_return) && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.text.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some((line, true)));
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let taken = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..taken]);
            if line.len() > MAX_ROW_BYTES {
                return Err(fault!("row {row} is longer than 1 MB", "{row}행이 1 MB를 넘습니다", row = self.number));
            }
            self.after_carriage_return = buffer.get(taken) == Some(&b'\r');
            self.text.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some((line, false)));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().map(Ok).or_else(|| self.read_line().transpose())
    }
}
