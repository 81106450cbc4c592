//! Everything that can be asked of Fanfare, one call at a time, the slowest first.

mod console;
mod imports;
mod operations;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

pub use self::console::Console;
use crate::bench::Bench;
use crate::report::{self, Figure};
use crate::sample::Sample;

/// By row, in the order of the calls.
type Times = BTreeMap<String, Vec<Duration>>;

pub async fn run(bench: &Bench) -> Result<()> {
    print(operations::time(bench).await?);
    print(console::time(bench).await?);
    imports::run(bench).await
}

fn print(times: Times) {
    let summary = |(row, times): (String, Vec<Duration>)| (times[0], Sample::new(times, Duration::ZERO), row);
    let mut rows: Vec<_> = times.into_iter().map(summary).collect();
    rows.sort_by_key(|(_, sample, _)| std::cmp::Reverse(sample.percentile(50)));
    for (first, sample, row) in rows {
        let note = format!("the first {first:.1?}, p95 {:.1?}", sample.percentile(95));
        report::alone(&format!("`{row}`"), &[Figure::time(sample.percentile(50)).noting(note)]);
    }
}
