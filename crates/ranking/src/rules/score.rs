//! The score, and the carry that comes from it.

use fanfare_types::ranking::Carry;

/// A sum above this rounds to a score above 0.
pub(crate) const LEAST_SUM: f64 = 0.000_000_5;

/// The one formula, before rounding. A term is a metric's signal and its weight.
pub fn sum(carry: f64, terms: impl Iterator<Item = (f64, f64)>) -> f64 {
    terms.fold(carry, |sum, (signal, weight)| sum + signal * weight)
}

/// To six decimals, as printing the number would round it.
pub fn round(number: f64) -> f64 {
    let millionths = number * 1e6;
    let mut whole = millionths.round_ties_even();
    if (millionths - whole).abs() == 0.5 {
        // The multiplication may have made this tie. What it lost decides.
        let lost = number.mul_add(1e6, -millionths);
        if lost != 0.0 {
            whole = millionths + 0.5_f64.copysign(lost);
        }
    }
    // Adding zero turns -0 into 0.
    whole / 1e6 + 0.0
}

/// What each product starts a day with, in order of product.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Carries(Vec<(u32, f64)>);

impl Carries {
    /// `leaders` are yesterday's products and final scores, best first.
    pub fn from_leaders(leaders: &[(u32, f64)], carry: Carry) -> Self {
        let carried =
            leaders.iter().take(carry.top as usize).map(|&(product, score)| (product, round(score * carry.rate)));
        let mut carried: Vec<_> = carried.filter(|(_, carry)| *carry > 0.0).collect();
        carried.sort_unstable_by_key(|(product, _)| *product);
        Self(carried)
    }

    pub fn of(&self, product: u32) -> f64 {
        self.0.binary_search_by_key(&product, |(product, _)| *product).map_or(0.0, |index| self.0[index].1)
    }

    pub fn products(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|(product, _)| *product)
    }
}
