//! The readings of all processes, over time.
//!
//! They are kept by the minute for the last hours, and by the quarter-hour for two weeks. Every zone's hours begin on
//! a quarter-hour of UTC, and the longest chart reads fewer than 10,000 rows however busy the installation is.

use chrono::{DateTime, Offset, TimeDelta, Utc};
use chrono_tz::Tz;
use fanfare_types::activity::{Activity, ActivityRange, Readings};
use sqlx::PgExecutor;

use super::Meter;
use crate::{Platform, Proof, Result, can};

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub at: DateTime<Utc>,
    pub meter: Meter,
    pub value: i64,
}

pub async fn record_activity(db: impl PgExecutor<'_>, readings: &[Reading]) -> Result<()> {
    if readings.is_empty() {
        return Ok(());
    }
    let (times, meters, values): (Vec<_>, Vec<_>, Vec<_>) =
        readings.iter().map(|reading| (reading.at, reading.meter.as_str(), reading.value)).collect();
    // In one order, so that two processes cannot deadlock.
    sqlx::query!(
        "insert into activity as known (minutes, start, meter, value)
         select minutes, date_bin(make_interval(mins => minutes), at, 'epoch'), meter,
                case when meter = any($4) then max(value) else sum(value) end
         from unnest($1::timestamptz[], $2::text[], $3::bigint[]) as reading (at, meter, value),
              (values (1), (15)) as grain (minutes)
         group by 1, 2, 3 order by 1, 2, 3
         on conflict (minutes, start, meter) do update
         set value = case when known.meter = any($4) then greatest(known.value, excluded.value)
                          else known.value + excluded.value end",
        &times,
        &meters as &[&str],
        &values,
        &peak_meters() as &[&str],
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn trim_activity(db: impl PgExecutor<'_>, now: DateTime<Utc>) -> Result<()> {
    sqlx::query!(
        "with gone as (delete from processes where seen_at < now() - interval '1 hour')
         delete from activity
         where minutes = 1 and start < $1::timestamptz - interval '3 hours'
            or minutes = 15 and start < $1 - interval '15 days'",
        now,
    )
    .execute(db)
    .await?;
    Ok(())
}

impl Platform {
    /// The buckets begin on round times of the installation's zone.
    pub async fn activity(&self, _: Proof<can::ReadStatus>, range: ActivityRange) -> Result<Activity> {
        let zone: Tz = self.installation().await?.time_zone.parse().unwrap_or(Tz::UTC);
        let (buckets, minutes) = (range.buckets(), range.minutes_per_bucket());
        let (step, last) = (TimeDelta::minutes(minutes), bucket_start(self.now(), zone, minutes * 60));
        let starts: Vec<_> = (0..buckets as i32).rev().map(|back| last - step * back).collect();
        let rows = sqlx::query!(
            r#"select meter, floor(date_part('epoch', start - $2) / $4)::int as "bucket!",
                      (case when meter = any($5) then max(value) else sum(value) end)::bigint as "value!"
               from activity where minutes = $1 and start >= $2 and start < $3 group by 1, 2"#,
            if minutes < 15 { 1_i32 } else { 15 },
            starts[0] - step * buckets as i32,
            last + step,
            step.as_seconds_f64(),
            &peak_meters() as &[&str],
        );
        let mut both = vec![vec![0; 2 * buckets]; Meter::ALL.len()];
        for row in rows.fetch_all(self.db()).await? {
            // A newer process may know more meters.
            if let Ok(meter) = row.meter.parse::<Meter>() {
                both[meter as usize][row.bucket as usize] = row.value;
            }
        }
        let readings = both.into_iter().map(|mut earlier| Readings { values: earlier.split_off(buckets), earlier });
        Ok(Activity { range, starts, readings: readings.collect() })
    }
}

fn bucket_start(at: DateTime<Utc>, zone: Tz, seconds: i64) -> DateTime<Utc> {
    let offset = i64::from(at.with_timezone(&zone).offset().fix().local_minus_utc());
    DateTime::from_timestamp(at.timestamp() - (at.timestamp() + offset).rem_euclid(seconds), 0).unwrap_or(at)
}

fn peak_meters() -> Vec<&'static str> {
    Meter::ALL.iter().filter(|meter| meter.is_peak()).map(|meter| meter.as_str()).collect()
}
