//! The past of the overview's charts: made up, since nothing measured it, and about as busy as the demo's traffic.

use std::f64::consts::TAU;

use chrono::{DateTime, DurationRound, TimeDelta, Utc};
use fanfare_platform::{
    Result,
    monitor::{Meter, Reading, record_activity},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::Backend;

/// How many a minute the traffic brings, how far that swings in a day, and how much it has grown in a week.
const COUNTS: [(Meter, f64, f64, f64); 5] = [
    (Meter::Events, 80.0, 0.45, 0.12),
    (Meter::Posts, 42.0, 0.35, 0.05),
    (Meter::FeedDeliveries, 34.0, 0.4, 0.08),
    (Meter::MailDeliveries, 95.0, 0.5, -0.04),
    (Meter::Claims, 75.0, 0.55, 0.02),
];
const QUARTER: TimeDelta = TimeDelta::minutes(15);

/// Replaces what was counted while the world was filled, which would be one spike.
pub(super) async fn forget_filling(backend: &Backend) -> Result<()> {
    backend.platform.take_readings();
    sqlx::query!("delete from activity").execute(backend.platform.db()).await?;
    Ok(())
}

/// Up to now, from two weeks ago or from when the demo last ran.
pub(super) async fn fill(backend: &Backend) -> Result<()> {
    let (db, now, mut random) = (backend.platform.db(), backend.platform.now(), StdRng::seed_from_u64(5));
    let last = sqlx::query_scalar!(
        "select max(start + make_interval(mins => minutes)) from activity
         where meter = $1 and (minutes = 1 or start < $2::timestamptz - interval '2 hours')",
        Meter::Posts.as_str(),
        now,
    );
    let earliest = now.duration_trunc(QUARTER).unwrap_or(now) - TimeDelta::days(15);
    let (mut at, mut readings) = (last.fetch_one(db).await?.unwrap_or(earliest).max(earliest), Vec::new());
    while at < now {
        let is_old = now - at > TimeDelta::hours(3) && at.duration_trunc(QUARTER) == Ok(at);
        let length = if is_old { QUARTER } else { TimeDelta::minutes(1) }.min(now - at);
        readings.extend(made_up(at, length, now, &mut random));
        at += length;
    }
    record_activity(db, &readings).await
}

fn made_up(at: DateTime<Utc>, length: TimeDelta, now: DateTime<Utc>, random: &mut StdRng) -> Vec<Reading> {
    let (days, minutes) = ((at - now).as_seconds_f64() / 86_400.0, length.as_seconds_f64() / 60.0);
    let mut readings = Vec::new();
    for (place, (meter, rate, swing, growth)) in COUNTS.into_iter().enumerate() {
        // Each wave is at zero now, so that the traffic takes up where the past ends.
        let wave = |period: f64| (TAU * days / period).sin();
        let shape =
            1.0 + swing * wave(1.0) + 0.1 * wave(0.5) + 0.1 * wave(7.0) + 0.1 * wave(0.021 + 0.004 * place as f64);
        let value = rate * minutes * shape * (1.0 + growth).powf(days / 7.0) * random.random_range(0.94..1.06);
        readings.push(Reading { at, meter, value: value as i64 });
    }
    for (meter, usual) in [(Meter::FanOutLag, 14.0_f64), (Meter::RankingLag, 22.0)] {
        let hiccup: f64 = if random.random_bool(0.03) { 4.0 } else { 1.0 };
        readings.push(Reading { at, meter, value: (usual * hiccup * random.random_range(0.2..1.4)) as i64 });
    }
    readings
}
