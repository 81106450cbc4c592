//! Which version of the weights governs which period.

use chrono::{DateTime, Days, NaiveDate, Utc};
use fanfare_types::ranking::Phase;

use super::calendar::{Window, start_of_day};

/// From `starts_at` up to, but without, `ends_at`. An end that is missing is open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Validity {
    pub starts_at: Option<DateTime<Utc>>,
    pub ends_at: Option<DateTime<Utc>>,
}

/// Closed periods that were put under another version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rewrite {
    pub id: i64,
    pub version: i32,
    pub first_day: NaiveDate,
    pub last_day: Option<NaiveDate>,
    pub requested_at: DateTime<Utc>,
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Version 1 comes first, and is valid at all times.
    pub versions: Vec<Validity>,
    pub rewrites: Vec<Rewrite>,
}

impl Validity {
    pub fn holds(&self, moment: DateTime<Utc>) -> bool {
        self.starts_at.is_none_or(|start| start <= moment) && self.ends_at.is_none_or(|end| moment < end)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let start = self.starts_at.max(other.starts_at).unwrap_or(DateTime::<Utc>::MIN_UTC);
        self.holds(start) && other.holds(start)
    }

    pub fn phase(&self, now: DateTime<Utc>) -> Phase {
        match self.starts_at {
            _ if self.holds(now) => Phase::InForce,
            Some(start) if now < start && self.holds(start) => Phase::Scheduled,
            _ => Phase::Ended,
        }
    }
}

impl Rewrite {
    pub fn covers(&self, window: &Window) -> bool {
        let end = window.span.times.end;
        window.is_closed(self.requested_at)
            && end > start_of_day(window.zone, self.first_day)
            && self.last_day.is_none_or(|last| end <= start_of_day(window.zone, last + Days::new(1)))
    }
}

impl Timeline {
    /// Of the versions that are valid at that moment, the one that started last.
    pub fn in_force(&self, moment: DateTime<Utc>) -> i32 {
        let valid = self.versions.iter().zip(1..).filter(|(validity, _)| validity.holds(moment));
        valid.max_by_key(|(validity, number)| (validity.starts_at, *number)).map_or(1, |(_, number)| number)
    }

    pub fn governing(&self, window: &Window, now: DateTime<Utc>) -> i32 {
        let rewrite = self.rewrites.iter().filter(|rewrite| rewrite.covers(window)).max_by_key(|rewrite| rewrite.id);
        rewrite.map_or_else(|| self.in_force(window.deciding_moment(now)), |rewrite| rewrite.version)
    }

    /// Each version's phase, in order.
    pub fn phases(&self, now: DateTime<Utc>) -> Vec<Phase> {
        let coming_ends = self.versions.iter().filter_map(|validity| validity.ends_at).filter(|end| *end > now);
        let returning: Vec<_> = coming_ends.map(|end| self.in_force(end)).collect();
        let in_force = self.in_force(now);
        let phase = |(validity, number): (&Validity, i32)| match validity.phase(now) {
            Phase::InForce if number == in_force => Phase::InForce,
            Phase::InForce if returning.contains(&number) => Phase::Suspended,
            Phase::InForce => Phase::Ended,
            phase => phase,
        };
        self.versions.iter().zip(1..).map(phase).collect()
    }
}
