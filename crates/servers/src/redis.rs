//! The private Redis: a bounded cache that keeps nothing on disk, reached only through its socket.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow};
use nix::unistd::Pid;
use url::Url;

use crate::Site;
use crate::account::Account;
use crate::process::ProcessFiles;
use crate::supervisor::{Program, Server};

const NAME: &str = "Redis";
const SOCKET: &str = "redis.sock";

pub fn start(site: &Site, program: PathBuf, extra_arguments: Vec<String>) -> Result<Server> {
    let socket = Url::from_file_path(site.sockets.join(SOCKET)).map_err(|()| anyhow!("the socket has no full path"))?;
    let redis = Redis {
        account: site.account.clone(),
        program,
        sockets: site.sockets.clone(),
        memory_megabytes: (site.memory_megabytes / 8).max(64),
        extra_arguments,
    };
    Server::launch(format!("redis+unix://{}", socket.path()), ProcessFiles::new(NAME, &site.directory), redis)
}

pub fn stop_leftover(directory: &Path) -> Result<()> {
    ProcessFiles::new(NAME, directory).stop_leftover().map(drop)
}

struct Redis {
    account: Account,
    program: PathBuf,
    sockets: PathBuf,
    memory_megabytes: u64,
    extra_arguments: Vec<String>,
}

impl Program for Redis {
    fn command(&self) -> Command {
        let mut command = self.account.command(&self.program);
        command.current_dir(&self.sockets);
        command.args(["--port", "0", "--unixsocket", SOCKET, "--unixsocketperm", "700"]);
        command.args(["--save", "", "--appendonly", "no", "--loglevel", "warning"]);
        command.args(["--maxmemory", &format!("{}mb", self.memory_megabytes), "--maxmemory-policy", "allkeys-lru"]);
        command.args(&self.extra_arguments);
        command
    }

    fn accepts_connections(&self, _: Pid) -> bool {
        UnixStream::connect(self.sockets.join(SOCKET)).is_ok()
    }
}
