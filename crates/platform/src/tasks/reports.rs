//! Tasks as the console shows them.

use chrono::TimeDelta;
use fanfare_types::{
    Page, PageRequest,
    jobs::{Task, TaskState},
    page::Position,
};
use sqlx::PgExecutor;

use super::TaskId;
use crate::{Platform, Proof, Result, can};

const STALLED_AFTER: TimeDelta = TimeDelta::minutes(1);

impl Platform {
    /// Newest first.
    pub async fn tasks(&self, _: Proof<can::ReadJobs>, only_open: bool, page: PageRequest) -> Result<Page<Task>> {
        let limit = page.limit()?;
        let ids = sqlx::query_scalar!(
            r#"(select id as "id!" from tasks where $1 and finished_at is null and id < $2 order by id desc limit $3)
               union all
               (select id from tasks where not $1 and id < $2 order by id desc limit $3)"#,
            only_open,
            page.after()?.map_or(i64::MAX, |TaskId(id)| id),
            limit as i64 + 1,
        );
        let tasks = load(self.db(), &ids.fetch_all(self.db()).await?).await?;
        Ok(Page::from_rows(tasks, limit, |task| TaskId(task.id), |task| task))
    }
}

impl TaskId {
    /// None a month after it has finished.
    pub async fn find(self, db: impl PgExecutor<'_>) -> Result<Option<Task>> {
        Ok(load(db, &[self.0]).await?.pop())
    }
}

async fn load(db: impl PgExecutor<'_>, ids: &[i64]) -> Result<Vec<Task>> {
    let rows = sqlx::query!(
        r#"select id, kind, subject, done, total, error, is_paused, is_cancelled, running_since, done_before,
                  started_at, updated_at, finished_at, clock_timestamp() as "now!"
           from tasks where id = any($1) order by id desc"#,
        ids,
    );
    let tasks = rows.map(|row| {
        let state = match (row.finished_at, row.running_since) {
            (Some(_), _) if row.is_cancelled => TaskState::Cancelled,
            (Some(_), _) if row.error.is_some() => TaskState::Failed,
            (Some(_), _) => TaskState::Finished,
            _ if row.is_cancelled => TaskState::Cancelling,
            _ if row.is_paused => TaskState::Paused,
            _ if row.error.is_some() => TaskState::Failing,
            (_, Some(since)) if row.now - since.max(row.updated_at) > STALLED_AFTER => TaskState::Stalled,
            (_, Some(_)) => TaskState::Running,
            (_, None) => TaskState::Queued,
        };
        let seconds = row.running_since.map_or(0.0, |since| (row.updated_at - since).as_seconds_f64());
        let rate = (row.done > row.done_before && seconds > 0.0).then(|| (row.done - row.done_before) as f64 / seconds);
        Task {
            id: row.id,
            kind: row.kind,
            subject: row.subject,
            state,
            done: row.done,
            total: row.total,
            rate,
            error: row.error,
            started_at: row.started_at,
            updated_at: row.updated_at,
            finished_at: row.finished_at,
        }
    });
    Ok(tasks.fetch_all(db).await?)
}

impl Position for TaskId {
    const KIND: &'static str = "tasks1";
}
