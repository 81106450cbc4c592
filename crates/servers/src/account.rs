//! The user that the servers run as. Postgres refuses to run as root, so root borrows an unprivileged user.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use nix::unistd::{Uid, User};

const UNPRIVILEGED_USERS: [&str; 3] = ["fanfare", "postgres", "nobody"];

#[derive(Clone)]
pub enum Account {
    Own,
    Borrowed(User),
}

impl Account {
    /// Data stays with the user who owns it: the first of `paths` that has such an owner decides.
    pub fn for_data(paths: &[&Path]) -> Result<Self> {
        if !Uid::effective().is_root() {
            return Ok(Self::Own);
        }
        let owners = paths.iter().filter_map(|path| User::from_uid(fs::metadata(path).ok()?.uid().into()).ok()?);
        let usual = UNPRIVILEGED_USERS.iter().filter_map(|name| User::from_name(name).ok()?);
        owners.chain(usual).find(|user| !user.uid.is_root()).map(Self::Borrowed).context(
            "Postgres does not run as root, and there is no user to run it as: create a user named \"fanfare\"",
        )
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Own => "the current user",
            Self::Borrowed(user) => &user.name,
        }
    }

    /// The outermost directory on the way to `path` that a borrowed user may not enter.
    pub fn obstacle(&self, path: &Path) -> Option<PathBuf> {
        let Self::Borrowed(user) = self else { return None };
        let is_closed = |directory: &&Path| {
            fs::metadata(directory).is_ok_and(|metadata| {
                let permission = match (metadata.uid() == user.uid.as_raw(), metadata.gid() == user.gid.as_raw()) {
                    (true, _) => 0o100,
                    (_, true) => 0o010,
                    _ => 0o001,
                };
                metadata.is_dir() && metadata.mode() & permission == 0
            })
        };
        let resolved = path.ancestors().find_map(|existing| existing.canonicalize().ok())?;
        resolved.ancestors().chain(path.ancestors()).filter(is_closed).last().map(Path::to_owned)
    }

    /// A command that sees none of this process's variables, which hold secrets and may hold `PG` settings.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs([("PATH", "/usr/bin:/bin"), ("LC_ALL", "C"), ("TZ", "UTC")]).current_dir("/");
        if let Self::Borrowed(user) = self {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command
    }

    pub fn create_private_directory(&self, path: &Path) -> Result<()> {
        DirBuilder::new().mode(0o700).create(path).with_context(|| format!("cannot create {}", path.display()))?;
        self.take_over(path)
    }

    pub fn take_over(&self, path: &Path) -> Result<()> {
        let Self::Borrowed(user) = self else { return Ok(()) };
        lchown(path, Some(user.uid.as_raw()), Some(user.gid.as_raw()))
            .with_context(|| format!("cannot give {} to the user {}", path.display(), user.name))
    }
}
