//! Rankings: events, totals, scores and boards.
//!
//! Metrics are facts, and weights are policy. `intake` counts each event once and appends its deltas. `store` puts
//! them in one order and folds them into totals, which know no board, zone or weight. `memory` holds a period's
//! totals as columns and keeps them current from the log, and `read` scores those under a board's `policy`.
//! The one result that is stored is each closed day's top, from which the next day takes its `carry`.

pub mod rules;

mod carry;
mod intake;
mod memory;
mod policy;
mod read;
mod store;

use std::sync::Arc;

use fanfare_platform::{Platform, background::Background, shared_commit::SharedCommit};

use crate::memory::{mirror::Mirror, tables::Tables};

#[derive(Clone)]
pub struct Ranking {
    platform: Platform,
    events: Arc<SharedCommit<intake::events::CountEvents>>,
    mirror: Arc<Mirror>,
    tables: Arc<Tables>,
}

impl Ranking {
    pub fn new(platform: Platform) -> Self {
        let events = Arc::new(SharedCommit::new(platform.clone(), intake::events::CountEvents));
        let mirror = Arc::new(Mirror::new(platform.clone()));
        Self { platform, events, tables: Arc::new(Tables::new(mirror.clone())), mirror }
    }

    pub fn register(&self, background: &mut Background) {
        background
            .follower(store::inbox::Sequencer(self.clone()))
            .follower(carry::settle::Settler(self.clone()))
            .follower(store::fold::Folder::default())
            .follower(intake::event_ids::Sweeper::new(self.platform.clone()))
            .job::<carry::recompute::RunRecompute>(self.clone())
            .job::<intake::undo_import::UndoImport>(self.clone());
    }
}
