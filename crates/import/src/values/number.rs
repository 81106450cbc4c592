//! Numbers as people write them.
//!
//! A number is read twice, with a decimal point and with a decimal comma. Usually one reading fails or both agree.
//! Only for the likes of `1.234` must the file's decimal mark be known.

use rust_decimal::Decimal;

use super::{Cell, is_digits};
use crate::fault::fault;
use crate::{DecimalMark, Fault, Setting};

const CURRENCY_SIGNS: [char; 9] = ['$', '€', '£', '¥', '₩', '￦', '₹', '원', '円'];
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

pub fn read_number(cell: &Cell, mark: Option<DecimalMark>) -> Result<Decimal, Fault> {
    let text = &*cell.narrow_text();
    let (with_point, with_comma) = (read_with(text, DecimalMark::Point), read_with(text, DecimalMark::Comma));
    let mark = match cell {
        Cell::Number(_) => Some(DecimalMark::Point),
        // A JSON string is written as the API wants it, unless the file shows otherwise.
        Cell::Exact(_) if !text.contains(',') => mark.or(Some(DecimalMark::Point)),
        _ => mark,
    };
    match (mark, with_point, with_comma) {
        (_, None, None) => Err(fault!("is not a number", "숫자가 아닙니다").about(text)),
        (Some(DecimalMark::Point), Some(number), _) | (Some(DecimalMark::Comma), _, Some(number)) => Ok(number),
        (Some(mark), ..) => {
            let mark = mark.word();
            Err(fault!("does not have this file's decimal {mark}", "이 파일과 소수점 기호가 다릅니다").about(text))
        }
        (None, Some(one), Some(other)) if one != other => {
            let fault = fault!("may be {one} or {other}", "{one}인지 {other}인지 알 수 없습니다");
            Err(fault.about(text).settled_by(Setting::DecimalMark))
        }
        (None, Some(number), _) | (None, _, Some(number)) => Ok(number),
    }
}

/// The decimal mark under which alone the cell is a number.
pub(crate) fn shown_decimal_mark(cell: &Cell) -> Option<DecimalMark> {
    let (Cell::Typed(text) | Cell::Exact(text)) = cell else { return None };
    match (read_with(text, DecimalMark::Point), read_with(text, DecimalMark::Comma)) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// One value for a number's spellings, whatever the settings. `1.234` and `1,234` both give 1234.
pub(crate) fn comparable_number(text: &str) -> Option<Decimal> {
    let readings = DecimalMark::ALL.iter().filter_map(|&mark| read_with(text, mark));
    // A code such as 12E3 is no spelling of 12000.
    readings.max_by_key(Decimal::abs).filter(|_| !text.contains(['e', 'E']) || text.contains(['+', '-', '.']))
}

fn read_with(text: &str, mark: DecimalMark) -> Option<Decimal> {
    if is_digits(text) {
        return text.parse().ok();
    }
    let (decimal_mark, other_mark) = match mark {
        DecimalMark::Point => ('.', ','),
        DecimalMark::Comma => (',', '.'),
    };
    let (negative, unsigned) = without_sign(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = mantissa.split_once(decimal_mark).unwrap_or((mantissa, "0"));
    let whole = if whole.is_empty() && !mantissa.is_empty() { "0".to_owned() } else { ungrouped(whole, other_mark)? };
    if !is_digits(fraction) || (exponent.is_some() && mantissa.contains(other_mark)) {
        return None;
    }
    let number = match exponent {
        Some(exponent) => Decimal::from_scientific(&format!("{whole}.{fraction}e{}", exponent.parse::<i8>().ok()?)),
        None => format!("{whole}.{fraction}").parse(),
    };
    number.ok().map(|number: Decimal| if negative { -number } else { number }.normalize())
}

/// Takes off a currency sign, and a minus in any of its places: `-$5`, `$-5`, `(5)` and `5-`.
fn without_sign(text: &str) -> (bool, &str) {
    fn bare(text: &str) -> &str {
        text.trim_matches(|c: char| c.is_whitespace() || CURRENCY_SIGNS.contains(&c))
    }
    let text = bare(text);
    let negative = text.strip_prefix(['-', '−']).or_else(|| text.strip_suffix('-'));
    match negative.or_else(|| text.strip_prefix('(')?.strip_suffix(')')) {
        Some(rest) => (true, bare(rest)),
        None => (false, bare(text.strip_prefix('+').unwrap_or(text))),
    }
}

/// The digits of `1,234,567`, or of India's `12,34,567`.
fn ungrouped(whole: &str, other_mark: char) -> Option<String> {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else {
        return is_digits(whole).then(|| whole.to_owned());
    };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let regular = (mark == other_mark || GROUP_MARKS.contains(&mark))
        && groups.iter().all(|group| is_digits(group))
        && (first.len() <= 3 && !first.starts_with('0'))
        && middle.iter().all(|group| group.len() == 3 || (group.len() == 2 && mark == ','))
        && last.len() == 3;
    regular.then(|| groups.concat())
}
