//! What staff can do to background work. Each order is a row in Postgres, so it holds in every process and across
//! restarts. None of them deletes a job.

use fanfare_types::{
    Problem,
    jobs::{Task, TaskOrder},
};
use serde_json::json;

use super::{Background, queue};
use crate::{Proof, Result, audit::Entry, can, tasks::TaskId};

impl Background {
    /// Pauses or resumes a follower. It waits for the step that is running, so on return no other begins.
    pub async fn pause_follower(&self, proof: Proof<can::ManageJobs>, name: &str, is_paused: bool) -> Result<()> {
        let Some(follower) = self.followers.iter().find(|follower| follower.name() == name) else {
            return Err(Problem::not_found("work_not_found", format!("there is no work named {name:?}")).into());
        };
        if is_paused && !follower.can_pause() {
            return Err(Problem::conflict("cannot_pause", "pausing this could lose data or give wrong results").into());
        }
        let mut change = self.platform.begin(&proof).await?;
        let paused_at = is_paused.then_some(change.now());
        sqlx::query!("select from pg_advisory_xact_lock(follower_lock($1))", name).execute(change.db()).await?;
        sqlx::query!(
            "insert into followers (name, paused_at, paused_by) values ($1, $2, $3)
             on conflict (name) do update set paused_at = $2, paused_by = $3",
            name,
            paused_at,
            is_paused.then_some(proof.actor().name()),
        )
        .execute(change.db())
        .await?;
        change.commit(Entry::new(if is_paused { "follower.pause" } else { "follower.resume" }, name), ()).await?;
        self.platform.wake(follower.name());
        Ok(())
    }

    /// Runs one failed job now, or all of them, each with all its attempts again.
    pub async fn retry(&self, proof: Proof<can::ManageJobs>, job: Option<i64>) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let count = queue::retry_now(change.db(), job).await?;
        if count == 0 {
            return Err(Problem::conflict("job_not_failed", "this job is running again, or has been done").into());
        }
        let entry = Entry::new("job.retry", job.map(|id| id.to_string()).unwrap_or_default());
        change.commit(entry.after(json!({ "jobs": count })), ()).await?;
        self.survey.forget().await;
        Ok(())
    }

    /// The run that is under way goes on to its next checkpoint.
    pub async fn order_task(&self, proof: Proof<can::ManageJobs>, id: TaskId, order: TaskOrder) -> Result<()> {
        let task = self.task(&proof, id).await?;
        if order == TaskOrder::Cancel && !self.can_cancel(&task) {
            return Err(Problem::conflict("cannot_cancel", "stopping this halfway would leave the data wrong").into());
        }
        let mut change = self.platform.begin(&proof).await?;
        id.order(change.db(), order).await?;
        let action = match order {
            TaskOrder::Pause => "task.pause",
            TaskOrder::Resume => "task.resume",
            TaskOrder::Cancel => "task.cancel",
        };
        let before = json!({ "kind": task.kind, "subject": task.subject, "state": task.state, "done": task.done });
        change.commit(Entry::new(action, id.0).before(before), ()).await?;
        self.survey.forget().await;
        Ok(())
    }

    pub async fn task(&self, _: &Proof<can::ManageJobs>, id: TaskId) -> Result<Task> {
        let missing = || Problem::not_found("task_not_found", format!("there is no task {}", id.0));
        Ok(id.find(self.platform.db()).await?.ok_or_else(missing)?)
    }

    pub fn can_cancel(&self, task: &Task) -> bool {
        self.jobs.iter().any(|kind| kind.can_cancel && kind.name == task.kind)
    }
}
