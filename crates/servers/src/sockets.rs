//! The directory of the servers' sockets. Only their user may enter it, which is why they need no password.
//!
//! It is `sockets` in the data directory. Where that path cannot name a socket, `sockets` is a link to a fresh
//! directory in `/tmp`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::account::Account;
use crate::data_directory::remove_if_present;

/// macOS allows a socket's path 103 bytes, and Linux 107.
const LONGEST_PATH: usize = 103 - "/.s.PGSQL.5432".len();
const TEMPORARY_PREFIX: &str = "fanfare-sockets-";

pub struct SocketDirectory {
    entry: PathBuf,
}

impl SocketDirectory {
    pub fn create(directory: &Path, account: &Account) -> Result<Self> {
        let sockets = Self { entry: directory.join("sockets") };
        sockets.remove()?;
        // Postgres reads the path as a list, and URLs hold it as text with `..` resolved.
        let is_usable = |path: &str| path.len() <= LONGEST_PATH && !path.contains([',', '"']) && !path.contains("..");
        if sockets.entry.to_str().is_some_and(is_usable) {
            account.create_private_directory(&sockets.entry)?;
        } else {
            let temporary = tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in("/tmp")
                .context("the data directory's path is too long for a socket, and /tmp cannot be used instead")?;
            account.take_over(temporary.path())?;
            symlink(temporary.keep(), &sockets.entry)?;
        }
        Ok(sockets)
    }

    pub fn path(&self) -> PathBuf {
        fs::read_link(&self.entry).unwrap_or_else(|_| self.entry.clone())
    }

    fn remove(&self) -> Result<()> {
        let path = self.path();
        if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(TEMPORARY_PREFIX)) {
            // After a reboot the name may be someone else's. It is never used again, so it may as well stay.
            fs::remove_dir_all(path).ok();
        }
        remove_if_present(&self.entry)
    }
}

impl Drop for SocketDirectory {
    fn drop(&mut self) {
        if let Err(error) = self.remove() {
            tracing::warn!("{error:#}");
        }
    }
}
