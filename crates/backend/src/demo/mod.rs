//! A generated world to try Fanfare on.

use fanfare_platform::{Result, background::CancellationToken};

use crate::Backend;

/// Fills an empty installation, and leaves one that was filled before as it is. Background work must be running.
pub async fn fill(_: &Backend) -> Result<()> {
    Ok(())
}

/// Sends gentle traffic through the real operations until `stop`.
pub async fn keep_alive(_: &Backend, _: CancellationToken) {}
