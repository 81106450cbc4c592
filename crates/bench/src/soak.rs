//! Mixed load through checkpoints and vacuums, a tenth at a time, and then an idle server.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::bench::{Bench, CLIENTS};
use crate::http::Call;
use crate::report::{self, Figure};
use crate::world::AUTHORS;
use crate::{feed, mail, ranking};

const PARTS: u32 = 10;

pub async fn run(bench: &Bench) -> Result<()> {
    let sizes = &bench.sizes;
    let next = || match bench.below(1000) {
        0..300 => ranking::events(bench, 10),
        300..450 => Some(Call::get(ranking::TODAY)),
        450..750 => Some(feed::read(bench.below(sizes.cached_feeds))),
        750..752 => Some(feed::post(&format!("author{}", bench.below(AUTHORS)))),
        752..900 => Some(mail::read(bench.below(sizes.users))),
        _ => Some(Call::post(format!("/v1/users/u{}/mail/claim-all", bench.below(sizes.users)), "")),
    };
    let part = Duration::from_secs_f64(bench.options.soak_seconds) / PARTS;
    for number in 1..=PARTS {
        let broadcast = mail::publish(&mut bench.connect().await?).await?;
        let lag = async {
            tokio::time::sleep(part / 2).await;
            bench.settle().await
        };
        let (sample, lag) = tokio::try_join!(bench.api.load(CLIENTS, Some(Instant::now() + part), next), lag)?;
        let note = format!("p99 {:.1?}, lag {lag:.1?}, {:.0} MB", sample.percentile(99), bench.megabytes().await?);
        report::alone(&format!("Mixed requests, part {number} of {PARTS}"), &[sample.rate(1).noting(note)]);
        mail::recall(&mut bench.connect().await?, &broadcast).await?;
    }
    ranking::folded(bench).await?;
    bench.settle().await?;
    let before = processor_seconds(bench).await?;
    tokio::time::sleep(part).await;
    let share = (processor_seconds(bench).await? - before) / part.as_secs_f64();
    report::alone("The idle server's use of one core", &[Figure::cost(share * 100.0, "%")]);
    Ok(())
}

/// Linux counts it in hundredths of a second, where `ps` shows whole seconds.
async fn processor_seconds(bench: &Bench) -> Result<f64> {
    let status = tokio::fs::read_to_string(format!("/proc/{}/stat", bench.server.id())).await;
    let status = status.context("measuring an idle server needs Linux")?;
    let ticks = status.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
    Ok(ticks / 100.0)
}
