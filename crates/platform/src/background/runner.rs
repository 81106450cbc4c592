//! One run of a job, between the queue library and [`Job::run`].

use std::{fmt, time::Duration};

use chrono::{DateTime, Utc};
use graphile_worker::{IntoTaskHandlerResult, TaskHandler, WorkerContext, WorkerOptions};
use serde::{Deserialize, Serialize};

use super::{
    Job, enqueue, enqueue_after,
    failure::{described, without_panic},
    job::{CAUSED_AT, put},
};
use crate::{
    Error, Platform, Result,
    tasks::{Admission, Held},
};

const PAUSE_WHILE_UNAVAILABLE: Duration = Duration::from_secs(1);
/// The queue has no paused state.
const UNTIL_RESUMED: Duration = Duration::from_secs(100 * 365 * 86_400);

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
        outcome.map_err(|error| described(&error))
    }
}

struct Handles<J: Job> {
    platform: Platform,
    engine: J::Engine,
}

impl<J: Job> Handles<J> {
    async fn run(&self, job: &J) -> Result<()> {
        let db = self.platform.db();
        let mut outcome = match without_panic(self.run_or_obey(job)).await {
            Err(Error::Internal(cause)) if cause.is::<Held>() => enqueue(db, job).await,
            outcome => outcome,
        };
        if let (Err(error), Some(task)) = (&outcome, job.task()) {
            // This fails too while Postgres is away, which needs no record.
            let _ = task.note_error(db, &described(error)).await;
        }
        // The queue's own back-off would leave the job lying for minutes after a short outage.
        while let Err(error @ Error::Unavailable(_)) = &outcome {
            tracing::debug!(job = J::NAME, %error, "a job waits for a store");
            let cause = described(error);
            outcome = put(db, job, PAUSE_WHILE_UNAVAILABLE, Some(&cause)).await;
            if outcome.is_err() {
                tokio::time::sleep(PAUSE_WHILE_UNAVAILABLE).await;
            }
        }
        outcome
    }

    async fn run_or_obey(&self, job: &J) -> Result<()> {
        let Some(task) = job.task() else { return job.run(&self.engine).await };
        let mut transaction = self.platform.db().begin().await?;
        match task.admit(&mut transaction).await? {
            Admission::Run => {
                transaction.commit().await?;
                return job.run(&self.engine).await;
            }
            Admission::Park => enqueue_after(&mut *transaction, job, UNTIL_RESUMED).await?,
            Admission::Abandon => job.abandon(&self.engine, &mut transaction).await?,
            Admission::Drop => {}
        }
        Ok(transaction.commit().await?)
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
