//! One JSON object on each line. Numbers keep their digits.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::lines::{Line, Lines};
use super::{CODE_FENCE, RawRow, after_comment_mark};
use crate::Fault;
use crate::values::Cell;

pub(super) fn starts(head: &[Line]) -> Result<bool, Fault> {
    let Some(first) = head.iter().find(|line| !is_blank_or_comment(line)) else { return Ok(false) };
    let start: String = first.text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    match start.as_str() {
        "{" | "[" | "[{" | "[]" => Err(Fault::new(
            "this is one JSON document: write it as JSON Lines, with one object on each line, as `jq -c '.[]'` does",
        )),
        start => Ok(matches!(start, "{\"" | "{}")),
    }
}

pub(super) fn rows(lines: Lines) -> impl Iterator<Item = Result<RawRow, Fault>> {
    lines.filter(|line| !line.as_ref().is_ok_and(is_blank_or_comment)).map(|line| {
        let Line { number, text, .. } = line?;
        Ok(match members(&text) {
            Ok((names, cells)) => RawRow { number, cells, names, ..RawRow::default() },
            Err(error) => {
                let detail = format!("this is not one JSON object: see character {}", error.column().max(1));
                RawRow { number, fault: Some(Fault::new(detail)), ..RawRow::default() }
            }
        })
    })
}

fn is_blank_or_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    text.is_empty() || text.starts_with(CODE_FENCE) || after_comment_mark(text).is_some()
}

fn members(text: &str) -> serde_json::Result<(Vec<String>, Vec<Cell>)> {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
    object.into_iter().map(|(name, value)| Ok((name, cell_of(value.get())?))).collect()
}

fn cell_of(json: &str) -> serde_json::Result<Cell> {
    Ok(match json.as_bytes() {
        b"null" | b"\"\"" => Cell::Empty,
        [b'"', ..] => Cell::Exact(serde_json::from_str(json)?),
        [b'-' | b'0'..=b'9', ..] => Cell::Number(json.to_owned()),
        _ => Cell::Exact(json.to_owned()),
    })
}
