//! A ranking, page by page.

use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    BoardId, PageRequest, Problem,
    page::Position,
    ranking::{At, MAX_RANKING_LIMIT, Period, RankingPage, RankingRequest, Selection},
};
use serde::{Deserialize, Serialize};

use super::view::selecting;
use crate::Ranking;

impl Ranking {
    pub async fn ranking(
        &self,
        _: Proof<can::ReadRankings>,
        board: BoardId,
        period: Period,
        request: RankingRequest,
    ) -> Result<RankingPage> {
        let page = PageRequest { limit: request.limit, cursor: request.cursor };
        let (limit, after) = (page.limit_up_to(MAX_RANKING_LIMIT)?, page.after::<RankPosition>()?);
        // A cursor stays in its period, also when the day turns between two pages.
        let at = after.as_ref().map_or(request.at, |after| after.at);
        let selection = Selection { board, period, at, weights_version: request.weights_version };
        let view = self.view(&selection).await?;
        let order = (view.policy.key, view.policy.board.revision, period, view.version);
        if after.as_ref().is_some_and(|after| after.order != order) {
            return Err(Problem::conflict("stale_cursor", "the order has changed: start from the first page").into());
        }
        let first = after.map_or(1, |after| after.next_rank);
        let (placed, total, next_rank) =
            self.with_list(&view, |list| (list.page(first, limit), list.total(), list.next_rank(first, limit))).await?;
        let position = |next_rank| RankPosition { order, at: selecting(&selection, &view.window).at, next_rank };
        Ok(RankingPage {
            period: view.window.bounds(),
            total,
            weights_version: view.version,
            items: self.named(placed).await?,
            next_cursor: next_rank.map(|rank| position(rank).to_cursor()),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct RankPosition {
    /// The board's key and revision, the period and the version.
    order: (i32, i32, Period, i32),
    at: Option<At>,
    next_rank: u32,
}

impl Position for RankPosition {
    const KIND: &'static str = "ranks1";
}
