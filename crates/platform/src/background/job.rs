use std::{fmt, future::Future, time::Duration};

use chrono::{DateTime, Utc};
use graphile_worker::{IntoTaskHandlerResult, TaskHandler, WorkerContext, WorkerOptions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sqlx::PgExecutor;

use crate::{Error, Platform, Result};

const PAUSE_WHILE_UNAVAILABLE: Duration = Duration::from_secs(1);

/// Work that must follow a commit. It runs at least once, so it must be harmless to repeat.
///
/// A long job does one piece and enqueues the rest, which gives other jobs their turn. One that fails with
/// [`Error::Unavailable`] is tried again every second; after any other failure the pauses grow.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &'static str;
    const LANE: Lane;
    type Engine: Clone + Send + Sync + 'static;

    fn run(&self, engine: &Self::Engine) -> impl Future<Output = Result<()>> + Send;
}

/// Each lane has its own workers, so that slow work cannot hold up quick work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Quick,
    Slow,
}

/// The job exists if, and only if, the transaction of `db` commits.
pub async fn enqueue<J: Job>(db: impl PgExecutor<'_>, job: &J) -> Result<()> {
    enqueue_after(db, job, Duration::ZERO).await
}

/// For pacing: the delay is on the database's clock, and `idle` waits through it.
pub async fn enqueue_after<J: Job>(db: impl PgExecutor<'_>, job: &J, delay: Duration) -> Result<()> {
    // Unchecked: the queue library makes its own schema.
    sqlx::query(
        "select from graphile_worker.add_job(
             $1, json_build_object('job', $2::json, 'caused_at', coalesce($3, clock_timestamp())),
             run_at => clock_timestamp() + $4)",
    )
    .bind(J::NAME)
    .bind(serde_json::to_string(job)?)
    .bind(CAUSED_AT.try_with(|time| *time).ok())
    .bind(Duration::from_millis(delay.as_millis() as u64))
    .execute(db)
    .await?;
    Ok(())
}

tokio::task_local! {
    /// A job that is enqueued by a job inherits this, so that `idle` waits for the whole chain.
    static CAUSED_AT: DateTime<Utc>;
}

pub(super) fn define<J: Job>(options: WorkerOptions, platform: Platform, engine: J::Engine) -> WorkerOptions {
    options.add_extension(Handles::<J> { platform, engine }).define_job::<Queued<J>>()
}

#[derive(Serialize, Deserialize)]
struct Queued<J> {
    job: J,
    caused_at: DateTime<Utc>,
}

impl<J: Job> TaskHandler for Queued<J> {
    const IDENTIFIER: &'static str = J::NAME;

    async fn run(self, context: WorkerContext) -> impl IntoTaskHandlerResult {
        let handles = context.get_ext::<Handles<J>>().expect("a job is defined together with its handles");
        let outcome = super::scope(CAUSED_AT.scope(self.caused_at, handles.run(&self.job))).await;
        outcome.map_err(|error| error.to_string())
    }
}

struct Handles<J: Job> {
    platform: Platform,
    engine: J::Engine,
}

impl<J: Job> Handles<J> {
    async fn run(&self, job: &J) -> Result<()> {
        let mut outcome = job.run(&self.engine).await;
        // The queue's own back-off would leave the job lying for minutes after a short outage.
        while let Err(Error::Unavailable(cause)) = &outcome {
            tracing::debug!(job = J::NAME, %cause, "a job waits for a store");
            outcome = enqueue_after(self.platform.db(), job, PAUSE_WHILE_UNAVAILABLE).await;
            if outcome.is_err() {
                tokio::time::sleep(PAUSE_WHILE_UNAVAILABLE).await;
            }
        }
        outcome
    }
}

impl<J: Job> Clone for Handles<J> {
    fn clone(&self) -> Self {
        Self { platform: self.platform.clone(), engine: self.engine.clone() }
    }
}

impl<J: Job> fmt::Debug for Handles<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(J::NAME)
    }
}
