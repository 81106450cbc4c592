//! The backlog, and waiting for it to clear.
//!
//! Under steady load there is always work, so `idle` asks only about work from before a mark in time. Work begets
//! work for a later stage, so each stage takes its mark when the stage before it has cleared. Paused work is
//! not waited for.

use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, Utc};
use fanfare_types::{
    Problem,
    status::{MAX_WAIT_SECONDS, Status, StatusRequest},
};
use sqlx::PgConnection;
use tokio::time::Instant;

use super::{Background, follower::AnyFollower, queue};
use crate::{Proof, Result, can};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

impl Background {
    pub async fn status(&self, _: Proof<can::ReadStatus>, request: StatusRequest) -> Result<Status> {
        let wait = request.wait.unwrap_or(0.0);
        if !(0.0..=MAX_WAIT_SECONDS).contains(&wait) {
            return Err(Problem::invalid("wait", format!("wait must lie from 0 to {MAX_WAIT_SECONDS} seconds")).into());
        }
        let deadline = Instant::now() + Duration::from_secs_f64(wait);
        // Followers enqueue jobs, and jobs leave work for followers.
        let followers: Vec<_> = self.followers.iter().map(|follower| Stage::Follower(&**follower)).collect();
        let stages = [&followers[..], &[Stage::Jobs], &followers[..]].concat();
        let mut backlog = BTreeMap::new();
        for stage in stages {
            if let Some(left) = self.wait_for(stage, deadline).await? {
                let most = backlog.entry(stage.name().to_owned()).or_insert(0);
                *most = left.max(*most);
            }
        }
        let idle = backlog.values().all(|left| *left == 0);
        Ok(Status { idle, backlog, cache_available: self.platform.cache().link().is_ok() })
    }

    /// What is left of a stage's work when it has cleared, or at the deadline.
    async fn wait_for(&self, stage: Stage<'_>, deadline: Instant) -> Result<Option<i64>> {
        let db = self.platform.db();
        let mark = sqlx::query_scalar!(r#"select clock_timestamp() as "now!""#).fetch_one(db).await?;
        loop {
            let asked_at = Instant::now();
            let left = stage.backlog(&mut *db.acquire().await?, mark).await?;
            if left.unwrap_or(0) == 0 || Instant::now() >= deadline {
                return Ok(left);
            }
            self.platform.wake(stage.name());
            // Counting a long backlog must not take the time in which it would clear.
            tokio::time::sleep_until(deadline.min(Instant::now() + POLL_INTERVAL.max(asked_at.elapsed() * 10))).await;
        }
    }
}

#[derive(Clone, Copy)]
enum Stage<'a> {
    Follower(&'a dyn AnyFollower),
    Jobs,
}

impl Stage<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Follower(follower) => follower.name(),
            Self::Jobs => "jobs",
        }
    }

    async fn backlog(self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        match self {
            Self::Follower(follower) => {
                let left = follower.backlog(db, before).await?;
                let is_excused = left > Some(0) && follower.can_pause() && is_paused(db, follower.name()).await?;
                Ok(if is_excused { Some(0) } else { left })
            }
            Self::Jobs => queue::backlog(db, before).await.map(Some),
        }
    }
}

async fn is_paused(db: &mut PgConnection, follower: &str) -> Result<bool> {
    let paused_at = sqlx::query_scalar!("select paused_at from followers where name = $1", follower);
    Ok(paused_at.fetch_optional(db).await?.flatten().is_some())
}
