//! The state of all background work, for the console.
//!
//! Counting a backlog takes as long as the backlog is, and that is when most people look. So a process counts once
//! for all who ask, and keeps the counts for many times as long as they took.

use std::{collections::HashMap, time::Instant};

use fanfare_types::jobs::{FailedJob, FollowerReport, JobQueue, Work};
use tokio::sync::Mutex;

use super::{Background, queue};
use crate::{Proof, Result, can};

const KEPT_PER_TIME_TAKEN: u32 = 20;

#[derive(Default)]
pub(super) struct Latest(Mutex<Option<(Instant, Counts)>>);

#[derive(Clone)]
struct Counts {
    /// One for each follower.
    backlogs: Vec<Option<i64>>,
    queues: Vec<JobQueue>,
    failed: Vec<FailedJob>,
}

impl Latest {
    /// So that whoever changed something sees it.
    pub(super) async fn forget(&self) {
        *self.0.lock().await = None;
    }
}

impl Background {
    pub async fn survey(&self, proof: Proof<can::ReadJobs>) -> Result<Work> {
        let has_worker = self.platform.health(proof.caller().proof()?).await?.has_worker();
        let Counts { backlogs, queues, failed } = self.counts(proof).await?;
        let rows = sqlx::query!("select * from followers").fetch_all(self.platform.db()).await?;
        let rows: HashMap<_, _> = rows.iter().map(|row| (row.name.as_str(), row)).collect();
        let followers = self.followers.iter().zip(backlogs).map(|(follower, backlog)| {
            let row = rows.get(follower.name());
            FollowerReport {
                name: follower.name().to_owned(),
                backlog,
                can_pause: follower.can_pause(),
                paused_at: row.and_then(|row| row.paused_at),
                paused_by: row.and_then(|row| row.paused_by.clone()),
                is_failing: row.is_some_and(|row| row.is_failing),
                last_error: row.and_then(|row| row.last_error.clone()),
                failed_at: row.and_then(|row| row.failed_at),
            }
        });
        Ok(Work { followers: followers.collect(), queues, failed, has_worker })
    }

    async fn counts(&self, proof: Proof<can::ReadJobs>) -> Result<Counts> {
        let mut latest = self.survey.0.lock().await;
        if let Some((_, counts)) = latest.as_ref().filter(|(until, _)| Instant::now() < *until) {
            return Ok(counts.clone());
        }
        let started = Instant::now();
        let queues = [self.job_queues(proof).await?, self.tasks_without_jobs().await?].concat();
        let mut db = self.platform.db().acquire().await?;
        let now = sqlx::query_scalar!(r#"select clock_timestamp() as "now!""#).fetch_one(&mut *db).await?;
        let mut backlogs = Vec::new();
        for follower in &self.followers {
            // What makes a follower fail may make this fail too, and must not hide the page that says so.
            backlogs.push(follower.backlog(&mut db, now).await.unwrap_or_default());
        }
        let counts = Counts { backlogs, queues, failed: queue::failed_jobs(&mut *db).await? };
        *latest = Some((started + started.elapsed() * KEPT_PER_TIME_TAKEN, counts.clone()));
        Ok(counts)
    }

    /// A follower does these, but to staff they are a queue like the others.
    async fn tasks_without_jobs(&self) -> Result<Vec<JobQueue>> {
        let jobs: Vec<_> = self.jobs.iter().map(|kind| kind.name).collect();
        let queues = sqlx::query_as!(
            JobQueue,
            r#"select kind as name, 0::bigint as "waiting!", count(*) filter (where not is_paused) as "running!",
                      count(*) filter (where is_paused) as "paused!", 0::bigint as "failing!", max(error) as last_error
               from tasks where finished_at is null and kind <> all($1) group by kind order by kind"#,
            &jobs as &[&str],
        );
        Ok(queues.fetch_all(self.platform.db()).await?)
    }
}
