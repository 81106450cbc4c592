//! Times as people write them: a date, perhaps a time of day, perhaps an offset. Or a Unix time.

use chrono::{DateTime, FixedOffset, MappedLocalTime, NaiveDate, NaiveDateTime, NaiveTime, TimeZone, Utc};
use chrono_tz::Tz;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::date::WrittenDate;
use super::{Cell, is_digits};
use crate::fault::fault;
use crate::{DateOrder, Fault, RepeatedHour, Setting};

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeSettings {
    pub zone: Option<Tz>,
    pub date_order: Option<DateOrder>,
    pub repeated_hour: Option<RepeatedHour>,
}

/// A date alone means the start of that day.
pub fn read_time(cell: &Cell, settings: TimeSettings) -> Result<DateTime<Utc>, Fault> {
    let text = cell.narrow_text();
    let text = text.trim();
    let written = WrittenTime::parse(text).ok_or_else(|| not_a_time(text))?;
    let local = written.date.in_order(settings.date_order, text)?.and_time(written.clock);
    if let Some(offset) = written.offset {
        return local.checked_sub_offset(offset).map(|time| time.and_utc()).ok_or_else(|| not_a_time(text));
    }
    let no_zone = || fault!("has no time zone", "시간대가 없습니다").about(text).settled_by(Setting::TimeZone);
    let zone = settings.zone.ok_or_else(no_zone)?;
    match (zone.from_local_datetime(&local), settings.repeated_hour) {
        (MappedLocalTime::Single(time), _)
        | (MappedLocalTime::Ambiguous(time, _), Some(RepeatedHour::First))
        | (MappedLocalTime::Ambiguous(_, time), Some(RepeatedHour::Second)) => Ok(time.to_utc()),
        (MappedLocalTime::Ambiguous(..), None) => {
            let fault = fault!(
                "came twice in {zone}, as the clocks went back",
                "{zone}에서 서머타임이 끝나며 두 번 있었던 시각입니다",
            );
            Err(fault.about(text).settled_by(Setting::RepeatedHour))
        }
        (MappedLocalTime::None, _) => {
            let fault = fault!(
                "was skipped in {zone}, as the clocks went forward",
                "{zone}에서 서머타임이 시작되며 건너뛴 시각입니다",
            );
            Err(fault.about(text))
        }
    }
}

/// A day of the calendar, which needs no zone.
pub fn read_date(cell: &Cell, order: Option<DateOrder>) -> Result<NaiveDate, Fault> {
    let text = cell.narrow_text();
    let text = text.trim();
    let written = WrittenTime::parse(text).ok_or_else(|| not_a_time(text))?;
    if written.clock != NaiveTime::MIN {
        let fault = fault!("has a time of day, where a date alone is wanted", "날짜만 있어야 하는데 시각이 있습니다");
        return Err(fault.about(text));
    }
    written.date.in_order(order, text)
}

pub(crate) fn shown_date_order(cell: &Cell) -> Option<DateOrder> {
    WrittenTime::parse(cell.text().trim())?.date.shown_order()
}

/// One value for a time's spellings, whatever the settings.
pub(crate) fn comparable_time(text: &str) -> Option<NaiveDateTime> {
    // Other text, and codes such as 1-2-34, must stay apart.
    let written = WrittenTime::parse(text).filter(|_| text.is_ascii() || text.contains(['년', '年', ':']))?;
    if matches!(written.date, WrittenDate::YearLast { short_year: true, .. }) && !text.contains('/') {
        return None;
    }
    let local = written.date.in_either_order()?.and_time(written.clock);
    written.offset.map_or(Some(local), |offset| local.checked_sub_offset(offset))
}

struct WrittenTime {
    date: WrittenDate,
    clock: NaiveTime,
    offset: Option<FixedOffset>,
}

