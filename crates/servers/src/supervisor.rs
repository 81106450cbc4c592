//! Keeps a server running. Each has a thread that starts it, watches it and starts it again when it dies.

use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use nix::unistd::Pid;

use crate::process::{POLL_INTERVAL, Process, ProcessFiles};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A supervised server. Dropping it stops it.
pub struct Server {
    url: String,
    files: ProcessFiles,
    program: Arc<dyn Program>,
    supervisor: Option<(Sender<()>, JoinHandle<()>)>,
}

pub trait Program: Send + Sync + 'static {
    fn command(&self) -> Command;
    fn accepts_connections(&self, process: Pid) -> bool;
}

impl Server {
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The id of the latest process, which may have ended.
    pub fn process_id(&self) -> Option<Pid> {
        self.files.recorded_id()
    }

    /// Starts a stopped server at the address that it had, and waits until it accepts connections.
    pub fn start(&mut self) -> Result<()> {
        self.stop();
        let (stop, stop_request) = mpsc::channel();
        let (report, first_start) = mpsc::channel();
        let supervisor = Supervisor { files: self.files.clone(), program: self.program.clone(), stop_request };
        let thread = thread::Builder::new().name(self.files.name.to_owned()).spawn(move || supervisor.run(&report))?;
        self.supervisor = Some((stop, thread));
        first_start.recv().context("the supervising thread ended")?
    }

    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.supervisor.take() {
            drop(stop);
            thread.join().ok();
        }
    }

    pub(crate) fn launch(url: String, files: ProcessFiles, program: impl Program) -> Result<Self> {
        let mut server = Self { url, files, program: Arc::new(program), supervisor: None };
        server.start()?;
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Supervisor {
    files: ProcessFiles,
    program: Arc<dyn Program>,
    stop_request: Receiver<()>,
}

impl Supervisor {
    fn run(&self, report: &Sender<Result<()>>) {
        let mut process = match self.start() {
            Ok(process) => process,
            Err(error) => return drop(report.send(Err(error))),
        };
        report.send(Ok(())).ok();
        while self.is_wanted_after(WATCH_INTERVAL) {
            if process.has_ended() {
                tracing::error!("{:#}", process.failure());
                let Some(successor) = self.restart() else { return };
                process = successor;
                tracing::info!("the private {} is running again", self.files.name);
            }
        }
    }

    fn restart(&self) -> Option<Process> {
        let mut pause = WATCH_INTERVAL;
        while self.is_wanted_after(pause) {
            match self.start() {
                Ok(process) => return Some(process),
                Err(error) => tracing::error!("{error:#}"),
            }
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        None
    }

    /// There is no deadline: recovery from a crash takes as long as it takes.
    fn start(&self) -> Result<Process> {
        let mut process = self.files.spawn(self.program.command())?;
        while !self.program.accepts_connections(process.id()) && self.is_wanted_after(POLL_INTERVAL) {
            if process.has_ended() {
                return Err(process.failure());
            }
        }
        Ok(process)
    }

    fn is_wanted_after(&self, pause: Duration) -> bool {
        self.stop_request.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
    }
}
