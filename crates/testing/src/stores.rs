//! A Postgres and a Redis for one test alone.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use fanfare_servers::{Options, PrivateServers, Server, machine_memory_megabytes};
use parking_lot::Mutex;
use tempfile::TempDir;
use tokio::task::spawn_blocking;

/// Everything is stopped and removed on drop. `FANFARE_PROGRAMS_DIR` chooses the versions to test on.
pub struct TestStores {
    servers: Arc<Mutex<PrivateServers>>,
    database_url: String,
    redis_url: String,
    is_cluster: bool,
    _directory: TempDir,
}

impl TestStores {
    pub async fn start() -> Self {
        Self::start_with(|_| {}).await
    }

    /// Tuned for the whole machine, as a server's private stores are.
    pub async fn start_at_full_size() -> Self {
        Self::start_with(|options| options.memory_megabytes = machine_memory_megabytes().expect("a size")).await
    }

    /// Redis is a cluster of one node on a loopback port, which refuses commands across slots as a large one does.
    pub async fn start_with_redis_cluster() -> Self {
        let [port, bus_port] = free_ports();
        let arguments = format!(
            "--bind 127.0.0.1 --port {port} --cluster-enabled yes --cluster-port {bus_port} \
             --cluster-announce-ip 127.0.0.1"
        );
        let mut stores = Self::start_with(move |options| {
            options.redis_arguments = arguments.split(' ').map(str::to_owned).collect()
        })
        .await;
        stores.redis_url = format!("redis://127.0.0.1:{port}");
        stores.is_cluster = true;
        stores.await_cluster().await;
        stores
    }

    pub fn database_url(&self) -> String {
        self.database_url.clone()
    }

    pub fn redis_url(&self) -> String {
        self.redis_url.clone()
    }

    pub async fn flush_redis(&self) {
        self.ask_redis::<()>(&["FLUSHALL"]).await.expect("Redis is flushed");
    }

    pub async fn stop_redis(&self) {
        self.control(|servers| redis_of(servers).stop()).await;
    }

    /// Redis comes back at the same address, empty.
    pub async fn start_redis(&self) {
        self.control(|servers| redis_of(servers).start().expect("Redis starts")).await;
        if self.is_cluster {
            self.await_cluster().await;
        }
    }

    pub async fn stop_postgres(&self) {
        self.control(|servers| postgres_of(servers).stop()).await;
    }

    pub async fn restart_postgres(&self) {
        self.control(|servers| postgres_of(servers).start().expect("Postgres starts")).await;
    }

    async fn start_with(adjust: impl FnOnce(&mut Options) + Send + 'static) -> Self {
        let start = move || {
            let directory = scratch_directory();
            EMPTY_DATABASE.iter().for_each(|entry| entry.copy_into(directory.path()));
            let mut options = Options { redis: true, ..postgres_options(directory.path()) };
            adjust(&mut options);
            let mut servers = PrivateServers::start(options).expect("the stores start");
            Self {
                database_url: postgres_of(&mut servers).url().to_owned(),
                redis_url: redis_of(&mut servers).url().to_owned(),
                servers: Arc::new(Mutex::new(servers)),
                is_cluster: false,
                _directory: directory,
            }
        };
        spawn_blocking(start).await.expect("the stores start")
    }

    async fn control(&self, action: fn(&mut PrivateServers)) {
        let servers = self.servers.clone();
        spawn_blocking(move || action(&mut servers.lock())).await.expect("the store obeys");
    }

    async fn await_cluster(&self) {
        for _ in 0..1200 {
            let report: String = self.ask_redis(&["CLUSTER", "INFO"]).await.unwrap_or_default();
            if report.contains("cluster_state:ok") {
                return;
            }
            if report.contains("cluster_slots_assigned:0") {
                self.ask_redis::<()>(&["CLUSTER", "ADDSLOTSRANGE", "0", "16383"]).await.expect("the slots are free");
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        panic!("the Redis cluster did not form");
    }

    async fn ask_redis<T: redis::FromRedisValue>(&self, words: &[&str]) -> redis::RedisResult<T> {
        let patient = redis::AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        let client = redis::Client::open(self.redis_url())?;
        let mut connection = client.get_multiplexed_async_connection_with_config(&patient).await?;
        redis::Cmd::new().arg(words).query_async(&mut connection).await
    }
}

/// A temporary directory that the private servers can reach, also when tests run as root.
pub fn scratch_directory() -> TempDir {
    let directory = tempfile::Builder::new().prefix("fanfare-test-").tempdir().expect("a temporary directory");
    fs::set_permissions(directory.path(), Permissions::from_mode(0o711)).expect("the directory is ours");
    directory
}

/// Writing these files out takes a fraction of the time of `initdb`, which so runs once for all tests of a binary.
static EMPTY_DATABASE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let directory = scratch_directory();
    drop(PrivateServers::start(postgres_options(directory.path())).expect("Postgres starts"));
    let mut entries = Vec::new();
    Entry::read_tree(directory.path(), "postgres".into(), &mut entries);
    entries
});

struct Entry {
    path: PathBuf,
    metadata: fs::Metadata,
    contents: Vec<u8>,
}

impl Entry {
    fn read_tree(root: &Path, path: PathBuf, entries: &mut Vec<Self>) {
        let source = root.join(&path);
        let metadata = fs::metadata(&source).expect("the entry exists");
        if metadata.is_file() {
            return entries.push(Self { path, metadata, contents: fs::read(source).expect("the file is readable") });
        }
        entries.push(Self { path: path.clone(), metadata, contents: Vec::new() });
        for child in fs::read_dir(source).expect("the directory is readable").flatten() {
            Self::read_tree(root, path.join(child.file_name()), entries);
        }
    }

    fn copy_into(&self, root: &Path) {
        let target = root.join(&self.path);
        if self.metadata.is_dir() { fs::create_dir(&target) } else { fs::write(&target, &self.contents) }
            .and_then(|()| fs::set_permissions(&target, self.metadata.permissions()))
            .and_then(|()| chown(&target, Some(self.metadata.uid()), Some(self.metadata.gid())))
            .expect("the empty database is copied");
    }
}

fn postgres_options(directory: &Path) -> Options {
    Options {
        data_directory: directory.to_owned(),
        subdirectory: None,
        postgres: true,
        redis: false,
        redis_arguments: Vec::new(),
        programs_directory: std::env::var_os("FANFARE_PROGRAMS_DIR").map(PathBuf::from),
        memory_megabytes: 1024,
    }
}

fn postgres_of(servers: &mut PrivateServers) -> &mut Server {
    servers.postgres.as_mut().expect("Postgres was asked for")
}

fn redis_of(servers: &mut PrivateServers) -> &mut Server {
    servers.redis.as_mut().expect("Redis was asked for")
}

fn free_ports() -> [u16; 2] {
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
    listeners.each_ref().map(|listener| listener.local_addr().expect("a bound address").port())
}
