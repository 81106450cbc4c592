//! The progress of long jobs. A job saves a checkpoint as it goes, and resumes from it when it is run again.
//!
//! A task's kind is the name of the job that does it, and that job names the task in
//! [`Job::task`](crate::background::Job::task). It can then be paused between any two runs.

mod orders;
mod reports;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sqlx::PgExecutor;

pub use self::orders::mirror_pause;
pub(crate) use self::orders::{Admission, Held};
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskId(pub i64);

/// Where an unfinished task stands.
pub struct Progress<C> {
    pub checkpoint: Option<C>,
    pub done: i64,
}

impl TaskId {
    pub async fn open(db: impl PgExecutor<'_>, kind: &str, subject: &str, total: Option<i64>) -> Result<Self> {
        let id = sqlx::query_scalar!(
            "insert into tasks (kind, subject, total) values ($1, $2, $3) returning id",
            kind,
            subject,
            total,
        );
        Ok(Self(id.fetch_one(db).await?))
    }

    /// For a task that learns its size only when it runs.
    pub async fn set_total(self, db: impl PgExecutor<'_>, total: i64) -> Result<()> {
        sqlx::query!("update tasks set total = $2 where id = $1", self.0, total).execute(db).await?;
        Ok(())
    }

    /// None once the task has finished. Inside a transaction this also keeps a second run of the job waiting.
    pub async fn resume<C: DeserializeOwned>(self, db: impl PgExecutor<'_>) -> Result<Option<Progress<C>>> {
        let row =
            sqlx::query!("select checkpoint, done from tasks where id = $1 and finished_at is null for update", self.0);
        let Some(row) = row.fetch_optional(db).await? else { return Ok(None) };
        Ok(Some(Progress { checkpoint: row.checkpoint.map(serde_json::from_value).transpose()?, done: row.done }))
    }

    pub async fn save(self, db: impl PgExecutor<'_>, checkpoint: &impl Serialize, done: i64) -> Result<()> {
        sqlx::query!(
            "update tasks
             set checkpoint = $2, done = $3, error = null, updated_at = clock_timestamp(),
                 running_since = coalesce(running_since, clock_timestamp()),
                 done_before = case when running_since is null then $3 else least(done_before, $3) end
             where id = $1 and finished_at is null",
            self.0,
            serde_json::to_value(checkpoint)?,
            done,
        )
        .execute(db)
        .await?;
        Ok(())
    }

    /// A pause or a cancellation that the job has not met by now comes too late.
    pub async fn finish(self, db: impl PgExecutor<'_>, done: i64) -> Result<()> {
        sqlx::query!(
            "update tasks
             set done = $2, total = $2, error = null, is_paused = false, is_cancelled = false,
                 updated_at = clock_timestamp(), finished_at = clock_timestamp()
             where id = $1",
            self.0,
            done,
        )
        .execute(db)
        .await?;
        Ok(())
    }

    /// Ends it for a cause that trying again would not cure. The job then returns `Ok`.
    pub async fn fail(self, db: impl PgExecutor<'_>, cause: &str) -> Result<()> {
        sqlx::query!(
            "update tasks set error = $2, is_paused = false, is_cancelled = false, finished_at = clock_timestamp()
             where id = $1",
            self.0,
            cause,
        )
        .execute(db)
        .await?;
        Ok(())
    }

    pub(crate) async fn note_error(self, db: impl PgExecutor<'_>, error: &str) -> Result<()> {
        sqlx::query!("update tasks set error = $2 where id = $1 and finished_at is null", self.0, error)
            .execute(db)
            .await?;
        Ok(())
    }
}
