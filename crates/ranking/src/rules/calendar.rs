//! Periods in a time zone.

use std::ops::Range;

use chrono::{DateTime, Datelike, Days, Months, NaiveDate, Offset, TimeDelta, Timelike, Utc};
use chrono_tz::Tz;
use fanfare_types::{
    Problem,
    ranking::{At, Bounds, Period},
};

use super::span::{QUARTERS_PER_DAY, Quarter, Span, first_of_month, quarter_of, time_of, utc_midnight};

/// One period of one zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub zone: Tz,
    pub period: Period,
    /// The date that it starts on.
    pub date: NaiveDate,
    pub span: Span,
}

impl Window {
    pub fn at(zone: Tz, period: Period, at: Option<At>, now: DateTime<Utc>) -> Result<Self, Problem> {
        let quarter = match at.unwrap_or(At::Time(now)) {
            At::Time(time) => {
                check_date("at", time.date_naive())?;
                quarter_of(time)
            }
            At::Date(date) => {
                check_date("at", date)?;
                match period {
                    Period::Hourly => start_of_day(zone, date),
                    Period::Last24Hours => quarter_of(now).min(start_of_day(zone, date + Days::new(1)) - 1),
                    _ => return Ok(Self::holding_date(zone, period, date)),
                }
            }
        };
        Ok(Self::holding(zone, period, quarter))
    }

    /// The last 24 hours are the 96 quarter-hours that end with this one.
    pub fn holding(zone: Tz, period: Period, quarter: Quarter) -> Self {
        let times = match period {
            Period::Hourly => hour_holding(zone, quarter),
            Period::Last24Hours => quarter + 1 - QUARTERS_PER_DAY..quarter + 1,
            _ => return Self::holding_date(zone, period, date_of(zone, quarter)),
        };
        Self { zone, period, date: local(zone, times.start).date_naive(), span: Span { times, dates: 0..0 } }
    }

    pub fn day(zone: Tz, date: NaiveDate) -> Self {
        Self::holding_date(zone, Period::Daily, date)
    }

    pub fn previous(&self) -> Self {
        Self::holding(self.zone, self.period, self.span.times.start - 1)
    }

    pub fn start(&self) -> DateTime<Utc> {
        time_of(self.span.times.start)
    }

    pub fn end(&self) -> DateTime<Utc> {
        time_of(self.span.times.end)
    }

    pub fn bounds(&self) -> Bounds {
        let at = |quarter| local(self.zone, quarter).fixed_offset();
        Bounds { start: at(self.span.times.start), end: at(self.span.times.end) }
    }

    pub fn is_closed(&self, now: DateTime<Utc>) -> bool {
        self.end() <= now
    }

    /// The moment whose weights, pins and exclusions govern this period: its last once it has closed, and else now.
    pub fn deciding_moment(&self, now: DateTime<Utc>) -> DateTime<Utc> {
        now.max(self.start()).min(self.end() - TimeDelta::microseconds(1))
    }

    fn holding_date(zone: Tz, period: Period, date: NaiveDate) -> Self {
        let (first, next) = match period {
            Period::Weekly => {
                let monday = date - Days::new(date.weekday().num_days_from_monday().into());
                (monday, monday + Days::new(7))
            }
            Period::Monthly => (first_of_month(date), first_of_month(date) + Months::new(1)),
            Period::Yearly => {
                let new_year = date - Days::new(date.ordinal0().into());
                (new_year, new_year + Months::new(12))
            }
            _ => (date, date + Days::new(1)),
        };
        let times = start_of_day(zone, first)..start_of_day(zone, next);
        Self { zone, period, date: first, span: Span { times, dates: utc_midnight(first)..utc_midnight(next) } }
    }
}

/// Wide enough for any event, and narrow enough that no arithmetic on a date can overflow.
pub fn check_date(field: &str, date: NaiveDate) -> Result<(), Problem> {
    if !(1990..=9000).contains(&date.year()) {
        return Err(Problem::invalid(field, format!("{field} must lie in the years 1990 to 9000")));
    }
    Ok(())
}

/// Found by bisection, because a clock change can skip midnight or repeat it.
pub fn start_of_day(zone: Tz, date: NaiveDate) -> Quarter {
    let (mut before, mut within) = (utc_midnight(date) - QUARTERS_PER_DAY, utc_midnight(date) + QUARTERS_PER_DAY);
    while within - before > 1 {
        let middle = before.midpoint(within);
        if local(zone, middle).date_naive() < date { before = middle } else { within = middle }
    }
    within
}

/// The day that holds a quarter-hour. A clock that goes back across midnight does not bring the day before back.
pub fn date_of(zone: Tz, quarter: Quarter) -> NaiveDate {
    let date = local(zone, quarter).date_naive();
    if quarter < start_of_day(zone, date) {
        date - Days::new(1)
    } else if quarter >= start_of_day(zone, date + Days::new(1)) {
        date + Days::new(1)
    } else {
        date
    }
}

/// An hour that a clock change repeats is two periods.
fn hour_holding(zone: Tz, quarter: Quarter) -> Range<Quarter> {
    let hour_of = |quarter| {
        let time = local(zone, quarter);
        (time.hour(), time.offset().fix())
    };
    let hour = hour_of(quarter);
    let reach = |step: Quarter| (1..4).take_while(|count| hour_of(quarter + count * step) == hour).count() as Quarter;
    quarter - reach(-1)..quarter + reach(1) + 1
}

fn local(zone: Tz, quarter: Quarter) -> DateTime<Tz> {
    time_of(quarter).with_timezone(&zone)
}
