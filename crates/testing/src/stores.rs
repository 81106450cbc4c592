//! A Postgres and a Redis for one test alone.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use fanfare_servers::machine_memory_megabytes;
use tempfile::TempDir;

use crate::private_server::MEMORY_MEGABYTES;
use crate::{TestAuthority, TestPostgres, TestRedis};

/// Everything is stopped and removed on drop. `FANFARE_PROGRAMS_DIR` chooses the versions to test on.
pub struct TestStores {
    pub postgres: TestPostgres,
    pub redis: TestRedis,
}

impl TestStores {
    pub async fn start() -> Self {
        Self::start_with(MEMORY_MEGABYTES, None, TestRedis::single(MEMORY_MEGABYTES, None)).await
    }

    /// Tuned for the whole machine, as a server's private stores are.
    pub async fn start_at_full_size() -> Self {
        let memory = machine_memory_megabytes().expect("a size");
        Self::start_with(memory, None, TestRedis::single(memory, None)).await
    }

    /// Redis is a cluster of three primaries.
    pub async fn start_with_redis_cluster() -> Self {
        Self::start_with(MEMORY_MEGABYTES, None, TestRedis::cluster(None)).await
    }

    /// Both stores speak only TLS over the network. Redis is a cluster, and demands a client's certificate.
    pub async fn start_with_tls(authority: &TestAuthority) -> Self {
        Self::start_with(MEMORY_MEGABYTES, Some(authority), TestRedis::cluster(Some(authority))).await
    }

    pub fn database_url(&self) -> String {
        self.postgres.url().to_owned()
    }

    pub fn redis_url(&self) -> String {
        self.redis.url()
    }

    pub async fn flush_redis(&self) {
        self.redis.tell_all(&["FLUSHALL"]).await;
    }

    pub async fn stop_redis(&self) {
        for node in &self.redis.nodes {
            node.stop().await;
        }
    }

    /// Redis comes back at the same address, empty.
    pub async fn start_redis(&self) {
        for node in &self.redis.nodes {
            node.start().await;
        }
        self.redis.await_service().await;
    }

    pub async fn stop_postgres(&self) {
        self.postgres.stop().await;
    }

    pub async fn restart_postgres(&self) {
        self.postgres.start().await;
    }

    async fn start_with(
        memory: u64,
        authority: Option<&TestAuthority>,
        redis: impl Future<Output = TestRedis>,
    ) -> Self {
        let (postgres, redis) = tokio::join!(TestPostgres::launch(memory, authority), redis);
        Self { postgres, redis }
    }
}

/// A temporary directory that the private servers can reach, also when tests run as root.
pub fn scratch_directory() -> TempDir {
    let directory = tempfile::Builder::new().prefix("fanfare-test-").tempdir().expect("a temporary directory");
    fs::set_permissions(directory.path(), Permissions::from_mode(0o711)).expect("the directory is ours");
    directory
}
