//! A private Postgres and Redis, run as child processes.
//!
//! Everything here blocks: call it from a thread that may.

mod account;
mod data_directory;
mod memory;
mod postgres;
mod process;
mod programs;
mod redis;
mod sockets;
mod supervisor;

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use crate::account::Account;
pub use crate::data_directory::default_data_directory;
use crate::data_directory::{DirectoryLock, create_passable_directory};
pub use crate::memory::machine_memory_megabytes;
use crate::programs::Search;
use crate::sockets::SocketDirectory;
pub use crate::supervisor::Server;

/// The running servers. Dropping this stops them, then frees the data directory.
pub struct PrivateServers {
    pub postgres: Option<Server>,
    pub redis: Option<Server>,
    _sockets: SocketDirectory,
    _lock: DirectoryLock,
}

pub struct Options {
    pub data_directory: PathBuf,
    /// Keeps the servers' files apart from the usual ones, under the same lock.
    pub subdirectory: Option<&'static str>,
    pub postgres: bool,
    pub redis: bool,
    /// Given to the servers after the built-in settings, which they override.
    pub postgres_arguments: Vec<String>,
    pub redis_arguments: Vec<String>,
    /// The one place to look for programs, instead of the usual ones.
    pub programs_directory: Option<PathBuf>,
    /// The memory of which each server takes its share.
    pub memory_megabytes: u64,
}

/// What a server needs to know about where it runs.
struct Site {
    directory: PathBuf,
    sockets: PathBuf,
    account: Account,
    memory_megabytes: u64,
}

impl PrivateServers {
    /// Returns once the servers accept connections. Whatever can be foreseen is checked before anything is written.
    pub fn start(options: Options) -> Result<Self> {
        let data_directory = path::absolute(&options.data_directory).context("the data directory has no path")?;
        let directory = options.subdirectory.map_or_else(|| data_directory.clone(), |name| data_directory.join(name));
        let cluster = postgres::cluster_directory(&directory);

        let account = Account::for_data(&[&cluster, &data_directory])?;
        let search = Search { only: options.programs_directory.as_deref(), account: &account };
        let postgres_programs = options.postgres.then(|| search.postgres(&cluster)).transpose()?;
        let redis_program = options.redis.then(|| search.redis()).transpose()?;
        data_directory::require_no_foreign_files(&data_directory)?;
        if options.postgres || options.redis {
            data_directory::require_reachable(&data_directory, &account)?;
        }

        create_passable_directory(&data_directory)?;
        let lock = DirectoryLock::take(&data_directory)?;
        create_passable_directory(&directory)?;
        postgres::stop_leftover(&directory)?;
        redis::stop_leftover(&directory)?;
        let sockets = SocketDirectory::create(&directory, &account)?;

        let site = Site { directory, sockets: sockets.path(), account, memory_megabytes: options.memory_megabytes };
        Ok(Self {
            postgres: postgres_programs
                .map(|programs| postgres::start(&site, &programs, options.postgres_arguments))
                .transpose()?,
            redis: redis_program.map(|program| redis::start(&site, program, options.redis_arguments)).transpose()?,
            _sockets: sockets,
            _lock: lock,
        })
    }
}
