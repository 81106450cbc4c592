//! Time as the totals know it: quarter-hours, days and months of UTC.
//!
//! Every zone's offset is a whole number of quarter-hours, so any period of any zone is a run of them. It is summed
//! from the largest pieces that fit: a year in Seoul is 11 months, 30 days and 96 quarter-hours.

use std::ops::Range;

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveTime, Utc};
use serde::{Deserialize, Serialize};

/// The number of a quarter-hour since 1970.
pub type Quarter = i32;

pub const QUARTERS_PER_DAY: Quarter = 96;
const SECONDS_PER_QUARTER: i64 = 900;

/// When something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub enum Slot {
    Time(Quarter),
    /// An imported date, which has no zone, as the quarter-hour of its midnight in UTC.
    Date(Quarter),
}

/// The slots that a period holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub times: Range<Quarter>,
    pub dates: Range<Quarter>,
}

/// How much time one stored total covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grain {
    Quarter = 0,
    Day = 1,
    Month = 2,
    Date = 3,
    MonthOfDates = 4,
}

pub fn quarter_of(time: DateTime<Utc>) -> Quarter {
    time.timestamp().div_euclid(SECONDS_PER_QUARTER) as Quarter
}

pub fn time_of(quarter: Quarter) -> DateTime<Utc> {
    DateTime::from_timestamp(i64::from(quarter) * SECONDS_PER_QUARTER, 0).expect("an i32 of quarter-hours is in range")
}

pub fn utc_midnight(date: NaiveDate) -> Quarter {
    quarter_of(date.and_time(NaiveTime::MIN).and_utc())
}

pub fn utc_date(quarter: Quarter) -> NaiveDate {
    time_of(quarter).date_naive()
}

impl Slot {
    pub fn quarter(self) -> Quarter {
        match self {
            Self::Time(quarter) | Self::Date(quarter) => quarter,
        }
    }

    /// The grains that hold this slot, finest first.
    pub fn grains(self) -> &'static [Grain] {
        match self {
            Self::Time(_) => &[Grain::Quarter, Grain::Day, Grain::Month],
            Self::Date(_) => &[Grain::Date, Grain::MonthOfDates],
        }
    }
}

/// Nothing happens before 1970, so the sign is free to tell the two apart.
impl From<Slot> for i32 {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Time(quarter) => quarter,
            Slot::Date(quarter) => -quarter,
        }
    }
}

impl From<i32> for Slot {
    fn from(number: i32) -> Self {
        if number < 0 { Self::Date(-number) } else { Self::Time(number) }
    }
}

impl Span {
    pub fn holds(&self, slot: Slot) -> bool {
        match slot {
            Slot::Time(quarter) => self.times.contains(&quarter),
            Slot::Date(quarter) => self.dates.contains(&quarter),
        }
    }

    /// The totals that add up to this span, none of them coarser than `coarsest`: a quarter-hour, a day or a month.
    pub fn cover(&self, coarsest: Grain) -> Vec<(Grain, Range<Quarter>)> {
        let times = &[Grain::Quarter, Grain::Day, Grain::Month][..=coarsest as usize];
        let dates = if coarsest == Grain::Month { &[Grain::Date, Grain::MonthOfDates][..] } else { &[Grain::Date] };
        let mut pieces = Vec::new();
        cover(self.times.clone(), times, &mut pieces);
        cover(self.dates.clone(), dates, &mut pieces);
        pieces.retain(|(_, starts)| !starts.is_empty());
        pieces
    }
}

impl Grain {
    /// The start of the total that holds `quarter`.
    pub fn floor(self, quarter: Quarter) -> Quarter {
        match self {
            Self::Quarter => quarter,
            Self::Day | Self::Date => quarter - quarter.rem_euclid(QUARTERS_PER_DAY),
            Self::Month | Self::MonthOfDates => utc_midnight(first_of_month(utc_date(quarter))),
        }
    }

    /// The start of the total after the one that holds `quarter`.
    pub fn next(self, quarter: Quarter) -> Quarter {
        match self {
            Self::Quarter => quarter + 1,
            Self::Day | Self::Date => self.floor(quarter) + QUARTERS_PER_DAY,
            Self::Month | Self::MonthOfDates => utc_midnight(first_of_month(utc_date(quarter)) + Months::new(1)),
        }
    }
}

pub(crate) fn first_of_month(date: NaiveDate) -> NaiveDate {
    date.with_day(1).expect("every month has a first day")
}

fn cover(range: Range<Quarter>, grains: &[Grain], pieces: &mut Vec<(Grain, Range<Quarter>)>) {
    let whole = grains.get(1).map(|coarser| coarser.next(range.start - 1)..coarser.floor(range.end));
    match whole.filter(|whole| !whole.is_empty()) {
        None => pieces.push((grains[0], range)),
        Some(whole) => {
            pieces.extend([(grains[0], range.start..whole.start), (grains[0], whole.end..range.end)]);
            cover(whole, &grains[1..], pieces);
        }
    }
}
