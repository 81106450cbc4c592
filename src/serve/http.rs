//! Listening, and ceasing to.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

const DRAIN_TIME: Duration = Duration::from_secs(10);

pub async fn bind(address: SocketAddr) -> Result<TcpListener> {
    match TcpListener::bind(address).await {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("{address} is already in use: stop the program that listens there, or choose another with --listen")
        }
        bound => bound.with_context(|| format!("cannot listen on {address}")),
    }
}

/// Where programs on this machine reach the listener.
pub fn local_url(listener: &TcpListener) -> Result<String> {
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    Ok(format!("http://{address}"))
}

/// Serves until `stop`, then gives the requests in progress a bounded time to finish.
pub async fn serve(listener: TcpListener, router: Router, stop: &CancellationToken) -> Result<()> {
    // Nagle's algorithm would hold back the last part of a small answer.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let serving = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(stop.clone().cancelled_owned());
    let out_of_time = async {
        stop.cancelled().await;
        tokio::time::sleep(DRAIN_TIME).await;
    };
    tokio::select! {
        served = serving => served?,
        () = out_of_time => tracing::warn!("requests that took over {DRAIN_TIME:?} to finish are cut off"),
    }
    Ok(())
}
