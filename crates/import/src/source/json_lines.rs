//! One JSON object on each line. Numbers keep their digits.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::lines::{Line, Lines};
use super::{CODE_FENCE, RawRow, after_comment_mark};
use crate::Fault;
use crate::fault::fault;
use crate::values::Cell;

pub(super) fn starts(head: &[Line]) -> Result<bool, Fault> {
    let Some(first) = head.iter().find(|line| !is_blank_or_comment(line)) else { return Ok(false) };
    let start: String = first.text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    match start.as_str() {
        "{" | "[" | "[{" | "[]" => Err(fault!(
            "this is one JSON document: write it as JSON Lines, with one object on each line, as `jq -c '.[]'` does",
            "하나의 JSON 문서입니다. `jq -c '.[]'`처럼 한 줄에 객체 하나씩, JSON Lines로 저장하세요",
        )),
        start => Ok(matches!(start, "{\"" | "{}")),
    }
}

pub(super) fn rows(lines: Lines) -> impl Iterator<Item = Result<RawRow, Fault>> {
    lines.filter(|line| !line.as_ref().is_ok_and(is_blank_or_comment)).map(|line| {
        let Line { number, text, .. } = line?;
        Ok(match members(&text) {
            Ok((names, cells)) => RawRow { number, cells, names, line: Some(text), ..RawRow::default() },
            Err(error) => {
                let fault = fault!(
                    "this is not one JSON object: see character {at}",
                    "JSON 객체가 아닙니다. {at}번째 글자를 확인하세요",
                    at = error.column().max(1),
                );
                RawRow { number, fault: Some(fault), line: Some(text), ..RawRow::default() }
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
