//! Measures Fanfare through its HTTP API, beside plain SQL and Redis on the same servers, in one run.

mod bench;
mod feed;
mod http;
mod mail;
mod platform;
mod ranking;
mod report;
mod sample;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::bench::Bench;

#[derive(Clone, Parser)]
pub struct Options {
    /// Only the areas with these names
    areas: Vec<String>,
    /// The binary to measure
    #[arg(long, default_value = "target/release/fanfare")]
    binary: PathBuf,
    /// The size of the data, where 1 is the usual size
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// How long each load runs
    #[arg(long, default_value_t = 3.0)]
    seconds: f64,
    /// How often each row and its reference are measured, in turn
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Only the rows whose name holds this
    #[arg(long, default_value = "")]
    only: String,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One thread, so that the load takes as little as it can from the servers on the same machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    report::heading();
    Bench::area(&options, "platform", platform::run).await?;
    Bench::area(&options, "ranking", ranking::run).await?;
    Bench::area(&options, "feed", feed::run).await?;
    Bench::area(&options, "mail", mail::run).await?;
    Ok(())
}
