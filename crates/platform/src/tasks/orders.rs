//! Pausing, resuming and cancelling.
//!
//! An order only marks the task. Its job meets the mark before its next run, in whichever process: a paused job is put
//! far into the future, and a cancelled one is abandoned. The task's row is locked on both sides, so a job cannot be
//! put away just after the order that should have fetched it back.

use fanfare_types::{Problem, jobs::TaskOrder};
use sqlx::{PgConnection, PgExecutor};

use super::TaskId;
use crate::{Error, Result, background};

/// What a job is to do instead of its next run.
pub(crate) enum Admission {
    Run,
    Park,
    Abandon,
    /// It was abandoned before.
    Drop,
}

/// Ends a run early. The job is queued again, and then meets its order.
#[derive(Debug, thiserror::Error)]
#[error("the task was paused or cancelled")]
pub(crate) struct Held;

impl TaskId {
    /// The caller checks the permission, and that the task's job can be cancelled. Repeating an order is harmless.
    pub async fn order(self, db: &mut PgConnection, order: TaskOrder) -> Result<()> {
        let marked = sqlx::query!(
            "update tasks
             set is_paused = $2, is_cancelled = $3, running_since = case when not is_paused then running_since end
             where id = $1 and finished_at is null and ($3 or not is_cancelled)",
            self.0,
            order == TaskOrder::Pause,
            order == TaskOrder::Cancel,
        );
        if marked.execute(&mut *db).await?.rows_affected() == 0 {
            return Err(Problem::conflict("task_ended", "this task has ended, or is being cancelled").into());
        }
        match order {
            TaskOrder::Pause => Ok(()),
            TaskOrder::Resume | TaskOrder::Cancel => background::run_task_now(db, self).await,
        }
    }

    /// For a run that is long: call it after a checkpoint, and pass its error on.
    pub async fn stop_if_held(self, db: impl PgExecutor<'_>) -> Result<()> {
        let is_held = sqlx::query_scalar!("select is_paused or is_cancelled from tasks where id = $1", self.0);
        match is_held.fetch_optional(db).await?.flatten() {
            Some(true) => Err(Error::Internal(Held.into())),
            _ => Ok(()),
        }
    }

    /// Locks the task. If that says [`Admission::Abandon`], it is cancelled once the transaction commits.
    pub(crate) async fn admit(self, db: &mut PgConnection) -> Result<Admission> {
        let task = sqlx::query!(
            "select is_paused, is_cancelled, running_since, finished_at from tasks where id = $1 for update",
            self.0
        );
        let Some(task) = task.fetch_optional(&mut *db).await? else { return Ok(Admission::Run) };
        if task.is_cancelled {
            let ended = sqlx::query!(
                "update tasks set error = null, finished_at = clock_timestamp() where id = $1 and finished_at is null",
                self.0
            );
            let is_first = ended.execute(db).await?.rows_affected() > 0;
            return Ok(if is_first { Admission::Abandon } else { Admission::Drop });
        }
        if task.is_paused {
            return Ok(Admission::Park);
        }
        if task.running_since.is_none() && task.finished_at.is_none() {
            sqlx::query!(
                "update tasks set running_since = clock_timestamp(), done_before = done where id = $1",
                self.0
            )
            .execute(db)
            .await?;
        }
        Ok(Admission::Run)
    }
}

/// For a task that a follower does, and that is paused by a mark of its own.
pub async fn mirror_pause(db: impl PgExecutor<'_>, kind: &str, subject: &str, is_paused: bool) -> Result<()> {
    sqlx::query!(
        "update tasks set is_paused = $3, running_since = null
         where kind = $1 and subject = $2 and finished_at is null and is_paused <> $3",
        kind,
        subject,
        is_paused,
    )
    .execute(db)
    .await?;
    Ok(())
}
