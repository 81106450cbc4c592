//! The request to stop: SIGTERM, or Ctrl-C.

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// The first signal cancels the token. A second ends the process, which is as safe as any crash.
pub fn stop_request() -> Result<CancellationToken> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let stop = CancellationToken::new();
    let request = stop.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
            if request.is_cancelled() {
                std::process::exit(1);
            }
            tracing::info!("stopping");
            request.cancel();
        }
    });
    Ok(stop)
}
