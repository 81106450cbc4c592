//! Work that happens off the request's path.
//!
//! A [`Job`] is enqueued in the caller's transaction and runs at least once. A [`Follower`] looks for its own work
//! in a table or on the clock, in one process at a time. Every process knows them all, so that it can report the
//! backlog; only a worker runs them.

mod follower;
mod job;
mod status;
mod worker;

use std::{future::Future, sync::Arc};

use graphile_worker::WorkerOptions;
pub use tokio_util::sync::CancellationToken;

pub(crate) use self::{follower::Alarms, worker::migrate_queue};
pub use self::{
    follower::{Follower, Step},
    job::{Job, Lane, enqueue, enqueue_after},
};
use crate::{Platform, housekeeping::Housekeeping};

pub struct Background {
    platform: Platform,
    followers: Vec<Arc<dyn follower::AnyFollower>>,
    jobs: Vec<(Lane, DefineJob)>,
}

type DefineJob = Box<dyn Fn(WorkerOptions) -> WorkerOptions + Send + Sync>;

impl Background {
    pub fn new(platform: Platform) -> Self {
        let mut background = Self { platform: platform.clone(), followers: Vec::new(), jobs: Vec::new() };
        background.follower(Housekeeping(platform));
        background
    }

    /// Add a follower before those that take up its results: `idle` waits for them in this order.
    pub fn follower(&mut self, follower: impl Follower) -> &mut Self {
        self.followers.push(Arc::new(follower));
        self
    }

    pub fn job<J: Job>(&mut self, engine: J::Engine) -> &mut Self {
        let platform = self.platform.clone();
        self.jobs.push((J::LANE, Box::new(move |options| job::define::<J>(options, platform.clone(), engine.clone()))));
        self
    }

    /// Runs everything until `stop`.
    pub async fn run(&self, stop: CancellationToken) {
        let mut running = tokio::task::JoinSet::new();
        for follower in &self.followers {
            running.spawn(scope(follower::follow(self.platform.clone(), follower.clone(), stop.clone())));
        }
        tokio::join!(self.work(Lane::Quick, &stop), self.work(Lane::Slow, &stop), running.join_all());
    }
}

tokio::task_local! {
    static IS_BACKGROUND: ();
}

pub(crate) fn is_current_task() -> bool {
    IS_BACKGROUND.try_with(|()| ()).is_ok()
}

fn scope<F: Future>(work: F) -> impl Future<Output = F::Output> {
    IS_BACKGROUND.scope((), work)
}
