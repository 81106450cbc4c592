//! Counts the requests of one key or signing secret in memory, and reports them off the request's path.
//!
//! A report records the last use. For a key with a rate limit it also adds the requests to a bucket in Postgres, and
//! brings back how far all processes have spent that. What they let through too much between two reports is thus owed
//! and paid back, so that over time the limit is the same for any number of processes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use fanfare_types::Problem;

use super::bucket::Bucket;
use crate::{Platform, Result};

const REPORT_EVERY: Duration = Duration::from_secs(30);
const REPORT_LIMITED_EVERY: Duration = Duration::from_millis(250);

pub(crate) struct Meter {
    kind: &'static str,
    pub(crate) id: i64,
    pub(super) per_second: Option<i32>,
    bucket: Bucket,
    /// Above zero exactly while a task is reporting.
    unreported: AtomicU64,
}

impl Meter {
    pub(crate) fn new(kind: &'static str, id: i64, per_second: Option<i32>) -> Arc<Self> {
        Arc::new(Self { kind, id, per_second, bucket: Bucket::default(), unreported: AtomicU64::new(0) })
    }

    pub(crate) fn admit(self: &Arc<Self>, platform: &Platform) -> Result<(), Problem> {
        if let Some(per_second) = self.per_second {
            self.bucket.take(per_second, "this key")?;
        }
        if self.unreported.fetch_add(1, Relaxed) == 0 {
            tokio::spawn(self.clone().report_while_in_use(platform.clone()));
        }
        Ok(())
    }

    async fn report_while_in_use(self: Arc<Self>, platform: Platform) {
        let mut counted_at = Instant::now();
        loop {
            let since = std::mem::replace(&mut counted_at, Instant::now());
            let requests = self.unreported.load(Relaxed);
            if let Err(error) = self.report(&platform, requests, since).await {
                tracing::debug!(%error, kind = self.kind, id = self.id, "a use goes unrecorded");
            }
            tokio::time::sleep(if self.per_second.is_some() { REPORT_LIMITED_EVERY } else { REPORT_EVERY }).await;
            if self.unreported.fetch_sub(requests, Relaxed) == requests {
                return;
            }
        }
    }

    async fn report(&self, platform: &Platform, requests: u64, since: Instant) -> Result<()> {
        let seconds_for = |requests: u64| self.per_second.map_or(0.0, |rate| requests as f64 / f64::from(rate));
        let mut db = platform.background_db().acquire().await?;
        let ahead = sqlx::query_file_scalar!(
            "src/keys/report_use.sql",
            self.kind,
            self.id,
            platform.now(),
            since.elapsed().as_secs_f64(),
            seconds_for(requests),
        );
        let ahead = ahead.fetch_one(&mut *db).await?;
        let meanwhile = seconds_for(self.unreported.load(Relaxed) - requests);
        self.bucket.spend_at_least(Duration::try_from_secs_f64(ahead + meanwhile).unwrap_or_default());
        Ok(())
    }
}
