use fanfare_types::{MAX_ID_CHARS, UserId};

use super::{Cell, is_digits};
use crate::fault::fault;
use crate::{Fault, Setting};

/// An id is text, and is never converted. One that a spreadsheet has converted already is refused.
pub fn read_id(cell: &Cell, as_written: bool) -> Result<String, Fault> {
    let text = cell.text();
    if is_scientific(text) {
        let fault = fault!(
            "was damaged by a spreadsheet, which cut its digits: export the column again, as text",
            "스프레드시트가 자릿수를 잘라 손상된 ID입니다. 열을 텍스트 형식으로 다시 내보내세요",
        );
        return Err(fault.about(text));
    }
    if matches!(cell, Cell::Date(_)) || matches!(cell, Cell::Typed(text) if text.ends_with(" 00:00:00")) {
        let fault = fault!(
            "was damaged by a spreadsheet, which made a date of it: format it as text",
            "스프레드시트가 날짜로 바꿔 손상된 ID입니다. 텍스트 형식으로 지정하세요",
        );
        return Err(fault.about(text));
    }
    let formatted = match cell {
        Cell::Typed(_) => is_formatted_number(text),
        Cell::Number(_) => text.contains(['.', 'e', 'E']),
        _ => false,
    };
    if formatted && !as_written {
        let fault = fault!(
            "looks like an id that was formatted as a number: export the column as text",
            "숫자 서식이 적용된 ID로 보입니다. 열을 텍스트 형식으로 내보내세요",
        );
        return Err(fault.about(text).settled_by(Setting::IdsAsWritten));
    }
    // All ids follow one rule.
    UserId::new(text).map(UserId::into_string).map_err(|invalid| {
        fault!("is invalid: {invalid}", "ID는 제어 문자 없이 {MAX_ID_CHARS}자 이하여야 합니다").about(text)
    })
}

/// `9.91214E+15`, but not a code such as `12E3`.
fn is_scientific(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    match (mantissa.split_once(['.', ',']), exponent.strip_prefix('+')) {
        (Some((whole, fraction)), signed) => {
            whole.len() == 1 && is_digits(whole) && is_digits(fraction) && is_digits(signed.unwrap_or(exponent))
        }
        (None, signed) => mantissa.len() == 1 && is_digits(mantissa) && signed.is_some_and(is_digits),
    }
}

/// `16325.0` or `22,086`.
fn is_formatted_number(text: &str) -> bool {
    const MARKS: [char; 4] = ['.', ',', '\u{a0}', '\u{202f}'];
    let Some((before, last)) = text.rsplit_once(MARKS) else { return false };
    let zero_fraction = !last.is_empty() && last.bytes().all(|byte| byte == b'0');
    let mut groups = text.split(MARKS);
    let first = groups.next().unwrap_or_default();
    let grouped =
        first.len() <= 3 && !first.starts_with('0') && groups.all(|group| group.len() == 3 && is_digits(group));
    before.split(MARKS).all(is_digits) && (zero_fraction || grouped)
}
