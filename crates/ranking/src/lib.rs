//! Rankings: events, totals, scores and boards.

use fanfare_platform::{Platform, background::Background};

#[derive(Clone)]
pub struct Ranking;

impl Ranking {
    pub fn new(_: Platform) -> Self {
        Self
    }

    pub fn register(&self, _: &mut Background) {}
}
