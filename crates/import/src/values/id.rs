use fanfare_types::UserId;

use super::{Cell, is_digits};
use crate::{Fault, Setting};

/// An id is text, and is never converted. One that a spreadsheet has converted already is refused.
pub fn read_id(cell: &Cell, as_written: bool) -> Result<String, Fault> {
    let text = cell.text();
    if is_scientific(text) {
        let complaint = "was damaged by a spreadsheet, which cut its digits: export the column again, as text";
        return Err(Fault::about(text, complaint));
    }
    if matches!(cell, Cell::Date(_)) {
        return Err(Fault::about(text, "was damaged by a spreadsheet, which made a date of it: format it as text"));
    }
    let formatted = match cell {
        Cell::Typed(_) => is_formatted_number(text),
        Cell::Number(_) => text.contains(['.', 'e', 'E']),
        _ => false,
    };
    if formatted && !as_written {
        return Err(Fault::about(text, "looks like an id that was formatted as a number: export the column as text")
            .settled_by(Setting::IdsAsWritten));
    }
    // All ids follow one rule.
    UserId::new(text).map(UserId::into_string).map_err(|invalid| Fault::about(text, &format!("is invalid: {invalid}")))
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
