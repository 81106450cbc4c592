//! The progress of long jobs. A job saves a checkpoint as it goes, and resumes from it when it is run again.

use fanfare_types::{Page, PageRequest, page::Position, status::Task};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sqlx::PgExecutor;

use crate::{Platform, Proof, Result, can};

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

    /// None once the task has finished. Inside a transaction this also keeps a second run of the job waiting.
    pub async fn resume<C: DeserializeOwned>(self, db: impl PgExecutor<'_>) -> Result<Option<Progress<C>>> {
        let row =
            sqlx::query!("select checkpoint, done from tasks where id = $1 and finished_at is null for update", self.0);
        let Some(row) = row.fetch_optional(db).await? else { return Ok(None) };
        Ok(Some(Progress { checkpoint: row.checkpoint.map(serde_json::from_value).transpose()?, done: row.done }))
    }

    pub async fn save(self, db: impl PgExecutor<'_>, checkpoint: &impl Serialize, done: i64) -> Result<()> {
        sqlx::query!(
            "update tasks set checkpoint = $2, done = $3, updated_at = clock_timestamp() where id = $1",
            self.0,
            serde_json::to_value(checkpoint)?,
            done,
        )
        .execute(db)
        .await?;
        Ok(())
    }

    pub async fn finish(self, db: impl PgExecutor<'_>, done: i64) -> Result<()> {
        sqlx::query!(
            "update tasks set done = $2, total = $2, updated_at = clock_timestamp(), finished_at = clock_timestamp()
             where id = $1",
            self.0,
            done,
        )
        .execute(db)
        .await?;
        Ok(())
    }
}

impl Platform {
    /// Newest first.
    pub async fn tasks(&self, _: Proof<can::ReadJobs>, page: PageRequest) -> Result<Page<Task>> {
        let limit = page.limit()?;
        let tasks = sqlx::query_as!(
            Task,
            "select id, kind, subject, done, total, started_at, updated_at, finished_at
             from tasks where id < $1 order by id desc limit $2",
            page.after()?.map_or(i64::MAX, |TaskId(id)| id),
            limit as i64 + 1,
        )
        .fetch_all(self.db())
        .await?;
        Ok(Page::from_rows(tasks, limit, |task| TaskId(task.id), |task| task))
    }
}

impl Position for TaskId {
    const KIND: &'static str = "tasks1";
}
