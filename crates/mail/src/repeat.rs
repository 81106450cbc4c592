//! When a repeating broadcast is next due.

use chrono::{DateTime, Days, NaiveDateTime, Offset, TimeDelta, TimeZone, Utc};
use chrono_tz::Tz;
use fanfare_types::{
    Problem,
    mail::{Cadence, Repeat},
};

/// The first occurrence later than `after`, at the local time of `first`. None when the series is over.
///
/// Counting from `first` keeps one shifted day, at a change of the clocks, from shifting all later ones.
pub fn next_start(
    repeat: &Repeat,
    first: DateTime<Utc>,
    after: DateTime<Utc>,
) -> Result<Option<DateTime<Utc>>, Problem> {
    let zone = zone_of(repeat)?;
    let days = match repeat.every {
        Cadence::Day => 1,
        Cadence::Week => 7,
    };
    let local = first.with_timezone(&zone).naive_local();
    let passed = (after - first).num_days().max(0) as u64 / days;
    let mut starts = (passed.max(1)..).map(|round| instant(zone, local + Days::new(round * days)));
    Ok(starts.find(|start| *start > after).filter(|start| repeat.until.is_none_or(|until| *start <= until)))
}

pub(crate) fn zone_of(repeat: &Repeat) -> Result<Tz, Problem> {
    let unknown = |_| Problem::invalid("repeat.time_zone", "a time zone is an IANA name, such as Asia/Seoul");
    repeat.time_zone.parse().map_err(unknown)
}

/// A local time that happens twice is its first time. One that is skipped is read by the clocks of the day before.
fn instant(zone: Tz, local: NaiveDateTime) -> DateTime<Utc> {
    zone.from_local_datetime(&local).earliest().map_or_else(
        || (local - zone.offset_from_utc_datetime(&(local - TimeDelta::days(1))).fix()).and_utc(),
        |time| time.to_utc(),
    )
}
