//! `fanfare import`: streams a file to a server.
//!
//! One thread reads the file into batches, a few batches are on their way at a time, and their outcomes are
//! reported in the file's order.

mod arguments;
mod destination;
mod report;
mod requests;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use fanfare_import::{Entry, Kind, Outcome, Reader, RefusedRow, batches, deliver, read_entries};
use futures::StreamExt;

pub use self::arguments::Arguments;
use self::destination::Api;
use self::report::Report;
use crate::client::Client;

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let (file, options) = (&arguments.file, arguments.options());
    let (input, bytes) = open(file).with_context(|| format!("cannot open {}", file.display()))?;
    let mut report = Report::new(arguments.kind, bytes);
    let reader =
        read_entries(arguments.kind, report.follow(input), &options).with_context(|| file.display().to_string())?;
    report.describe(reader.outline());
    let ending =
        if arguments.dry_run { print(reader, &mut report) } else { send(reader, arguments, &mut report).await };
    report.finish(ending)
}

fn open(path: &Path) -> io::Result<(Box<dyn Read + Send>, Option<u64>)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}

async fn send(reader: Reader<Entry>, arguments: Arguments, report: &mut Report) -> Result<()> {
    let name = arguments.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (api, kind) = (Api::new(Client::find(arguments.server)?, name), arguments.kind);
    // Where a later row replaces an earlier one, batches must arrive in order.
    let in_flight = if matches!(kind, Kind::Users | Kind::Products) { 1 } else { 3 };
    let mut outcomes = batches(reader, arguments.batch_size)
        .map(async |batch| deliver(&api, kind, batch.map_err(|fault| anyhow!(fault))?).await)
        .buffered(in_flight);
    while let Some(outcome) = outcomes.next().await {
        report.add(outcome?);
    }
    Ok(())
}

fn print(reader: Reader<Entry>, report: &mut Report) -> Result<()> {
    report.begin_dry_run();
    let mut output = BufWriter::new(io::stdout());
    for row in reader {
        let row = row?;
        let mut outcome = Outcome::default();
        match row.value {
            Ok(entry) => {
                writeln!(output, "{}", entry.json)?;
                outcome.taken = 1;
            }
            Err(fault) => outcome.refused.push(RefusedRow { number: row.number, written: row.written, fault }),
        }
        report.add(outcome);
    }
    Ok(output.flush()?)
}
