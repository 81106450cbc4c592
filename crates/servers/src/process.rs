//! One child process, which neither outlives its parent unnoticed nor runs twice.
//!
//! The child's standard input is a locked file that holds its process id. It and its own children inherit the lock,
//! so the lock is held exactly as long as any of them lives. A process id alone would not tell: ids are reused.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use crate::data_directory::open_private_file;

pub const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Postgres's fast shutdown, which Redis and initdb obey too.
const STOP_SIGNAL: Signal = Signal::SIGINT;
const PATIENCE: Duration = Duration::from_secs(20);

/// A program's lock and log in the data directory.
#[derive(Clone)]
pub struct ProcessFiles {
    pub name: &'static str,
    lock: PathBuf,
    log: PathBuf,
}

/// Dropping it stops the process.
pub struct Process {
    child: Child,
    files: ProcessFiles,
    log_start: u64,
}

impl ProcessFiles {
    pub fn new(name: &'static str, directory: &Path) -> Self {
        let file = |extension| directory.join(name.to_lowercase()).with_extension(extension);
        Self { name, lock: file("pid"), log: file("log") }
    }

    /// Stops what an earlier run left behind, and returns the id that it had.
    pub fn stop_leftover(&self) -> Result<Option<Pid>> {
        if !self.lock.exists() {
            return Ok(None);
        }
        self.take_lock()?.unlock()?;
        Ok(self.recorded_id())
    }

    /// On Linux the child is also stopped when the calling *thread* ends.
    pub fn spawn(&self, mut command: Command) -> Result<Process> {
        let mut lock = self.take_lock()?;
        lock.set_len(0)?;
        let log = open_private_file(&self.log)?;
        let log_start = log.metadata()?.len();
        // In a group of its own the child misses a terminal's Ctrl-C, and so serves until requests have drained.
        command.stdin(lock.try_clone()?).stdout(log.try_clone()?).stderr(log).process_group(0);
        #[cfg(target_os = "linux")]
        stop_with_parent(&mut command);

        let child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let process = Process { child, files: self.clone(), log_start };
        write!(lock, "{}", process.id())?;
        Ok(process)
    }

    fn take_lock(&self) -> Result<File> {
        let lock = open_private_file(&self.lock)?;
        for signal in [STOP_SIGNAL, Signal::SIGKILL] {
            if lock.try_lock().is_ok() {
                return Ok(lock);
            }
            tracing::info!("waiting for an earlier {} to stop", self.name);
            if let Some(id) = self.recorded_id() {
                killpg(id, signal).ok();
            }
            if within_patience(|| lock.try_lock().is_ok()) {
                return Ok(lock);
            }
        }
        bail!("an earlier {} does not stop: it still holds {}", self.name, self.lock.display())
    }

    pub fn recorded_id(&self) -> Option<Pid> {
        fs::read_to_string(&self.lock).ok()?.parse().ok().filter(|id| *id > 1).map(Pid::from_raw)
    }
}

impl Process {
    pub fn id(&self) -> Pid {
        Pid::from_raw(self.child.id().cast_signed())
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait()
    }

    /// How the process ended, with its last words.
    pub fn failure(&mut self) -> anyhow::Error {
        let status = self.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let last_words = self.log_tail().unwrap_or_default();
        let ProcessFiles { name, log, .. } = &self.files;
        anyhow!("the private {name} stopped ({status}); from {}:\n{}", log.display(), last_words.trim_end())
    }

    fn log_tail(&self) -> io::Result<String> {
        let mut log = File::open(&self.files.log)?;
        let start = self.log_start.max(log.metadata()?.len().saturating_sub(2000));
        log.seek(SeekFrom::Start(start))?;
        let mut tail = Vec::new();
        log.read_to_end(&mut tail)?;
        Ok(String::from_utf8_lossy(&tail).into_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        for signal in [STOP_SIGNAL, Signal::SIGKILL] {
            if !self.has_ended() {
                killpg(self.id(), signal).ok();
                within_patience(|| self.has_ended());
            }
        }
    }
}

fn within_patience(mut is_done: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !is_done() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(POLL_INTERVAL);
    }
    true
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the request must be made in the child, between fork and exec")]
fn stop_with_parent(command: &mut Command) {
    let parent = Pid::this();
    let request = move || {
        nix::sys::prctl::set_pdeathsig(STOP_SIGNAL)?;
        if Pid::parent() == parent { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    };
    // SAFETY: the closure makes two system calls, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(request) };
}