impl WrittenTime {
    fn parse(text: &str) -> Option<Self> {
        if let Ok(time) = DateTime::parse_from_rfc3339(text) {
            return Some(Self::of(time));
        }
        let Some(colon) = text.find(':') else {
            let date_alone = || Some(Self { date: WrittenDate::parse(text)?, clock: NaiveTime::MIN, offset: None });
            return date_alone().or_else(|| Self::compact(text)).or_else(|| unix_time(text).map(Self::of));
        };
        let (date, clock) = text.split_at(text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
        // The year comes last in what date(1) and some APIs write.
        Self::of_parts(date, clock).or_else(|| DateTime::parse_from_str(text, "%a %b %e %T %z %Y").ok().map(Self::of))
    }

    fn of(time: DateTime<FixedOffset>) -> Self {
        Self { date: WrittenDate::Certain(time.date_naive()), clock: time.time(), offset: Some(*time.offset()) }
    }

    fn of_parts(date: &str, rest: &str) -> Option<Self> {
        let date = date.trim_end();
        let date = [" at", "T", "t"].into_iter().find_map(|joint| date.strip_suffix(joint)).unwrap_or(date);
        let (clock, rest) =
            rest.split_at(rest.find(|c| !matches!(c, '0'..='9' | ':' | '.' | ',')).unwrap_or(rest.len()));
        let rest = rest.trim_start().to_ascii_uppercase();
        let (half, zone) = match rest.split_at_checked(2) {
            Some((half @ ("AM" | "PM"), zone)) => (Some(half), zone.trim_start()),
            _ => (
                [("오전", "AM"), ("오후", "PM")].into_iter().find(|(word, _)| date.ends_with(word)).map(|pair| pair.1),
                &*rest,
            ),
        };
        let clock = clock.replace(',', ".") + if clock.matches(':').count() == 1 { ":00" } else { "" };
        let clock = match half {
            Some(half) => NaiveTime::parse_from_str(&format!("{clock} {half}"), "%I:%M:%S%.f %p"),
            None => NaiveTime::parse_from_str(&clock, "%H:%M:%S%.f"),
        };
        // Any other word before the clock may be another language's "PM".
        if half.is_none() && date.ends_with(|c: char| !c.is_ascii() && c.is_alphabetic() && !"일日".contains(c)) {
            return None;
        }
        let offset = if zone.is_empty() { None } else { Some(offset_of(zone)?) };
        Some(Self { date: WrittenDate::parse(date)?, clock: clock.ok()?, offset })
    }

    /// `20240131093000` and `20240131T093000Z`.
    fn compact(text: &str) -> Option<Self> {
        let (date, rest) = text.split_at_checked(8)?;
        let (clock, zone) = rest.strip_prefix('T').unwrap_or(rest).split_at_checked(6)?;
        let clock = NaiveTime::parse_from_str(clock, "%H%M%S").ok()?;
        let offset = if zone.is_empty() { None } else { Some(offset_of(zone)?) };
        Some(Self { date: WrittenDate::parse(date)?, clock, offset })
    }
}

/// `Z`, `UTC`, `+09`, `+0900`, `GMT+09:00`. Abbreviations such as CST name several zones, and are not read.
fn offset_of(zone: &str) -> Option<FixedOffset> {
    let signed = ["UTC", "GMT", "Z"].into_iter().find_map(|name| zone.strip_prefix(name)).unwrap_or(zone);
    if signed.is_empty() {
        return FixedOffset::east_opt(0);
    }
    let (sign, digits) = signed.split_at_checked(1)?;
    let digits = Some(digits.replacen(':', "", 1)).filter(|digits| is_digits(digits))?;
    match digits.len() {
        1 | 2 => format!("{sign}{digits:0>2}00").parse().ok(),
        3 | 4 => format!("{sign}{digits:0>4}").parse().ok(),
        _ => None,
    }
}

/// The unit follows from the size: only one of them puts the time between 1990 and 2100.
fn unix_time(text: &str) -> Option<DateTime<FixedOffset>> {
    const SECONDS: std::ops::Range<i64> = 631_152_000..4_102_444_800;
    // Only a workbook writes all 15 of its digits in scientific notation; a CSV file has lost most of them.
    let number = match text.split_once(['e', 'E']) {
        Some((digits, _)) => Decimal::from_scientific(text).ok().filter(|_| digits.len() > 15)?,
        None => text.parse().ok()?,
    };
    let mut readings =
        [1, 1_000, 1_000_000, 1_000_000_000].into_iter().map(|per_second| number / Decimal::from(per_second));
    let seconds = readings.find(|seconds| seconds.to_i64().is_some_and(|whole| SECONDS.contains(&whole)))?;
    Some(DateTime::from_timestamp_nanos((seconds * Decimal::from(1_000_000_000)).to_i64()?).fixed_offset())
}

fn not_a_time(text: &str) -> Fault {
    let whole = text.split(['.', ',']).next().unwrap_or(text);
    let fault = if whole.len() == 5 && is_digits(whole) {
        fault!(
            "looks like a spreadsheet's serial number: format the column as dates, and save again",
            "스프레드시트의 날짜 일련번호로 보입니다. 열을 날짜 형식으로 지정하고 다시 저장하세요",
        )
    } else {
        fault!(
            "is not a date or a time, such as 2024-01-31 or 2024-01-31 09:30:00+09:00",
            "날짜나 시각이 아닙니다 (예: 2024-01-31, 2024-01-31 09:30:00+09:00)",
        )
    };
    fault.about(text)
}
