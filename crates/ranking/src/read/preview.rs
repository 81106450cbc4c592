//! A ranking under weights that are not in force. Nothing is sorted but its top, and nothing is kept.

use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    BoardId, PageRequest,
    ranking::{
        COMPARISON_DEPTH, ComparedStanding, Comparison, MAX_RANKING_LIMIT, Preview, PreviewItem, PreviewRequest,
        Selection,
    },
};

use super::{
    list::{List, Placed},
    view::View,
};
use crate::Ranking;

impl Ranking {
    pub async fn preview(
        &self,
        _: Proof<can::ReadRankings>,
        board: BoardId,
        request: PreviewRequest,
    ) -> Result<Preview> {
        let trial = self.try_weights(board, request, 0).await?;
        let items = self.named_with_other_ranks(trial.candidate).await?.into_iter();
        Ok(Preview {
            period: trial.view.window.bounds(),
            total: trial.candidate_total,
            weights_version: trial.view.version,
            items: items.map(|it| PreviewItem { standing: it.standing, previous_rank: it.other_rank }).collect(),
        })
    }

    /// Both tops come from one moment.
    pub async fn compare(
        &self,
        _: Proof<can::ReadRankings>,
        board: BoardId,
        request: PreviewRequest,
    ) -> Result<Comparison> {
        let trial = self.try_weights(board, request, COMPARISON_DEPTH).await?;
        Ok(Comparison {
            context: trial.view.context(trial.current_total)?,
            weights: trial.view.snapshot.settings.named(&trial.view.recipe.weights),
            current: self.named_with_other_ranks(trial.current).await?,
            candidate: self.named_with_other_ranks(trial.candidate).await?,
        })
    }

    /// The candidate ranking is worked out as far as the limit, or as `depth` if that is more.
    async fn try_weights(&self, board: BoardId, request: PreviewRequest, depth: usize) -> Result<Trial> {
        let limit = PageRequest { limit: request.limit, cursor: None }.limit_up_to(MAX_RANKING_LIMIT)?;
        let own =
            self.view(&Selection { board, period: request.period, at: request.at, weights_version: None }).await?;
        let mut view = own.clone();
        view.recipe.weights = own.snapshot.settings.overlay(&own.recipe.weights, &request.weights)?;
        let (table, top, ranked) = self.top_of(self.sorted(&own).await?, view.recipe.clone(), limit.max(depth)).await?;
        let traits = self.mirror.catalogue().traits();
        let (current, candidate) =
            (List::whole(&own, &table, &traits), List::top(&view, &table, &traits, &top, ranked));
        let beside = |list: &List<'_>, other: &List<'_>| {
            list.page(1, limit).into_iter().map(|placed| (other.rank_of(placed.product), placed)).collect()
        };
        Ok(Trial {
            current_total: current.total(),
            candidate_total: candidate.total(),
            current: beside(&current, &candidate),
            candidate: beside(&candidate, &current),
            view: view.clone(),
        })
    }

    async fn named_with_other_ranks(&self, side: Side) -> Result<Vec<ComparedStanding>> {
        let (other_ranks, placed): (Vec<_>, Vec<_>) = side.into_iter().unzip();
        let standings = self.named(placed).await?.into_iter().zip(other_ranks);
        Ok(standings.map(|(standing, other_rank)| ComparedStanding { standing, other_rank }).collect())
    }
}

/// A top, with each product's rank on the other side.
type Side = Vec<(Option<u32>, Placed)>;

struct Trial {
    /// With the candidate weights in its recipe.
    view: View,
    current_total: u32,
    candidate_total: u32,
    current: Side,
    candidate: Side,
}
