//! The facts in Postgres.
//!
//! Writers append deltas to the [`inbox`] without waiting for each other. One follower moves what has committed into
//! the numbered [`log`], and from then on it shows in reads. Another will [`fold`] the log into the [`totals`] when it
//! has the time. So the truth at any moment is the totals and the part of the log that they do not hold yet.

pub mod fold;
pub mod inbox;
pub mod log;
pub mod totals;

use fanfare_platform::Result;
use fanfare_types::ranking::Amount;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::rules::span::Slot;

/// A change of one metric of one product, which is named by its id in the inbox and by its key in the log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delta<P>(pub P, pub Slot, pub u8, pub Amount);

/// One delta for each product, slot and metric.
pub fn merged<P: Eq + std::hash::Hash>(deltas: impl IntoIterator<Item = Delta<P>>) -> Vec<Delta<P>> {
    let mut sums = HashMap::<_, Amount>::default();
    for Delta(product, slot, metric, amount) in deltas {
        *sums.entry((product, slot, metric)).or_default() += amount;
    }
    sums.into_iter().map(|((product, slot, metric), amount)| Delta(product, slot, metric, amount)).collect()
}

/// The deltas that take stored ones back.
pub fn reversed<'a, P: Deserialize<'a>>(stored: &'a str) -> Result<Vec<Delta<P>>> {
    let deltas: Vec<Delta<P>> = serde_json::from_str(stored)?;
    Ok(deltas.into_iter().map(|Delta(product, slot, metric, amount)| Delta(product, slot, metric, -amount)).collect())
}

pub fn stored_amount(text: &str) -> Result<Amount> {
    Ok(text.parse().map_err(anyhow::Error::new)?)
}
