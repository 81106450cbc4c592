//! How well a set of weights would have foretold sales.
//!
//! Each day is ranked with the carry that it had, and without pins, since those are not the weights' doing.

use std::sync::Arc;

use chrono::{Days, NaiveDate};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    BoardId, Problem,
    ranking::{
        Amount, At, Backtest, BacktestDay, BacktestRequest, MAX_BACKTEST_DAYS, MAX_RANKING_LIMIT, Period, Selection,
    },
};

use crate::{
    Ranking,
    memory::order::{Recipe, Scored},
    rules::{
        calendar::{Window, check_date},
        entry::SALES,
    },
};

impl Ranking {
    pub async fn backtest(
        &self,
        _: Proof<can::ReadRankings>,
        board: BoardId,
        request: BacktestRequest,
    ) -> Result<Backtest> {
        check_date("from", request.from)?;
        check_date("to", request.to)?;
        if !(0..MAX_BACKTEST_DAYS).contains(&(request.to - request.from).num_days()) {
            let detail = format!("a backtest covers 1 to {MAX_BACKTEST_DAYS} days");
            return Err(Problem::new(422, "invalid_range", detail).at("to").into());
        }
        if !(1..=MAX_RANKING_LIMIT).contains(&request.top) {
            return Err(Problem::invalid("top", format!("top must lie from 1 to {MAX_RANKING_LIMIT}")).into());
        }
        let (settings, now) = (self.mirror.current().await?.settings, self.platform.now());
        let policy = settings.policy(&board)?;
        let current = policy.in_force(now).weights.clone();
        let weights = [current.clone(), settings.overlay(&current, &request.weights)?];
        let mut days = Vec::new();
        for date in request.from.iter_days().take_while(|date| *date <= request.to) {
            if Window::day(policy.zone, date + Days::new(1)).is_closed(now) {
                days.extend(self.test_day(&board, date, &weights, request.top).await?);
            }
        }
        Ok(Backtest { days })
    }

    async fn test_day(
        &self,
        board: &BoardId,
        date: NaiveDate,
        weights: &[Arc<[f64]>; 2],
        count: usize,
    ) -> Result<Option<BacktestDay>> {
        let at = Some(At::Date(date));
        let view =
            self.view(&Selection { board: board.clone(), period: Period::Daily, at, weights_version: None }).await?;
        let mut recipe = view.recipe.clone();
        recipe.left_out.retain(|product| !view.pins.iter().any(|(_, pinned)| pinned == product));
        let under = |weights: &Arc<[f64]>| Recipe { weights: weights.clone(), ..recipe.clone() };
        let (table, current, _) = self.top_of(self.unsorted(&view).await?, under(&weights[0]), count).await?;
        let (table, candidate, _) = self.top_of(table, under(&weights[1]), count).await?;
        drop(table);
        // A day on which nothing was ranked says nothing about either set of weights.
        if current.is_empty() && candidate.is_empty() {
            return Ok(None);
        }

        let next_day = Window::day(view.policy.zone, date + Days::new(1));
        let table = self.tables.read(self.platform.db(), &view.snapshot, &next_day.span, None).await?;
        let (columns, traits) = (&table.columns, self.mirror.catalogue().traits());
        let sales = |row| columns.total(row, SALES).max(Amount::ZERO);
        let admitted = columns.products().iter().enumerate().filter(|(_, product)| recipe.admits(**product, &traits));
        let next_day_sales: Amount = admitted.map(|(row, _)| sales(row)).sum();
        let share = |top: Vec<Scored>| {
            let held: Amount = top.iter().filter_map(|scored| columns.row_of(scored.product)).map(sales).sum();
            held.to_f64() / next_day_sales.to_f64()
        };
        let day = || BacktestDay { date, next_day_sales, current: share(current), candidate: share(candidate) };
        Ok((next_day_sales > Amount::ZERO).then(day))
    }
}
