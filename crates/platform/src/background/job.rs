use std::{future::Future, time::Duration};

use chrono::{DateTime, Utc};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{PgConnection, PgExecutor};

use crate::{Result, tasks::TaskId};

/// Work that must follow a commit. It runs at least once, so it must be harmless to repeat.
///
/// A long job does one piece and enqueues the rest, which gives other jobs their turn. One that fails with
/// [`crate::Error::Unavailable`] is tried again every second; after any other failure the pauses grow.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &'static str;
    const LANE: Lane;
    /// Whether the data is right if its task ends after any run, once [`Job::abandon`] has tidied up.
    const CAN_CANCEL: bool = false;
    type Engine: Clone + Send + Sync + 'static;

    fn run(&self, engine: &Self::Engine) -> impl Future<Output = Result<()>> + Send;

    /// The task that shows its progress and its errors, and through which staff pause or cancel it.
    fn task(&self) -> Option<TaskId> {
        None
    }

    /// Runs instead of [`Job::run`], in the transaction that ends its task as cancelled.
    fn abandon(&self, _engine: &Self::Engine, _db: &mut PgConnection) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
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
    put(db, job, delay, None).await
}

/// `waits_for` is the error of a store that is away. The queue keeps none for a job that has not used an attempt.
pub(super) async fn put<J: Job>(
    db: impl PgExecutor<'_>,
    job: &J,
    delay: Duration,
    waits_for: Option<&str>,
) -> Result<()> {
    // Unchecked: the queue library makes its own schema.
    sqlx::query(
        "select from graphile_worker.add_job(
             $1,
             json_build_object('job', $2::json, 'caused_at', coalesce($3, clock_timestamp()), 'task', $5, 'waits_for', $6),
             run_at => clock_timestamp() + $4)",
    )
    .bind(J::NAME)
    .bind(serde_json::to_string(job)?)
    .bind(CAUSED_AT.try_with(|time| *time).ok())
    .bind(Duration::from_millis(delay.as_millis() as u64))
    .bind(job.task().map(|TaskId(id)| id))
    .bind(waits_for)
    .execute(db)
    .await?;
    Ok(())
}

tokio::task_local! {
    /// A job that is enqueued by a job inherits this, so that `idle` waits for the whole chain.
    pub(super) static CAUSED_AT: DateTime<Utc>;
}
