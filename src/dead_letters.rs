//! `fanfare dead-letters`: what Kafka delivered and Fanfare refused. It talks to the brokers, not to a server.

use std::io::{self, Write};

use anyhow::{Context, Result};
use fanfare_kafka::{Cleared, DeadLetters};
use serde_json::json;

#[derive(clap::Args)]
#[command(after_help = "It takes the FANFARE_KAFKA_ variables of `fanfare serve`.")]
pub struct Arguments {
    action: Action,
    /// Only the letters with this cause, such as unknown_type
    #[arg(long)]
    code: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Print each as a line of JSON
    List,
    /// Send them back to the topics that they came from
    Replay,
    /// Delete them
    Discard,
}

pub async fn run(Arguments { action, code }: Arguments) -> Result<()> {
    let settings = crate::serve::kafka::settings(false)?.context("FANFARE_KAFKA_BROKERS is not set")?;
    let (letters, code) = (DeadLetters::open(settings).await?, code.as_deref());
    let (done, Cleared { taken, kept }) = match action {
        Action::List => return list(letters, code).await,
        Action::Replay => ("Replayed", letters.replay(code).await?),
        Action::Discard => ("Discarded", letters.discard(code).await?),
    };
    println!("{done} {taken}, kept {kept}.");
    Ok(())
}

async fn list(mut letters: DeadLetters, code: Option<&str>) -> Result<()> {
    while let Some(letter) = letters.read().await? {
        let mut line = json!(letter);
        line["key"] = json!(letter.key.as_deref().map(String::from_utf8_lossy));
        line["value"] = json!(letter.value.as_deref().map(String::from_utf8_lossy));
        if code.is_none_or(|code| code == letter.code) {
            match writeln!(io::stdout(), "{line}") {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
    }
    Ok(())
}
