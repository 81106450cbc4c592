//! Products in order of score.
//!
//! A list and a single product's rank are both read from one sorted array, so they cannot disagree.

use std::{cmp::Ordering, sync::Arc};

use super::{catalogue::Traits, table::Columns};
use crate::rules::score::{self, Carries};

/// All that an order depends on besides the metrics.
#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub weights: Arc<[f64]>,
    pub carries: Arc<Carries>,
    pub category: Option<u32>,
    pub leaves_out_sold_out: bool,
    /// Excluded and pinned products, in order of key.
    pub left_out: Vec<u32>,
    /// As in [`Traits`].
    pub reshelvings: u64,
}

#[derive(Clone, Copy)]
pub struct Scored {
    pub score: f64,
    pub product: u32,
}

pub struct Order {
    recipe: Recipe,
    best_first: Vec<Scored>,
    changed: Vec<u32>,
}

/// Scores the products of one table by one recipe.
pub struct Scorer<'a> {
    columns: &'a Columns,
    weighted: Vec<(&'a [f64], f64)>,
    recipe: &'a Recipe,
    traits: &'a Traits,
}

impl Recipe {
    /// Whether the product's category and stock let it onto the board.
    pub fn shelves(&self, product: u32, traits: &Traits) -> bool {
        let shelf = traits.shelves[product as usize];
        (shelf.is_available || !self.leaves_out_sold_out) && self.category.is_none_or(|only| only == shelf.category)
    }

    pub fn admits(&self, product: u32, traits: &Traits) -> bool {
        self.shelves(product, traits) && self.left_out.binary_search(&product).is_err()
    }
}

impl Order {
    /// Moves only the products that changed, if `earlier` was sorted by the same recipe.
    pub fn sorted(earlier: Option<Self>, columns: &Columns, recipe: &Recipe, traits: &Traits) -> Self {
        let scorer = Scorer::new(columns, recipe, traits);
        let Some(mut order) = earlier.filter(|earlier| earlier.recipe == *recipe) else {
            let mut best_first = Vec::new();
            scorer.scan(|product, sum| best_first.push(Scored { score: score::round(sum), product }));
            best_first.sort_unstable_by(|a, b| scorer.compare(a, b));
            best_first.shrink_to_fit();
            return Self { recipe: recipe.clone(), best_first, changed: Vec::new() };
        };
        let (mut has_changed, mut moved) = (vec![false; traits.places.len()], Vec::new());
        for product in order.changed.drain(..) {
            if !std::mem::replace(&mut has_changed[product as usize], true) && recipe.admits(product, traits) {
                moved.extend(Some(Scored { score: scorer.score(product), product }).filter(|it| it.score > 0.0));
            }
        }
        order.best_first.retain(|scored| !has_changed[scored.product as usize]);
        moved.sort_unstable_by(|a, b| scorer.compare(a, b));
        order.merge(&moved, &scorer);
        order
    }

    /// Returns how many changes are waiting.
    pub fn note_change(&mut self, product: u32) -> usize {
        self.changed.push(product);
        self.changed.len()
    }

    pub fn is_current(&self, recipe: &Recipe) -> bool {
        self.changed.is_empty() && self.recipe == *recipe
    }

    pub fn best_first(&self) -> &[Scored] {
        &self.best_first
    }

    pub fn bytes(&self) -> usize {
        self.best_first.capacity() * size_of::<Scored>() + self.changed.capacity() * 4
    }

    /// From the back, so that each entry is copied once.
    fn merge(&mut self, moved: &[Scored], scorer: &Scorer<'_>) {
        let mut unmerged = self.best_first.len();
        self.best_first.extend_from_slice(moved);
        for (index, scored) in moved.iter().enumerate().rev() {
            let place = self.best_first[..unmerged].partition_point(|other| scorer.compare(other, scored).is_lt());
            self.best_first.copy_within(place..unmerged, place + index + 1);
            self.best_first[place + index] = *scored;
            unmerged = place;
        }
    }
}

impl<'a> Scorer<'a> {
    pub fn new(columns: &'a Columns, recipe: &'a Recipe, traits: &'a Traits) -> Self {
        Self { columns, weighted: columns.weighted(&recipe.weights), recipe, traits }
    }

    pub fn score(&self, product: u32) -> f64 {
        score::round(self.sum_of_product(product))
    }

    /// Where the product stands in a list that was sorted by this recipe.
    pub fn index_in(&self, best_first: &[Scored], product: u32) -> Option<usize> {
        let scored = Scored { score: self.score(product), product };
        best_first.binary_search_by(|other| self.compare(other, &scored)).ok()
    }

    /// The best `count` products, found without sorting the rest, and how many are ranked in all.
    pub fn top(&self, count: usize) -> (Vec<Scored>, usize) {
        let (mut best, mut ranked, mut least) = (Vec::new(), 0, 0.0);
        self.scan(|product, sum| {
            ranked += 1;
            if sum < least {
                return;
            }
            best.push(Scored { score: score::round(sum), product });
            if best.len() > 2 * count + 256 {
                let (_, first_out, _) = best.select_nth_unstable_by(count, |a, b| self.compare(a, b));
                // A sum a little below that score may still round to it, and win by its id.
                least = first_out.score * (1.0 - 1e-12) - 1e-6;
                best.truncate(count);
            }
        });
        best.sort_unstable_by(|a, b| self.compare(a, b));
        best.truncate(count);
        (best, ranked)
    }

    /// Visits each ranked product with its unrounded score.
    fn scan(&self, mut visit: impl FnMut(u32, f64)) {
        let mut is_special = vec![false; self.columns.products().len()];
        let special = self.recipe.carries.products().chain(self.recipe.left_out.iter().copied());
        special.filter_map(|product| self.columns.row_of(product)).for_each(|row| is_special[row] = true);
        for (row, (&product, is_special)) in self.columns.products().iter().zip(is_special).enumerate() {
            let sum = self.sum_of_row(row, 0.0);
            if sum > score::LEAST_SUM && !is_special && self.recipe.shelves(product, self.traits) {
                visit(product, sum);
            }
        }
        for product in self.recipe.carries.products().filter(|product| self.recipe.admits(*product, self.traits)) {
            let sum = self.sum_of_product(product);
            if sum > score::LEAST_SUM {
                visit(product, sum);
            }
        }
    }

    fn sum_of_product(&self, product: u32) -> f64 {
        let carry = self.recipe.carries.of(product);
        self.columns.row_of(product).map_or(carry, |row| self.sum_of_row(row, carry))
    }

    fn sum_of_row(&self, row: usize, carry: f64) -> f64 {
        score::sum(
            carry,
            self.weighted.iter().map(|(signals, weight)| (signals.get(row).map_or(0.0, |it| *it), *weight)),
        )
    }

    fn compare(&self, a: &Scored, b: &Scored) -> Ordering {
        let place = |scored: &Scored| self.traits.places[scored.product as usize];
        b.score.total_cmp(&a.score).then_with(|| place(a).cmp(&place(b)))
    }
}
