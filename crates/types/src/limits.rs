//! Limits that hold across the API, and the checks that enforce them.

use chrono::{DateTime, Datelike, Utc};

use crate::Problem;

pub const MAX_BATCH_ENTRIES: usize = 10_000;
pub const MAX_REQUEST_BYTES: usize = 16 * 1024 * 1024;

pub fn check_batch(field: &str, entries: usize) -> Result<(), Problem> {
    if entries > MAX_BATCH_ENTRIES {
        let detail = format!("a batch holds at most {MAX_BATCH_ENTRIES} entries, and this one has {entries}");
        return Err(Problem::too_large(field, detail));
    }
    Ok(())
}

/// Text that may be empty.
pub fn check_text(field: &str, text: &str, max_chars: usize) -> Result<(), Problem> {
    if text.chars().nth(max_chars).is_some() {
        return Err(Problem::invalid(field, format!("{field} holds at most {max_chars} characters")));
    }
    if text.contains('\0') {
        return Err(Problem::invalid(field, format!("{field} cannot hold the NUL character")));
    }
    Ok(())
}

pub fn check_required_text(field: &str, text: &str, max_chars: usize) -> Result<(), Problem> {
    if text.trim().is_empty() {
        return Err(Problem::new(422, "required", format!("{field} cannot be empty")).at(field));
    }
    check_text(field, text, max_chars)
}

/// A time that RFC 3339 can write in any zone.
pub fn check_time(field: &str, time: DateTime<Utc>) -> Result<(), Problem> {
    if !(1900..=9998).contains(&time.year()) {
        return Err(Problem::invalid(field, format!("{field} must lie in the years 1900 to 9998")));
    }
    Ok(())
}
