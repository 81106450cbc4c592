//! How much a process takes on at once. Together these bound its memory under any load.

use std::time::Duration;

use anyhow::Result;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::variables::{number_in, read};

/// Past the limit, so many more are taken for one request each: a health check, or one to refuse.
pub const SPARE_CONNECTIONS: usize = 128;
/// For the stores, webhooks and files.
const OTHER_OPEN_FILES: usize = 512;

#[derive(Clone, Copy)]
pub struct Limits {
    pub connections: usize,
    pub requests: usize,
    pub body_bytes: usize,
    pub client_patience: Duration,
}

impl Limits {
    /// Also raises the process's limit of open files to what they need.
    pub fn read() -> Result<Self> {
        let number = |name, range, default| anyhow::Ok(read(name, number_in(range))?.unwrap_or(default) as usize);
        Ok(Self {
            connections: make_room_for(number("FANFARE_MAX_CONNECTIONS", 1..=1_000_000, 4096)?)?,
            requests: number("FANFARE_MAX_REQUESTS", 1..=1_000_000, 1024)?,
            body_bytes: number("FANFARE_MAX_BODY_MEMORY_MB", 16..=65_536, 128)? << 20,
            // Longer than the minute for which proxies usually keep an idle connection, so that they close first.
            client_patience: Duration::from_secs(number("FANFARE_CLIENT_TIMEOUT_SECONDS", 1..=3600, 75)? as u64),
        })
    }
}

/// Returns how many connections there is room for.
fn make_room_for(connections: usize) -> Result<usize> {
    let needed = (connections + SPARE_CONNECTIONS + OTHER_OPEN_FILES) as u64;
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    if soft < needed {
        setrlimit(Resource::RLIMIT_NOFILE, needed.min(hard), hard)?;
    }
    let room = connections.saturating_sub(needed.saturating_sub(hard) as usize).max(1);
    if room < connections {
        tracing::info!("the limit of {hard} open files leaves room for {room} connections");
    }
    Ok(room)
}
