//! One private Postgres or Redis in a directory of its own, and what can be done to its process.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fanfare_servers::{Options, PrivateServers, Server};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use parking_lot::Mutex;
use tempfile::TempDir;
use tokio::task::spawn_blocking;

pub(crate) const MEMORY_MEGABYTES: u64 = 1024;

pub(crate) struct PrivateServer {
    pub url: String,
    servers: Arc<Mutex<PrivateServers>>,
    directory: TempDir,
}

/// They ask for no server yet. `FANFARE_PROGRAMS_DIR` chooses the versions to test on.
pub(crate) fn options(directory: &Path, memory_megabytes: u64) -> Options {
    Options {
        data_directory: directory.to_owned(),
        subdirectory: None,
        postgres: false,
        redis: false,
        postgres_arguments: Vec::new(),
        redis_arguments: Vec::new(),
        programs_directory: std::env::var_os("FANFARE_PROGRAMS_DIR").map(PathBuf::from),
        memory_megabytes,
    }
}

impl PrivateServer {
    pub async fn launch(directory: TempDir, options: Options) -> Self {
        let started = spawn_blocking(|| PrivateServers::start(options)).await.expect("the start ends");
        let mut servers = started.expect("the store starts");
        Self { url: only(&mut servers).url().to_owned(), servers: Arc::new(Mutex::new(servers)), directory }
    }

    pub fn directory(&self) -> &Path {
        self.directory.path()
    }

    /// A running one is first stopped.
    pub async fn start(&self) {
        self.control(|server| server.start().expect("the store starts")).await;
    }

    pub async fn stop(&self) {
        self.control(Server::stop).await;
    }

    /// `kill -9`. It stays down until it is started.
    pub async fn kill(&self) {
        self.control(|server| {
            signal(server, Signal::SIGKILL);
            server.stop();
        })
        .await;
    }

    pub fn signal(&self, sent: Signal) {
        signal(only(&mut self.servers.lock()), sent);
    }

    async fn control(&self, action: fn(&mut Server)) {
        let servers = self.servers.clone();
        spawn_blocking(move || action(only(&mut servers.lock()))).await.expect("the store obeys");
    }
}

fn signal(server: &Server, signal: Signal) {
    kill(server.process_id().expect("the store has been started"), signal).expect("the store takes the signal");
}

fn only(servers: &mut PrivateServers) -> &mut Server {
    servers.postgres.as_mut().or(servers.redis.as_mut()).expect("a server was asked for")
}

/// Thaws a store when it is dropped.
#[must_use]
pub struct Frozen<'a> {
    server: &'a PrivateServer,
    children: Vec<Pid>,
}

impl<'a> Frozen<'a> {
    pub(crate) fn new(server: &'a PrivateServer) -> Self {
        server.signal(Signal::SIGSTOP);
        Self { server, children: Vec::new() }
    }

    /// While their parent is frozen, the ids of children that end are not given out again.
    pub(crate) fn with_children(mut self, ids: Vec<i32>) -> Self {
        self.children = ids.into_iter().map(Pid::from_raw).collect();
        self.children.retain(|child| kill(*child, Signal::SIGSTOP).is_ok());
        self
    }
}

impl Drop for Frozen<'_> {
    fn drop(&mut self) {
        for child in &self.children {
            kill(*child, Signal::SIGCONT).ok();
        }
        self.server.signal(Signal::SIGCONT);
    }
}
