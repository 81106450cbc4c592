//! Pinned products, spliced into a list that is ordered by score.

/// The pins of one ranking, in order of rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Pins {
    ranks_and_products: Vec<(u32, u32)>,
    scored: u32,
}

/// What stands at a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Pinned {
        product: u32,
    },
    /// From 0, among the products that are not pinned.
    Scored {
        index: usize,
    },
}

impl Pins {
    /// `wanted` holds distinct positions, each with its product. `scored` other products are ranked.
    /// A pin that lies past the end of the list moves up to it, so that ranks have no gaps.
    pub fn place(wanted: &[(u32, u32)], scored: usize) -> Self {
        let (mut ranks_and_products, scored) = (wanted.to_vec(), scored as u32);
        ranks_and_products.sort_unstable();
        for ((rank, _), last_possible) in ranks_and_products.iter_mut().zip(scored + 1..) {
            *rank = last_possible.min(*rank);
        }
        Self { ranks_and_products, scored }
    }

    pub fn total(&self) -> u32 {
        self.scored + self.ranks_and_products.len() as u32
    }

    /// `rank` lies from 1 to the total.
    pub fn at(&self, rank: u32) -> Place {
        match self.ranks_and_products.binary_search_by_key(&rank, |(rank, _)| *rank) {
            Ok(pin) => Place::Pinned { product: self.ranks_and_products[pin].1 },
            Err(pins_above) => Place::Scored { index: rank as usize - 1 - pins_above },
        }
    }

    pub fn rank_of_pinned(&self, product: u32) -> Option<u32> {
        self.ranks_and_products.iter().find(|(_, pinned)| *pinned == product).map(|(rank, _)| *rank)
    }

    pub fn rank_of_scored(&self, index: usize) -> u32 {
        self.ranks_and_products.iter().fold(index as u32 + 1, |rank, (pin, _)| rank + u32::from(*pin <= rank))
    }
}
