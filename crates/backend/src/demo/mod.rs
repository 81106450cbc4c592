//! A generated world to try Fanfare on. All of it but the charts' past goes through the real operations.

mod activity;
mod feed;
mod mail;
mod people;
mod pictures;
mod ranking;

use std::time::Duration;

use fanfare_platform::{Result, background::CancellationToken, counter};
use tokio::time::MissedTickBehavior;

use crate::Backend;

/// Set once the world is complete.
const FILLED: &str = "demo_filled";

/// Fills an installation, unless an earlier start has. Background work must be running.
///
/// A start that is cut short leaves it to the next, so each part must be harmless to repeat.
pub async fn fill(backend: &Backend) -> Result<()> {
    let mut db = backend.platform.db().acquire().await?;
    if counter::advance(&mut db, FILLED, 0).await? == 0 {
        people::fill(backend).await?;
        ranking::fill(backend).await?;
        feed::fill(backend).await?;
        mail::fill(backend).await?;
        activity::forget_filling(backend).await?;
        counter::advance(&mut db, FILLED, 1).await?;
    }
    activity::fill(backend).await
}

/// Sends gentle traffic until `stop`.
pub async fn keep_alive(backend: &Backend, stop: CancellationToken) {
    let mut seconds = tokio::time::interval(Duration::from_secs(1));
    seconds.set_missed_tick_behavior(MissedTickBehavior::Skip);
    while stop.run_until_cancelled(seconds.tick()).await.is_some() {
        let outcomes = [
            // One line for each part of the world.
            people::tick(backend).await,
            ranking::tick(backend).await,
            feed::tick(backend).await,
            mail::tick(backend).await,
        ];
        // Staff may have deleted a user or recalled a mail that the traffic counts on.
        for error in outcomes.into_iter().filter_map(Result::err).filter(|error| error.code().is_none()) {
            tracing::warn!(%error, "demo traffic failed");
        }
    }
}
