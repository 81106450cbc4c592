//! Marks the days whose leaders must be worked out again.

use std::collections::BTreeSet;

use chrono::{DateTime, Days, NaiveDate, Utc};
use chrono_tz::Tz;
use fanfare_platform::Result;
use sqlx::PgConnection;

use crate::{
    memory::settings::stored_zone,
    rules::{
        calendar::{Window, date_of, start_of_day},
        span::{Quarter, Slot, utc_date},
    },
    store::log::Lock,
};

/// Days of one or more boards.
#[derive(Default)]
pub struct Marks {
    boards: Vec<i32>,
    days: Vec<NaiveDate>,
    closes_at: Vec<DateTime<Utc>>,
}

impl Marks {
    pub fn add(&mut self, board: i32, zone: Tz, days: &BTreeSet<NaiveDate>) -> &mut Self {
        self.boards.extend(days.iter().map(|_| board));
        self.days.extend(days);
        self.closes_at.extend(days.iter().map(|day| Window::day(zone, *day).end()));
        self
    }

    /// Work that stems from earlier work passes that work's time on, so that `idle` waits for both.
    pub async fn write(&self, db: &mut PgConnection, _: &Lock, waiting_since: Option<DateTime<Utc>>) -> Result<()> {
        sqlx::query!(
            "insert into stale_days (board, day, closes_at, waiting_since)
             select *, coalesce($4, clock_timestamp()) from unnest($1::integer[], $2::date[], $3::timestamptz[])
             on conflict (board, day) do update
             set mark = excluded.mark, waiting_since = least(stale_days.waiting_since, excluded.waiting_since)",
            &self.boards,
            &self.days,
            &self.closes_at,
            waiting_since,
        )
        .execute(db)
        .await?;
        Ok(())
    }
}

/// On every board, the days that hold these slots.
pub async fn mark_slots(db: &mut PgConnection, lock: &Lock, slots: &BTreeSet<Slot>) -> Result<()> {
    let mut marks = Marks::default();
    for board in sqlx::query!("select key, time_zone from boards").fetch_all(&mut *db).await? {
        let zone = stored_zone(&board.time_zone)?;
        marks.add(board.key, zone, &days_holding(zone, slots));
    }
    marks.write(db, lock, None).await
}

/// On the boards of these categories, the days on which these products may have had a score.
pub async fn mark_days_of_products(
    db: &mut PgConnection,
    lock: &Lock,
    products: &[i32],
    categories: &[String],
) -> Result<()> {
    let boards = sqlx::query!("select key, time_zone from boards where category = any($1)", categories);
    let boards = boards.fetch_all(&mut *db).await?;
    if boards.is_empty() {
        return Ok(());
    }
    let days = sqlx::query_scalar!(
        r#"select date '1970-01-01' + start / 96 as "day!" from ranking_totals where product = any($1) and grain in (1, 3)
           union
           select unnest(days) from ranking_log where position > (select value from counters where name = 'ranking_folded')"#,
        products,
    );
    let (days, mut marks) = (in_any_zone(days.fetch_all(&mut *db).await?), Marks::default());
    for board in boards {
        marks.add(board.key, stored_zone(&board.time_zone)?, &days);
    }
    marks.write(db, lock, None).await
}

/// The dates on which anything may have happened, in whichever zone.
pub async fn active_days(db: &mut PgConnection) -> Result<BTreeSet<NaiveDate>> {
    Ok(in_any_zone(sqlx::query_scalar!("select day from active_days").fetch_all(db).await?))
}

fn in_any_zone(utc_days: Vec<NaiveDate>) -> BTreeSet<NaiveDate> {
    utc_days.into_iter().flat_map(|day| [day - Days::new(1), day, day + Days::new(1)]).collect()
}

fn days_holding(zone: Tz, slots: &BTreeSet<Slot>) -> BTreeSet<NaiveDate> {
    let (mut days, mut end_of_last_day) = (BTreeSet::new(), Quarter::MIN);
    for slot in slots {
        match *slot {
            Slot::Time(quarter) if quarter < end_of_last_day => {}
            Slot::Time(quarter) => {
                let day = date_of(zone, quarter);
                end_of_last_day = start_of_day(zone, day + Days::new(1));
                days.insert(day);
            }
            Slot::Date(midnight) => {
                days.insert(utc_date(midnight));
            }
        }
    }
    days
}
