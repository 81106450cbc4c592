//! Work that happens off the request's path.
//!
//! A [`Job`] is enqueued in the caller's transaction and runs at least once. A [`Follower`] looks for its own work
//! in a table or on the clock, in one process at a time. Every process knows them all, so that it can report the
//! backlog; only a worker runs them.

mod controls;
mod failure;
mod follower;
mod job;
mod queue;
mod runner;
mod status;
mod survey;
mod worker;

use std::{future::Future, sync::Arc};

use graphile_worker::WorkerOptions;
pub use tokio_util::sync::CancellationToken;

pub(crate) use self::{follower::Alarms, queue::run_task_now, worker::migrate_queue};
pub use self::{
    follower::{Follower, Step},
    job::{Job, Lane, enqueue, enqueue_after},
};
use crate::{Platform, housekeeping::Housekeeping};

pub struct Background {
    platform: Platform,
    followers: Vec<Arc<dyn follower::AnyFollower>>,
    jobs: Vec<JobKind>,
    survey: survey::Latest,
}

struct JobKind {
    name: &'static str,
    lane: Lane,
    can_cancel: bool,
    define: Box<dyn Fn(WorkerOptions) -> WorkerOptions + Send + Sync>,
}

impl Background {
    pub fn new(platform: Platform) -> Self {
        let mut background =
            Self { platform: platform.clone(), followers: Vec::new(), jobs: Vec::new(), survey: Default::default() };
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
        let define = Box::new(move |options| runner::define::<J>(options, platform.clone(), engine.clone()));
        self.jobs.push(JobKind { name: J::NAME, lane: J::LANE, can_cancel: J::CAN_CANCEL, define });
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
