//! A platform in this process, on real stores, for tests of one engine.

use std::{path::Path, sync::Arc};

use fanfare_platform::{
    Clock, Config, Platform, Proof,
    background::{Background, CancellationToken},
};
use fanfare_types::status::StatusRequest;
use sqlx::migrate::Migrator;

use crate::TestStores;

impl TestStores {
    pub fn config(&self, clock: &Clock) -> Config {
        let _ = tracing_subscriber::fmt().with_test_writer().with_env_filter("warn").try_init();
        Config { clock: clock.clone(), ..Config::new(self.database_url(), self.redis_url()) }
    }

    /// Each call is like another process: it shares only the stores, and the clock.
    pub async fn platform(&self, clock: &Clock) -> Platform {
        let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../migrations");
        let migrations = Migrator::new(directory).await.expect("the migrations are readable");
        Platform::connect(self.config(clock), &migrations).await.expect("the platform connects")
    }
}

/// Runs background work until it is dropped.
pub struct TestWorkers {
    background: Arc<Background>,
    stop: CancellationToken,
}

impl TestWorkers {
    pub fn start(background: Background) -> Self {
        let (background, stop) = (Arc::new(background), CancellationToken::new());
        let (running, stopped) = (background.clone(), stop.clone());
        tokio::spawn(async move { running.run(stopped).await });
        Self { background, stop }
    }

    pub async fn settle(&self) {
        settle(&self.background).await;
    }
}

impl Drop for TestWorkers {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

/// Waits for `idle`, and fails the test if work is left over.
pub async fn settle(background: &Background) {
    let status = background.status(Proof::system(), StatusRequest { wait: Some(60.0) }).await.expect("a status");
    if !status.idle {
        panic!("work is left over: {:?}, {:?}", status.backlog, background.job_queues(Proof::system()).await);
    }
}
