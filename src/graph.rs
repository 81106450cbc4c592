//! `fanfare graph`: moves the follow graph from Postgres to Scylla or Cassandra.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fanfare_backend::graph::{CqlSettings, Move, Progress};
use fanfare_servers::{Options, PrivateServers, default_data_directory, machine_memory_megabytes};
use tokio::task::block_in_place;

use crate::serve::scylla;
use crate::variables::{self, read};

const TIME_BETWEEN_REPORTS: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = "It takes FANFARE_DATABASE_URL and the FANFARE_SCYLLA_ variables as the server does.")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// Where the private Postgres keeps its files, if there is no FANFARE_DATABASE_URL [default: fanfare-data]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Copy the graph to the keyspace, verify it and switch over. Follows cannot change meanwhile. Run it again to resume
    Migrate,
    /// End an unfinished move, and leave the graph in Postgres
    Abort,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let target = match arguments.action {
        Action::Migrate => Some(scylla::settings()?.context("set FANFARE_SCYLLA_NODES to where the graph is to go")?),
        Action::Abort => None,
    };
    let (url, _private) = block_in_place(|| database(arguments.data_dir))?;
    let mover = Move::connect(&url).await?;
    match target {
        Some(settings) => migrate(mover, &settings).await?,
        None if mover.abort().await? => println!("The graph stays in Postgres. Drop the keyspace before another move."),
        None => println!("No move is under way."),
    }
    Ok(())
}

async fn migrate(mover: Move, settings: &CqlSettings) -> Result<()> {
    let mut reported_at = None::<Instant>;
    let report = |progress| match progress {
        Progress::Copied { follows, of } => {
            if follows == of || reported_at.is_none_or(|at| at.elapsed() >= TIME_BETWEEN_REPORTS) {
                println!("Copied {follows} of {of} follows.");
                reported_at = Some(Instant::now());
            }
        }
        Progress::Verifying => println!("Verifying..."),
    };
    let keyspace = &settings.keyspace;
    match mover.run(settings, report).await? {
        Some(follows) => println!(
            "Verified {follows} follows. The graph is now in the keyspace {keyspace}.\n\
             Restart every server with these FANFARE_SCYLLA_ variables. \
             The table follows_before_move is no longer used, and can be dropped."
        ),
        None => println!("The graph is already in the keyspace {keyspace}."),
    }
    Ok(())
}

/// A private Postgres runs for as long as the second value lives, so its server must be stopped.
fn database(data_dir: Option<PathBuf>) -> Result<(String, Option<PrivateServers>)> {
    if let Some(url) = read("FANFARE_DATABASE_URL", variables::text)? {
        return Ok((url, None));
    }
    let data_directory = variables::chosen_data_directory(data_dir)?.unwrap_or_else(default_data_directory);
    ensure!(
        data_directory.join("postgres").exists(),
        "{} holds no database: set FANFARE_DATABASE_URL, or --data-dir",
        data_directory.display()
    );
    let servers = PrivateServers::start(Options {
        data_directory,
        subdirectory: None,
        postgres: true,
        redis: false,
        postgres_arguments: Vec::new(),
        redis_arguments: Vec::new(),
        programs_directory: read("FANFARE_PROGRAMS_DIR", variables::path)?,
        memory_megabytes: machine_memory_megabytes()?,
    })?;
    let url = servers.postgres.as_ref().context("Postgres did not start")?.url().to_owned();
    Ok((url, Some(servers)))
}
