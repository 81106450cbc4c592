//! One product's standing, at any depth.

use std::sync::Arc;

use chrono::Datelike;
use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    ProductId,
    ranking::{Absence, FIRST_YEAR, Period, Product, ProductReport, Selection, Standing, Totals},
};

use super::view::{View, selecting};
use crate::Ranking;

impl Ranking {
    pub async fn standing(&self, _: Proof<can::ReadRankings>, selection: Selection, id: ProductId) -> Result<Standing> {
        Ok(self.standing_in(&self.view(&selection).await?, &id).await?.0)
    }

    pub async fn product_report(
        &self,
        _: Proof<can::ReadRankings>,
        selection: Selection,
        id: ProductId,
    ) -> Result<ProductReport> {
        let view = self.view(&selection).await?;
        let (standing, total) = self.standing_in(&view, &id).await?;
        let (mut history, mut window) = (vec![(view.window.bounds(), standing.clone())], view.window.clone());
        while history.len() < periods_of_history(selection.period) && window.date.year() >= FIRST_YEAR {
            window = window.previous();
            let earlier = self.view(&selecting(&selection, &window)).await?;
            history.push((window.bounds(), self.standing_in(&earlier, &id).await?.0));
        }
        history.reverse();
        let absence = standing.rank.is_none().then(|| self.absence(&view, &standing.product));
        Ok(ProductReport { context: view.context(total)?, standing, absence, history })
    }

    /// Also how many products are ranked.
    async fn standing_in(&self, view: &View, id: &ProductId) -> Result<(Standing, u32)> {
        let key = self.mirror.catalogue().key_of(id.as_str());
        let (placed, total) = self.with_list(view, |list| (key.map(|key| list.find(key)), list.total())).await?;
        let standing = self.named(placed.into_iter().collect()).await?.pop().unwrap_or_else(|| Standing {
            rank: None,
            product: Arc::new(Product::unlisted(id.clone())),
            score: 0.0,
            carry: 0.0,
            metrics: Totals::default(),
            pinned: false,
        });
        Ok((standing, total))
    }

    fn absence(&self, view: &View, product: &Product) -> Absence {
        let Some(key) = self.mirror.catalogue().key_of(product.id.as_str()) else { return Absence::NeverSeen };
        if view.recipe.left_out.contains(&key) {
            Absence::Excluded
        } else if view.policy.board.category.is_some() && view.policy.board.category != product.category {
            Absence::OtherCategory
        } else if !product.available {
            Absence::SoldOut
        } else {
            Absence::NoScore
        }
    }
}

/// Each is a whole ranking, so the longer ones go back fewer steps.
fn periods_of_history(period: Period) -> usize {
    match period {
        Period::Hourly => 24,
        Period::Daily => 14,
        Period::Last24Hours | Period::Weekly => 8,
        Period::Monthly => 6,
        Period::Yearly => 3,
    }
}
