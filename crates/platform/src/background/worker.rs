//! Runs the queue library's workers, and starts them again when they fall over.

use std::time::Duration;

use anyhow::Context;
use graphile_worker::{LocalQueueConfig, WorkerOptions, WorkerRecoveryConfig, WorkerUtils};
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

use super::{Background, Lane};

const HEARTBEAT: Duration = Duration::from_secs(2);
const TAKEN_FOR_DEAD_AFTER: Duration = Duration::from_secs(8);

pub(crate) async fn migrate_queue(db: &PgPool) -> anyhow::Result<()> {
    WorkerUtils::new(db.clone(), "graphile_worker").migrate().await.context("cannot migrate the job queue")
}

impl Background {
    pub(super) async fn work(&self, lane: Lane, stop: &CancellationToken) {
        while !stop.is_cancelled() && self.jobs.iter().any(|(job_lane, _)| *job_lane == lane) {
            let run = async { anyhow::Ok(self.options(lane, stop).init().await?.run().await?) };
            if let Err(error) = run.await {
                tracing::warn!(?lane, %error, "the job worker stopped, and will be started again");
                stop.run_until_cancelled(tokio::time::sleep(Duration::from_millis(500))).await;
            }
        }
    }

    fn options(&self, lane: Lane, stop: &CancellationToken) -> WorkerOptions {
        let recovery = WorkerRecoveryConfig::default()
            .enabled(true)
            .heartbeat_interval(HEARTBEAT)
            .sweep_interval(HEARTBEAT)
            .sweep_threshold(TAKEN_FOR_DEAD_AFTER)
            .recovery_delay(Duration::ZERO);
        let concurrency = match lane {
            Lane::Quick => 6,
            Lane::Slow => 2,
        };
        let options = WorkerOptions::default()
            .pg_pool(self.platform.background_db().clone())
            .concurrency(concurrency)
            // Notifications announce new jobs; polling finds those whose delay has passed.
            .poll_interval(Duration::from_millis(250))
            // Without these two, a backlog drains at a few jobs a second.
            .local_queue(LocalQueueConfig::default().with_size(concurrency * 8))
            .complete_job_batch_delay(Duration::from_millis(5))
            .worker_recovery(recovery)
            .listen_os_shutdown_signals(false)
            .shutdown_signal(stop.clone().cancelled_owned())
            .shutdown_grace_period(Duration::from_secs(5))
            .shutdown_interrupted_job_retry_delay(Duration::ZERO);
        let jobs = self.jobs.iter().filter(|(job_lane, _)| *job_lane == lane);
        jobs.fold(options, |options, (_, define)| define(options))
    }
}
