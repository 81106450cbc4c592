//! The real binary, run as a process and reached over HTTP.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::ops::Deref;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::{ApiClient, TestStores, scratch_directory};

const BOOTSTRAP_KEY: &str = "a-bootstrap-key-for-the-tests-alone";
const PATIENCE: Duration = Duration::from_secs(60);

/// `fanfare serve` on a free port. It derefs to its [`ApiClient`], which holds the bootstrap key.
/// It is stopped on drop, and prints its log if the test is failing.
pub struct TestServer {
    command: Command,
    process: Option<Child>,
    client: Option<ApiClient>,
    data_directory: PathBuf,
    scratch: TempDir,
}

impl TestServer {
    /// Starts a server with private stores, in a data directory of its own.
    pub async fn start(binary: &str) -> Self {
        Self::prepare(binary).started().await
    }

    /// Any number of servers may share the stores.
    pub async fn start_on(binary: &str, stores: &TestStores) -> Self {
        Self::prepare(binary).on(stores).started().await
    }

    /// A server that has not been started, so that it can be configured.
    pub fn prepare(binary: &str) -> Self {
        let scratch = scratch_directory();
        let mut command = fanfare_command(binary);
        command.arg("serve").current_dir(scratch.path()).process_group(0);
        command.env("FANFARE_LISTEN", "127.0.0.1:0").env("FANFARE_BOOTSTRAP_KEY", BOOTSTRAP_KEY);
        let data_directory = scratch.path().join("data");
        Self { command, process: None, client: None, data_directory: PathBuf::new(), scratch }
            .in_directory(&data_directory)
    }

    pub fn on(self, stores: &TestStores) -> Self {
        self.variable("FANFARE_DATABASE_URL", stores.database_url()).variable("FANFARE_REDIS_URL", stores.redis_url())
    }

    pub fn in_directory(mut self, data_directory: &Path) -> Self {
        self.data_directory = data_directory.to_owned();
        self.variable("FANFARE_DATA_DIR", data_directory)
    }

    pub fn variable(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn variables<V: AsRef<OsStr>>(self, variables: impl IntoIterator<Item = (&'static str, V)>) -> Self {
        variables.into_iter().fold(self, |server, (name, value)| server.variable(name, value))
    }

    /// `web`, `worker` or `all`.
    pub fn role(self, role: &str) -> Self {
        self.argument("--role").argument(role)
    }

    pub fn argument(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn command(&mut self) -> &mut Command {
        &mut self.command
    }

    pub async fn started(mut self) -> Self {
        self.restart().await;
        self
    }

    /// What the server says when it refuses to start, as it must.
    pub async fn refusal(mut self) -> String {
        self.spawn();
        assert!(!self.exit_status().await.success(), "the server did not refuse to start");
        self.log()
    }

    /// Starts the server again, on another port: take a new [`Self::client`]. A running one is first stopped.
    pub async fn restart(&mut self) {
        if self.process.is_some() {
            self.stop().await;
        }
        self.spawn();
        self.await_ready().await;
    }

    /// After [`Self::spawn`].
    pub async fn await_ready(&mut self) {
        let url = eventually("the server listens", async || {
            assert!(self.ended().is_none(), "the server did not start");
            self.printed_after("Fanfare is listening on ")
        })
        .await;
        self.client = Some(ApiClient::new(&url, BOOTSTRAP_KEY));
        eventually("the server is ready", async || (self.get("/readyz").await.status == 200).then_some(())).await;
    }

    /// Starts the process without waiting for it, and begins a new log.
    pub fn spawn(&mut self) {
        let log = File::create(self.log_path()).expect("the log is created");
        self.command.stdout(log.try_clone().expect("the log is shared")).stderr(log);
        self.process = Some(self.command.spawn().expect("the binary runs"));
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        self.signal(Signal::SIGKILL);
        self.exit_status().await;
    }

    pub async fn stop(&mut self) -> ExitStatus {
        self.signal(Signal::SIGTERM);
        self.exit_status().await
    }

    pub fn signal(&self, signal: Signal) {
        kill(self.id(), signal).expect("the server takes the signal");
    }

    pub async fn exit_status(&mut self) -> ExitStatus {
        eventually("the server exits", async || self.ended()).await
    }

    /// The id of the process, and of the group that it leads.
    pub fn id(&self) -> Pid {
        Pid::from_raw(self.process.as_ref().expect("the server is running").id().cast_signed())
    }

    /// The most memory that the process has had. Only Linux tells.
    pub fn peak_megabytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
    }

    pub fn client(&self) -> ApiClient {
        self.deref().clone()
    }

    pub fn data_directory(&self) -> &Path {
        &self.data_directory
    }

    /// All that the latest start has printed.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log_path()).unwrap_or_default()).into_owned()
    }

    pub fn setup_link(&self) -> Option<String> {
        self.printed_after("Create the first admin at ")
    }

    fn printed_after(&self, words: &str) -> Option<String> {
        let log = self.log();
        Some(log.split_once(words)?.1.split_once(char::is_whitespace)?.0.to_owned())
    }

    fn ended(&mut self) -> Option<ExitStatus> {
        let status = self.process.as_mut()?.try_wait().expect("the server is our child")?;
        self.process = None;
        Some(status)
    }

    fn log_path(&self) -> PathBuf {
        self.scratch.path().join("server.log")
    }
}

impl Deref for TestServer {
    type Target = ApiClient;

    fn deref(&self) -> &ApiClient {
        self.client.as_ref().expect("the server has been started")
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The server's log:\n{}", self.log());
        }
        if let Some(mut process) = self.process.take() {
            kill(Pid::from_raw(process.id().cast_signed()), Signal::SIGTERM).ok();
            process.wait().ok();
        }
    }
}

/// The binary, without the developer's own settings: these might name a real database.
pub fn fanfare_command(binary: &str) -> Command {
    let mut command = Command::new(binary);
    let is_setting = |name: &str| name.starts_with("FANFARE_") && name != "FANFARE_PROGRAMS_DIR";
    for (name, _) in env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    command.stdin(Stdio::null());
    command
}

/// Asks until there is an answer.
pub async fn eventually<T>(expectation: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask().await {
            return answer;
        }
        assert!(Instant::now() < deadline, "waited in vain until {expectation}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
