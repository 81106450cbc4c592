use std::time::{Duration, Instant};

use anyhow::Result;

use crate::report::Figure;

/// How long each call of one load took.
pub struct Sample {
    pub elapsed: Duration,
    latencies: Vec<Duration>,
}

impl Sample {
    pub fn new(mut latencies: Vec<Duration>, elapsed: Duration) -> Self {
        latencies.sort_unstable();
        Self { elapsed, latencies }
    }

    pub fn calls(&self) -> u64 {
        self.latencies.len() as u64
    }

    /// Units of work a second, with the calls' latency beside it.
    pub fn rate(&self, units_per_call: u64) -> Figure {
        let figure = Figure::rate(self.calls() * units_per_call, self.elapsed);
        figure.noting(format!("p50 {:.1?}, p99 {:.1?}", self.percentile(50), self.percentile(99)))
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        self.latencies.get(self.latencies.len() * percent / 100).copied().unwrap_or_default()
    }
}

pub async fn timed<T>(work: impl Future<Output = Result<T>>) -> Result<Duration> {
    let started = Instant::now();
    work.await?;
    Ok(started.elapsed())
}
