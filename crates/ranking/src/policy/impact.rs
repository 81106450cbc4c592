//! Which periods a new version would change, for its author to see first.

use chrono::{DateTime, NaiveDate, Utc};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    BoardId,
    ranking::{Impact, NewVersion, Period, PeriodImpact},
};

use crate::{
    Ranking,
    rules::{
        calendar::{Window, check_date, start_of_day},
        span::quarter_of,
    },
};

impl Ranking {
    pub async fn impact(&self, _: Proof<can::ReadRankings>, board: &BoardId, new: NewVersion) -> Result<Impact> {
        let (settings, now) = (self.mirror.current().await?.settings, self.platform.now());
        let policy = settings.policy(board)?;
        new.check(now)?;
        new.recompute_from.into_iter().try_for_each(|from| check_date("recompute_from", from))?;
        let (starts_at, current) = (new.start(now), policy.in_force(new.start(now)));
        settings.overlay(&current.weights, &new.weights)?;
        let periods = Period::ALL.map(|period| {
            let open = Window::holding(policy.zone, period, quarter_of(starts_at));
            let first = new.recompute_from.and_then(|from| first_closed(&open, from, now));
            let recomputed = first.as_ref().map_or(0, |first| periods_between(first, &open));
            PeriodImpact { period, open: open.bounds(), recomputed, first_recomputed: first.map(|it| it.bounds()) }
        });
        Ok(Impact {
            board: policy.board.clone(),
            metrics: settings.metrics.clone(),
            current: settings.version(policy, current.number, now)?,
            newest_version: policy.versions.len() as i32,
            starts_at,
            periods: periods.into(),
        })
    }
}

fn first_closed(open: &Window, from: NaiveDate, now: DateTime<Utc>) -> Option<Window> {
    let first = Window::holding(open.zone, open.period, start_of_day(open.zone, from));
    // The last 24 hours roll on, and never close as the others do.
    (first.is_closed(now) && open.period != Period::Last24Hours).then_some(first)
}

fn periods_between(first: &Window, open: &Window) -> u32 {
    let hours = (open.start() - first.start()).as_seconds_f64() / 3600.0;
    let usual_hours = match first.period {
        Period::Hourly => 1.0,
        Period::Last24Hours | Period::Daily => 24.0,
        Period::Weekly => 7.0 * 24.0,
        Period::Monthly => 365.2425 * 24.0 / 12.0,
        Period::Yearly => 365.2425 * 24.0,
    };
    (hours / usual_hours).round() as u32
}
