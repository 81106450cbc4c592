//! Servers that run on a JVM, from the jars that `scripts/install.sh` fetches. Everything here blocks.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid};
use tempfile::TempDir;

use crate::scratch_directory;

const PATIENCE: Duration = Duration::from_secs(300);
/// A test ends before the optimising compiler or a parallel collector would pay off.
const QUICK_START: [&str; 5] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];
/// Is told the id of each JVM. Its input ends when the tests do, however they end, and it then cleans up.
/// `Drop` would not do: a server that tests share is in a static.
const JANITOR: &str =
    r#"while read -r line; do id=$line; done; [ -z "$id" ] || { kill -KILL "$id"; sleep 1; }; rm -rf "$0""#;

/// A server's directory, its log, and its process while it runs. None of them outlives the tests.
pub struct JavaServer {
    name: &'static str,
    process: Option<Child>,
    janitor: Child,
    directory: TempDir,
}

impl JavaServer {
    /// Each test asks this first, on its own thread, and returns if not. It is then reported as not run.
    pub fn is_installed(name: &str) -> bool {
        let is_installed = java().exists() && installed().join(name).join("pom.xml").exists();
        if !is_installed {
            report_skipped_test(name);
        }
        is_installed
    }

    /// `name` is that of a directory in `crates/testing/servers`. Nothing is started yet.
    pub fn new(name: &'static str) -> Self {
        let directory = scratch_directory();
        let mut janitor = Command::new("sh");
        janitor.args(["-c", JANITOR]).arg(directory.path()).process_group(0);
        janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self { name, process: None, janitor: janitor.spawn().expect("a shell runs"), directory }
    }

    pub fn directory(&self) -> &Path {
        self.directory.path()
    }

    /// The server's jar whose name starts so.
    pub fn jar(&self, prefix: &str) -> PathBuf {
        let mut jars = fs::read_dir(installed().join(self.name)).expect("the jars are installed").flatten();
        jars.find(|jar| jar.file_name().to_string_lossy().starts_with(prefix)).expect("the jar is there").path()
    }

    /// Java 17 with the server's jars, in its directory. Add the heap's size, the main class and its arguments.
    pub fn command(&self) -> Command {
        let log = File::options().create(true).append(true).open(self.log_path()).expect("the log is created");
        let mut command = Command::new(java());
        command.args(QUICK_START).arg("-cp").arg(installed().join(self.name).join("*"));
        command.arg(format!("-Djava.io.tmpdir={}", self.directory().display())).current_dir(self.directory());
        command.stdin(Stdio::null()).stdout(log.try_clone().expect("the log is shared")).stderr(log);
        command
    }

    /// Runs a tool to its end.
    pub fn run(&self, command: &mut Command) {
        let status = command.status().expect("Java runs");
        assert!(status.success(), "a tool of {} failed ({status}):\n{}", self.name, self.log_tail());
    }

    /// Returns once the server listens on this loopback port. A running one is first killed.
    pub fn start(&mut self, command: &mut Command, port: u16) {
        self.kill();
        let process = command.spawn().expect("Java runs");
        self.tell_janitor(&process.id().to_string());
        self.process = Some(process);
        let deadline = Instant::now() + PATIENCE;
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            let is_running = self.process.as_mut().is_some_and(|process| matches!(process.try_wait(), Ok(None)));
            if !is_running || Instant::now() > deadline {
                self.kill();
                panic!("{} did not start:\n{}", self.name, self.log_tail());
            }
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// `kill -9`. The directory stays, for the next start.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().ok();
            self.tell_janitor("");
            process.wait().ok();
        }
    }

    pub fn signal(&self, signal: Signal) {
        let id = self.process.as_ref().expect("the server is running").id();
        kill(Pid::from_raw(id.cast_signed()), signal).expect("the server takes the signal");
    }

    /// Call it when a test lets go of a shared server. Dropping the server does it too.
    pub fn print_log_if_failing(&self) {
        if thread::panicking() {
            eprintln!("The end of the log of {}:\n{}", self.name, self.log_tail());
        }
    }

    fn log_tail(&self) -> String {
        let log = fs::read(self.log_path()).unwrap_or_default();
        String::from_utf8_lossy(&log[log.len().saturating_sub(8000)..]).into_owned()
    }

    fn log_path(&self) -> PathBuf {
        self.directory().join("server.log")
    }

    fn tell_janitor(&mut self, id: &str) {
        writeln!(self.janitor.stdin.as_mut().expect("a pipe"), "{id}").expect("the janitor listens");
    }
}

impl Drop for JavaServer {
    fn drop(&mut self) {
        self.print_log_if_failing();
        self.kill();
        self.janitor.wait().ok();
    }
}

/// Free loopback ports below the range that the system hands out, so that they stay free while a JVM starts.
pub fn lasting_ports<const N: usize>() -> [u16; N] {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 12_000 + ((process::id() % 500 * 40 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 20_000) as u16;
    let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
    [(); N].map(|()| std::iter::repeat_with(next).take(20_000).find(is_free).expect("a free port"))
}

/// Writes past the capture of a test's output, and to the list that `scripts/test` shows at its end.
fn report_skipped_test(server: &str) {
    let line = format!("{} (needs {server})\n", thread::current().name().unwrap_or("a test"));
    io::stderr().write_all(format!("NOT RUN: {line}").as_bytes()).ok();
    if let Some(list) = env::var_os("FANFARE_SKIPPED_TESTS") {
        let list = File::options().append(true).open(list);
        list.and_then(|mut list| list.write_all(line.as_bytes())).expect("the list is writable");
    }
}

fn java() -> PathBuf {
    installed().join("java")
}

/// Where `scripts/install.sh` keeps a link to Java 17, and a directory of jars for each server.
fn installed() -> PathBuf {
    match env::home_dir() {
        Some(home) if !Uid::effective().is_root() => home.join(".local/share/fanfare/jvm"),
        _ => PathBuf::from("/opt/fanfare/jvm"),
    }
}
