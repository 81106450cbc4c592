//! Finds installed versions of Postgres, and of Redis or else Valkey.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::account::Account;

const OLDEST_POSTGRES: u32 = 15;
const OLDEST_REDIS: u32 = 7;

/// Where `scripts/install.sh` puts programs from conda-forge: for root, and beneath an ordinary user's home.
const INSTALLED_FOR_ROOT: &str = "/opt/fanfare/programs/bin";
const INSTALLED_IN_HOME: &str = ".local/share/fanfare/programs/bin";
const USUAL_DIRECTORIES: [&str; 3] = ["/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];
/// Debian and Homebrew keep each version of Postgres off the PATH, in `PARENT/PREFIX*/bin`.
const VERSIONED_DIRECTORIES: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
];

pub struct Search<'a> {
    pub only: Option<&'a Path>,
    pub account: &'a Account,
}

pub struct PostgresPrograms {
    pub postgres: PathBuf,
    pub initdb: PathBuf,
}

impl Search<'_> {
    /// The version that wrote the data in `cluster`, or with no data the first that is recent enough.
    pub fn postgres(&self, cluster: &Path) -> Result<PostgresPrograms> {
        let postgres = match data_version(cluster)? {
            None => self.recent("postgres", OLDEST_POSTGRES, "FANFARE_DATABASE_URL")?,
            Some(wanted) => match self.installed("postgres").find(|(_, version)| version.to_string() == wanted) {
                Some((path, _)) => path,
                None => bail!(
                    "the data in {} was written by Postgres {wanted}, which is not installed ({}): \
                     install Postgres {wanted}, or convert the data with pg_upgrade",
                    cluster.display(),
                    self.findings("postgres")
                ),
            },
        };
        // The two must be of one version, and often only a link to `postgres` is on the PATH.
        let postgres = postgres.canonicalize()?;
        let initdb = postgres.with_file_name("initdb");
        if !initdb.exists() {
            bail!("the program initdb is missing beside {}: install the whole of Postgres", postgres.display());
        }
        Ok(PostgresPrograms { postgres, initdb })
    }

    pub fn redis(&self) -> Result<PathBuf> {
        let recent = |name| self.recent(name, OLDEST_REDIS, "FANFARE_REDIS_URL");
        recent("redis-server").or_else(|no_redis| recent("valkey-server").map_err(|_| no_redis))
    }

    fn recent(&self, name: &str, oldest: u32, alternative: &str) -> Result<PathBuf> {
        self.installed(name).find(|(_, version)| *version >= oldest).map(|(path, _)| path).with_context(|| {
            format!(
                "the program {name}, version {oldest} or later, is not installed ({}): install it, as scripts/run \
                 does, name its directory in FANFARE_PROGRAMS_DIR, or set {alternative} to use a server of your own",
                self.findings(name)
            )
        })
    }

    /// The programs of this name that the servers' user can run, with their major versions.
    fn installed(&self, name: &str) -> impl Iterator<Item = (PathBuf, u32)> {
        self.candidates(name).into_iter().filter_map(|path| self.major_version(&path).map(|version| (path, version)))
    }

    fn findings(&self, name: &str) -> String {
        let describe = |path: &PathBuf| match self.major_version(path) {
            Some(version) => format!("{} is version {version}", path.display()),
            None => format!("{} cannot be run by {}", path.display(), self.account.name()),
        };
        let findings: Vec<String> = self.candidates(name).iter().map(describe).collect();
        match self.only {
            _ if !findings.is_empty() => findings.join(", "),
            Some(directory) => format!("there is none in {}", directory.display()),
            None => "there is none on the PATH or in the usual places".to_owned(),
        }
    }

    fn candidates(&self, name: &str) -> Vec<PathBuf> {
        let directories = self.only.map_or_else(usual_directories, |only| vec![only.to_owned()]);
        let mut found = Vec::new();
        for path in directories.iter().filter_map(|directory| std::path::absolute(directory.join(name)).ok()) {
            if path.is_file() && !found.contains(&path) {
                found.push(path);
            }
        }
        found
    }

    /// Reads `postgres (PostgreSQL) 15.18` and `Redis server v=7.0.15`.
    fn major_version(&self, program: &Path) -> Option<u32> {
        let output = self.account.command(program).arg("--version").output().ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        text.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
    }
}

fn data_version(cluster: &Path) -> Result<Option<String>> {
    match fs::read_to_string(cluster.join("PG_VERSION")) {
        Ok(version) => Ok(Some(version.trim().to_owned())),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error).context(format!("cannot read the data in {}", cluster.display())),
    }
}

fn usual_directories() -> Vec<PathBuf> {
    let mut versioned: Vec<PathBuf> = VERSIONED_DIRECTORIES
        .into_iter()
        .flat_map(|(parent, prefix)| {
            let entries = fs::read_dir(parent).into_iter().flatten().flatten();
            entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
        })
        .map(|entry| entry.path().join("bin"))
        .collect();
    versioned.sort_by(|left, right| right.cmp(left));

    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(env::home_dir().map(|home| home.join(INSTALLED_IN_HOME)))
        .chain([PathBuf::from(INSTALLED_FOR_ROOT)])
        .chain(versioned)
        .chain(USUAL_DIRECTORIES.map(PathBuf::from))
        .collect()
}
