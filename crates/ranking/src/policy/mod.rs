//! What people decide: boards, weights, pins, exclusions and custom metrics.

mod board_rules;
mod boards;
mod impact;
mod metrics;
mod weights;

use fanfare_platform::{Change, Proof, Result, counter};
use fanfare_types::access::Ability;

use crate::{
    Ranking,
    memory::settings::Settings,
    store::log::{self, Lock},
};

impl Ranking {
    /// Begins a change that every process picks up with its next read, and gives the settings as they were before.
    pub(crate) async fn change_settings<P: Ability>(&self, proof: &Proof<P>) -> Result<(Change, Lock, Settings)> {
        let mut change = self.platform.begin(proof).await?;
        let lock = log::lock(change.db()).await?;
        counter::advance(change.db(), "ranking_settings", 1).await?;
        let settings = Settings::load(change.db()).await?;
        Ok((change, lock, settings))
    }
}
