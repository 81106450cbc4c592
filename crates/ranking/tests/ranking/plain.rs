//! Rankings recomputed from a list of facts in the plainest way, with none of the engine's code.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Datelike, NaiveDate, Offset, TimeDelta, Timelike, Utc};
use chrono_tz::Tz;
use fanfare_types::ranking::Period;

/// Views, likes, sales in cents, and units.
pub type Totals = [i64; 4];

pub enum When {
    Time(DateTime<Utc>),
    Date(NaiveDate),
}

#[derive(Clone)]
pub struct Version {
    pub starts_at: DateTime<Utc>,
    pub ends_at: DateTime<Utc>,
    pub weights: [f64; 4],
    pub top: usize,
    pub rate: f64,
}

pub struct Board {
    pub id: &'static str,
    pub zone: Tz,
    pub category: Option<&'static str>,
    pub versions: Vec<Version>,
    /// From which date, when it was asked for, and the version's index.
    pub recomputes: Vec<(NaiveDate, DateTime<Utc>, usize)>,
    pub excluded: BTreeSet<String>,
}

#[derive(Default)]
pub struct World {
    pub facts: Vec<(When, String, Totals)>,
    pub categories: BTreeMap<String, &'static str>,
    pub sold_out: BTreeSet<String>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub product: String,
    pub score: f64,
    pub carry: f64,
    pub totals: Totals,
}

const QUARTER: TimeDelta = TimeDelta::minutes(15);

impl World {
    /// The period that holds `at`, as it is served at `now`, and the number of its version.
    pub fn ranking(&self, board: &Board, period: Period, at: DateTime<Utc>, now: DateTime<Utc>) -> (Vec<Row>, i32) {
        let mut leaders = Vec::new();
        if period == Period::Daily {
            let date_of = |when: &When| match when {
                When::Time(time) => board.date(*time),
                When::Date(date) => *date,
            };
            let first = self.facts.iter().map(|(when, ..)| date_of(when)).min().unwrap_or(NaiveDate::MAX);
            for day in first.iter_days().take_while(|day| *day < board.date(at)) {
                let noon = day.and_hms_opt(12, 0, 0).unwrap().and_local_timezone(board.zone).unwrap().to_utc();
                leaders = self.scored(board, period, noon, now, &leaders).0;
            }
        }
        let (mut rows, version) = self.scored(board, period, at, now, &leaders);
        rows.retain(|row| !self.sold_out.contains(&row.product) && !board.excluded.contains(&row.product));
        (rows, version)
    }

    fn scored(
        &self,
        board: &Board,
        period: Period,
        at: DateTime<Utc>,
        now: DateTime<Utc>,
        yesterday: &[Row],
    ) -> (Vec<Row>, i32) {
        let quarter = DateTime::from_timestamp(at.timestamp() / 900 * 900, 0).unwrap();
        let holds_time = |time: DateTime<Utc>| match period {
            Period::Last24Hours => (quarter + QUARTER - TimeDelta::days(1)..quarter + QUARTER).contains(&time),
            Period::Hourly => board.hour(time) == board.hour(at),
            _ => name(period, board.date(time)) == name(period, board.date(at)),
        };
        let holds = |when: &When| match when {
            When::Time(time) => holds_time(*time),
            When::Date(_) if matches!(period, Period::Hourly | Period::Last24Hours) => false,
            When::Date(date) => name(period, *date) == name(period, board.date(at)),
        };
        let mut end = quarter;
        for step in [TimeDelta::days(1), QUARTER] {
            while holds_time(end + step) {
                end += step;
            }
        }
        let index = board.version(end + QUARTER, now);
        let version = &board.versions[index];

        let mut sums = BTreeMap::<&String, (f64, Totals)>::new();
        for row in yesterday.iter().take(version.top) {
            sums.entry(&row.product).or_default().0 = six_places(row.score * version.rate);
        }
        for (_, product, totals) in self.facts.iter().filter(|(when, ..)| holds(when)) {
            sums.entry(product).or_default().1.iter_mut().zip(totals).for_each(|(sum, amount)| *sum += amount);
        }
        sums.retain(|product, _| board.category.is_none_or(|only| self.categories.get(*product) == Some(&only)));
        let row = |(product, (carry, totals)): (&String, (f64, Totals))| {
            let ([views, likes, cents, units], weights) = (totals.map(|total| total as f64), version.weights);
            let sales = (cents / 100.0).max(0.0).ln_1p();
            let score =
                six_places(carry + views * weights[0] + likes * weights[1] + sales * weights[2] + units * weights[3]);
            Row { product: product.clone(), score, carry, totals }
        };
        let mut rows: Vec<_> = sums.into_iter().map(row).filter(|row| row.score > 0.0).collect();
        rows.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.product.as_bytes().cmp(b.product.as_bytes())));
        (rows, index as i32 + 1)
    }
}

impl Board {
    pub fn date(&self, time: DateTime<Utc>) -> NaiveDate {
        time.with_timezone(&self.zone).date_naive()
    }

    fn hour(&self, time: DateTime<Utc>) -> (NaiveDate, u32, i32) {
        let local = time.with_timezone(&self.zone);
        (local.date_naive(), local.hour(), local.offset().fix().local_minus_utc())
    }

    fn version(&self, end: DateTime<Utc>, now: DateTime<Utc>) -> usize {
        let last_moment = end - TimeDelta::microseconds(1);
        let covers = |(from, asked_at, _): &&(NaiveDate, DateTime<Utc>, usize)| {
            end <= *asked_at && self.date(last_moment) >= *from
        };
        let moment = now.min(last_moment);
        let valid = self.versions.iter().enumerate().filter(|(_, it)| (it.starts_at..it.ends_at).contains(&moment));
        let in_force = valid.max_by_key(|(index, version)| (version.starts_at, *index)).unwrap().0;
        self.recomputes.iter().rfind(covers).map_or(in_force, |(.., index)| *index)
    }
}

fn name(period: Period, date: NaiveDate) -> (i32, u32) {
    match period {
        Period::Weekly => (date.iso_week().year(), date.iso_week().week()),
        Period::Monthly => (date.year(), date.month()),
        Period::Yearly => (date.year(), 0),
        _ => (date.year(), date.ordinal()),
    }
}

fn six_places(number: f64) -> f64 {
    format!("{number:.6}").parse().unwrap()
}
