//! A ranking as the console shows it: with each product's movement and trend.

use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    BoardId,
    ranking::{Amount, DEFAULT_BOARD, Leaderboard, LeaderboardRow, Period, RankingSummary, Selection},
};

use super::view::{View, keys_of, selecting};
use crate::{
    Ranking,
    rules::{
        entry::{SALES, VIEWS},
        score,
        span::{Grain, Quarter, quarter_of},
    },
    store::{Delta, totals},
};

const ROWS_PER_PAGE: usize = 25;
const SUMMARY_LEADERS: usize = 3;

impl Ranking {
    /// The page from `first_rank`, or else the products that `search` finds, wherever they stand.
    pub async fn leaderboard(
        &self,
        _: Proof<can::ReadRankings>,
        selection: Selection,
        first_rank: u32,
        search: Option<&str>,
    ) -> Result<Leaderboard> {
        let found = match search.filter(|text| !text.trim().is_empty()) {
            Some(text) => Some(self.search_products(text).await?),
            None => None,
        };
        let view = self.view(&selection).await?;
        let listed = self.with_list(&view, |list| match found {
            None => (list.page(first_rank, ROWS_PER_PAGE), list.total(), list.next_rank(first_rank, ROWS_PER_PAGE)),
            Some(found) => (found.into_iter().map(|product| list.find(product)).collect(), list.total(), None),
        });
        let (mut placed, total, next_rank) = listed.await?;
        placed.sort_by_key(|placed| placed.rank.unwrap_or(u32::MAX));
        let keys = keys_of(&placed);
        let mut last_ranks = Vec::new();
        if !keys.is_empty() {
            let last = self.view(&selecting(&selection, &view.window.previous())).await?;
            last_ranks = self.with_list(&last, |list| keys.iter().map(|key| list.rank_of(*key)).collect()).await?;
        }
        let trends = self.trends(&view, &keys).await?;
        let rows = self.named(placed).await?.into_iter().zip(last_ranks).zip(trends);
        let rows = rows.map(|((standing, last_rank), trend)| LeaderboardRow { standing, last_rank, trend }).collect();
        Ok(Leaderboard { context: view.context(total)?, totals: self.board_totals(&view).await?, rows, next_rank })
    }

    pub async fn summary(&self, _: Proof<can::ReadRankings>) -> Result<RankingSummary> {
        let board = BoardId::from_stored(DEFAULT_BOARD.to_owned());
        let view = self.view(&Selection { board, period: Period::Daily, at: None, weights_version: None }).await?;
        let (leaders, ranked) = self.with_list(&view, |list| (list.page(1, SUMMARY_LEADERS), list.total())).await?;
        let totals = self.board_totals(&view).await?;
        let [views, sales] = [VIEWS, SALES].map(|metric| totals[usize::from(metric)]);
        let leaders = self.named(leaders).await?.into_iter().map(|it| (it.product, it.score)).collect();
        Ok(RankingSummary { ranked, views: views.to_count(), sales, leaders })
    }

    async fn board_totals(&self, view: &View) -> Result<Vec<Amount>> {
        let table = self.unsorted(view).await?;
        let (columns, traits) = (&table.columns, self.mirror.catalogue().traits());
        let is_pinned = |product| view.pins.iter().any(|(_, pinned)| *pinned == product);
        let mut totals = vec![Amount::ZERO; view.snapshot.settings.metrics.len()];
        for (row, &product) in columns.products().iter().enumerate() {
            if view.recipe.admits(product, &traits) || is_pinned(product) {
                (0..).zip(&mut totals).for_each(|(metric, total)| *total += columns.total(row, metric));
            }
        }
        Ok(totals)
    }

    /// Long periods are sliced along the days and months of UTC, for which there are ready totals.
    async fn trends(&self, view: &View, products: &[u32]) -> Result<Vec<Vec<f64>>> {
        let (span, metrics) = (&view.window.span, &view.snapshot.settings.metrics);
        let (grain, grains_per_slice) = match view.window.period {
            Period::Hourly => (Grain::Quarter, 1),
            Period::Last24Hours | Period::Daily => (Grain::Quarter, 4),
            Period::Weekly | Period::Monthly => (Grain::Day, 1),
            Period::Yearly => (Grain::Month, 1),
        };
        let end = span.times.end.min(quarter_of(view.now) + 1).max(span.times.start + 1);
        let starts = std::iter::successors(Some(span.times.start), |start| Some(grain.next(*start)));
        let starts: Vec<Quarter> = starts.take_while(|start| *start < end).step_by(grains_per_slice).collect();

        let mut reading = totals::begin_reading(self.platform.db()).await?;
        let deltas = totals::of_products(&mut reading, products, span, grain).await?;
        reading.commit().await?;
        let mut sums = vec![vec![vec![Amount::ZERO; metrics.len()]; starts.len()]; products.len()];
        for Delta(product, slot, metric, amount) in deltas {
            let slice = starts.partition_point(|start| *start <= slot.quarter()).saturating_sub(1);
            let row = products.iter().position(|key| *key == product).expect("only these products were read");
            // A metric that is newer than the view has no weight in it.
            if let Some(sum) = sums[row][slice].get_mut(usize::from(metric)) {
                *sum += amount;
            }
        }
        let score_of = |totals: &Vec<Amount>| {
            let signals = metrics.iter().zip(totals).map(|(metric, total)| metric.scale.signal(*total));
            score::round(score::sum(0.0, signals.zip(view.recipe.weights.iter().copied())))
        };
        Ok(sums.iter().map(|slices| slices.iter().map(score_of).collect()).collect())
    }
}
