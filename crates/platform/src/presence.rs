//! Whether Postgres is there.
//!
//! A pool cannot tell: it keeps trying a server that refuses, and a query waits for ever on one that is frozen. So one
//! connection outside the pools asks all the time, and work that needs Postgres is given up by its verdict.

use std::time::Duration;

use anyhow::anyhow;
use sqlx::{ConnectOptions, PgConnection, postgres::PgConnectOptions};
use tokio::{sync::watch, time::timeout};
use tokio_util::sync::CancellationToken;

const INTERVAL: Duration = Duration::from_millis(200);
/// A busy Postgres answers a question that needs no lock and no disk far sooner.
const PATIENCE: Duration = Duration::from_secs(3);
const TOO_MANY_CONNECTIONS: &str = "53300";

#[derive(Clone)]
pub(crate) struct Presence {
    is_away: watch::Receiver<bool>,
}

impl Presence {
    pub(crate) async fn watch(options: &PgConnectOptions, stop: &CancellationToken) -> sqlx::Result<Self> {
        let connection = options.connect().await?;
        let (verdict, is_away) = watch::channel(false);
        tokio::spawn(stop.clone().run_until_cancelled_owned(keep_asking(options.clone(), Some(connection), verdict)));
        Ok(Self { is_away })
    }

    pub(crate) fn is_away(&self) -> bool {
        *self.is_away.borrow()
    }

    pub(crate) async fn unless_away<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        if self.is_away() {
            return None;
        }
        let mut is_away = self.is_away.clone();
        let outage = async { is_away.wait_for(|is_away| *is_away).await.is_ok() };
        tokio::select! {
            biased;
            outcome = work => Some(outcome),
            true = outage => None,
        }
    }
}

async fn keep_asking(options: PgConnectOptions, mut connection: Option<PgConnection>, verdict: watch::Sender<bool>) {
    loop {
        tokio::time::sleep(INTERVAL).await;
        let answer = timeout(PATIENCE, ask(&options, &mut connection)).await;
        let answer = answer.unwrap_or_else(|_| Err(anyhow!("it has not answered for {PATIENCE:?}")));
        if answer.is_err() != *verdict.borrow() {
            verdict.send_replace(answer.is_err());
            match answer {
                Ok(()) => tracing::info!("Postgres is back"),
                Err(error) => tracing::warn!(%error, "Postgres is away: requests get 503 until it is back"),
            }
        }
    }
}

/// The loss of one connection proves nothing, so a new one is tried at once.
async fn ask(options: &PgConnectOptions, kept: &mut Option<PgConnection>) -> anyhow::Result<()> {
    if let Some(connection) = kept.take()
        && let Ok(connection) = query(connection).await
    {
        *kept = Some(connection);
        return Ok(());
    }
    match options.connect().await {
        Err(sqlx::Error::Database(error)) if error.code().is_some_and(|code| code == TOO_MANY_CONNECTIONS) => {}
        connection => *kept = Some(query(connection?).await?),
    }
    Ok(())
}

/// Not a ping, which a pooler in between may answer by itself.
async fn query(mut connection: PgConnection) -> sqlx::Result<PgConnection> {
    sqlx::query("select 1").execute(&mut connection).await?;
    Ok(connection)
}
