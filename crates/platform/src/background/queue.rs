//! Reads and reschedules what the queue library holds.
//!
//! The queries are unchecked, since the library makes its own schema. They use its private table, since its public
//! view leaves the payload out. `reschedule_jobs` passes over a job that a worker holds, and revives one that has used
//! up its attempts.

use chrono::{DateTime, Utc};
use fanfare_types::jobs::{FailedJob, JobQueue};
use sqlx::{PgConnection, PgExecutor};

use super::{Background, failure::unquoted};
use crate::{Proof, Result, can, tasks::TaskId};

const FAILED_JOBS_LISTED: i64 = 50;

impl Background {
    pub async fn job_queues(&self, _: Proof<can::ReadJobs>) -> Result<Vec<JobQueue>> {
        let rows: Vec<(String, i64, i64, i64, i64, Option<String>)> = sqlx::query_as(
            "select identifier, count(*) filter (where state = 'waiting'), count(*) filter (where state = 'running'),
                    count(*) filter (where state = 'paused'), count(*) filter (where state = 'failing'), max(error)
             from (
                 select identifier, coalesce(last_error, payload ->> 'waits_for') as error,
                        case when locked_at is not null then 'running'
                             when is_paused then 'paused'
                             when coalesce(last_error, payload ->> 'waits_for') is not null then 'failing'
                             else 'waiting' end as state
                 from graphile_worker._private_jobs job
                 join graphile_worker._private_tasks kind on kind.id = task_id
                 left join tasks on tasks.id = (payload ->> 'task')::bigint and finished_at is null
             ) as jobs group by 1 order by 1",
        )
        .fetch_all(self.platform.db())
        .await?;
        let queues = rows.into_iter().map(|(name, waiting, running, paused, failing, last_error)| JobQueue {
            name,
            waiting,
            running,
            paused,
            failing,
            last_error: last_error.map(unquoted),
        });
        Ok(queues.collect())
    }
}

pub(super) async fn failed_jobs(db: impl PgExecutor<'_>) -> Result<Vec<FailedJob>> {
    type Row = (i64, String, String, i32, Option<DateTime<Utc>>);
    let rows: Vec<Row> = sqlx::query_as(
        "select id, task_identifier, last_error, attempts::int, case when attempts < max_attempts then run_at end
         from graphile_worker.jobs where last_error is not null and locked_at is null order by id limit $1",
    )
    .bind(FAILED_JOBS_LISTED)
    .fetch_all(db)
    .await?;
    let job =
        |(id, name, error, attempts, retry_at)| FailedJob { id, name, error: unquoted(error), attempts, retry_at };
    Ok(rows.into_iter().map(job).collect())
}

/// The jobs from before `before` that are not paused.
pub(super) async fn backlog(db: &mut PgConnection, before: DateTime<Utc>) -> Result<i64> {
    let count = sqlx::query_scalar(
        "select count(*) from graphile_worker._private_jobs
         where (payload ->> 'caused_at')::timestamptz <= $1
           and not exists (select from tasks where id = (payload ->> 'task')::bigint and is_paused and finished_at is null)",
    );
    Ok(count.bind(before).fetch_one(db).await?)
}

/// One failed job, or all. Returns how many there were.
pub(super) async fn retry_now(db: &mut PgConnection, id: Option<i64>) -> Result<i64> {
    let count = sqlx::query_scalar(
        "select count(*) from graphile_worker.reschedule_jobs(
             array(select id from graphile_worker._private_jobs where last_error is not null and id = coalesce($1, id)),
             run_at => now(), attempts => 0)",
    );
    Ok(count.bind(id).fetch_one(db).await?)
}

pub(crate) async fn run_task_now(db: &mut PgConnection, TaskId(task): TaskId) -> Result<()> {
    let reschedule = sqlx::query(
        "select from graphile_worker.reschedule_jobs(
             array(select id from graphile_worker._private_jobs where (payload ->> 'task')::bigint = $1),
             run_at => now(), attempts => 0)",
    );
    reschedule.bind(task).execute(db).await?;
    Ok(())
}
