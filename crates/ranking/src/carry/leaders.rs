//! A closed day's leaders, and the carry that a reader takes from them.

use std::sync::Arc;

use chrono::{DateTime, Days, NaiveDate, Utc};
use fanfare_platform::Result;
use fanfare_types::ranking::{MAX_CARRY_TOP, Period};

use crate::{
    Ranking,
    memory::{mirror::Snapshot, order::Recipe, settings::Policy},
    rules::{calendar::Window, score::Carries},
};

/// How many unsettled days in a row a reader works out by itself, as after the workers were down over midnight.
const MAX_UNSETTLED_DAYS: u64 = 7;

/// Products and final scores, best first: as many as any version may carry.
pub type Leaders = Vec<(u32, f64)>;

impl Ranking {
    /// None if the settings have changed since the snapshot, so that the stored leaders may not fit it.
    pub(crate) async fn carries_into(
        &self,
        snapshot: &Snapshot,
        policy: &Policy,
        window: &Window,
        now: DateTime<Utc>,
    ) -> Result<Option<Arc<Carries>>> {
        if window.period != Period::Daily || now < window.start() {
            return Ok(Some(Arc::default()));
        }
        let version = policy.governing(window, now);
        let key = (policy.key, window.date, version.number);
        let unanswered = match snapshot.carries.get_value_or_guard_async(&key).await {
            Ok(carries) => return Ok(Some(carries)),
            Err(unanswered) => unanswered,
        };
        let yesterday = window.date - Days::new(1);
        let earliest = yesterday - Days::new(MAX_UNSETTLED_DAYS);
        let found = sqlx::query_file!("src/carry/last_settled.sql", policy.key, earliest, yesterday);
        let found = found.fetch_one(self.platform.db()).await?;
        if found.settings != snapshot.settings.revision {
            return Ok(None);
        }
        // The catalogue must know the leaders, which may be newer than the snapshot.
        self.mirror.current().await?;
        let mut leaders = stored(found.products.unwrap_or_default(), found.scores.unwrap_or_default());
        for day in found.day.unwrap_or(earliest).iter_days().skip(1).take_while(|day| *day <= yesterday) {
            // A day without a row has no leaders, unless it is still to be settled.
            leaders = match found.has_stale_days {
                true => self.leaders_of(snapshot, policy, day, &leaders, now).await?,
                false => Leaders::new(),
            };
        }
        let carries = Arc::new(Carries::from_leaders(&leaders, version.carry));
        let _ = unanswered.insert(carries.clone());
        Ok(Some(carries))
    }

    /// Scores a whole day, given the leaders of the day before.
    pub(super) async fn leaders_of(
        &self,
        snapshot: &Snapshot,
        policy: &Policy,
        day: NaiveDate,
        day_before: &Leaders,
        now: DateTime<Utc>,
    ) -> Result<Leaders> {
        let window = Window::day(policy.zone, day);
        let version = policy.governing(&window, now);
        let carries = Arc::new(Carries::from_leaders(day_before, version.carry));
        let recipe =
            Recipe { leaves_out_sold_out: false, ..self.plain_recipe(policy, version.weights.clone(), carries) };
        let table = self.tables.read(self.platform.db(), snapshot, &window.span, None).await?;
        let (_, top, _) = self.top_of(table, recipe, MAX_CARRY_TOP as usize).await?;
        Ok(top.into_iter().map(|scored| (scored.product, scored.score)).collect())
    }
}

pub(super) fn stored(products: Vec<i32>, scores: Vec<f64>) -> Leaders {
    products.into_iter().map(|product| product as u32).zip(scores).collect()
}
