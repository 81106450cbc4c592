//! One ranking at one moment: products in order of score, with the pins spliced in.

use std::sync::Arc;

use fanfare_types::ranking::{Product, Standing, Totals};

use super::view::View;
use crate::{
    memory::{
        catalogue::Traits,
        order::{Scored, Scorer},
        table::Table,
    },
    rules::pins::{Pins, Place},
};

pub struct List<'a> {
    view: &'a View,
    table: &'a Table,
    scorer: Scorer<'a>,
    best_first: &'a [Scored],
    pins: Pins,
}

/// A standing that still lacks its product's name.
pub struct Placed {
    pub rank: Option<u32>,
    pub product: u32,
    pub score: f64,
    carry: f64,
    metrics: Totals,
    pinned: bool,
}

impl<'a> List<'a> {
    /// The table must have been sorted for this view.
    pub fn whole(view: &'a View, table: &'a Table, traits: &'a Traits) -> Self {
        let order = table.order(view.owner, &view.recipe).expect("the table was sorted, and is still locked");
        Self::top(view, table, traits, order.best_first(), order.best_first().len())
    }

    /// A list that is known only as far as `best_first` goes, of `ranked` products in all.
    pub fn top(view: &'a View, table: &'a Table, traits: &'a Traits, best_first: &'a [Scored], ranked: usize) -> Self {
        let scorer = Scorer::new(&table.columns, &view.recipe, traits);
        Self { view, table, scorer, best_first, pins: Pins::place(&view.pins, ranked) }
    }

    pub fn total(&self) -> u32 {
        self.pins.total()
    }

    pub fn page(&self, first_rank: u32, limit: usize) -> Vec<Placed> {
        let placed = (first_rank.max(1)..=self.total()).take(limit).map(|rank| match self.pins.at(rank) {
            Place::Pinned { product } => self.placed(product, Some(rank), true),
            Place::Scored { index } => self.placed(self.best_first[index].product, Some(rank), false),
        });
        placed.collect()
    }

    /// The rank that the page after this one starts at.
    pub fn next_rank(&self, first_rank: u32, limit: usize) -> Option<u32> {
        Some(first_rank.max(1).saturating_add(limit as u32)).filter(|next| *next <= self.total())
    }

    pub fn rank_of(&self, product: u32) -> Option<u32> {
        let by_score = || self.scorer.index_in(self.best_first, product).map(|index| self.pins.rank_of_scored(index));
        self.pins.rank_of_pinned(product).or_else(by_score)
    }

    pub fn find(&self, product: u32) -> Placed {
        self.placed(product, self.rank_of(product), self.pins.rank_of_pinned(product).is_some())
    }

    fn placed(&self, product: u32, rank: Option<u32>, pinned: bool) -> Placed {
        let (score, carry) = (self.scorer.score(product), self.view.recipe.carries.of(product));
        let metrics = self.table.columns.totals_of(product, &self.view.snapshot.settings.metrics);
        Placed { rank, product, score, carry, metrics, pinned }
    }
}

impl Placed {
    pub fn standing_of(self, product: Arc<Product>) -> Standing {
        let Self { rank, score, carry, metrics, pinned, .. } = self;
        Standing { rank, product, score, carry, metrics, pinned }
    }
}
