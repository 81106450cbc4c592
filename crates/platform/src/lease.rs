//! A connection that a busy loop keeps from one turn to the next.
//!
//! The pool pings each connection that comes back to it, which for a short query doubles the round trips.

use std::{pin::pin, time::Duration};

use sqlx::{PgConnection, PgPool, Postgres, pool::PoolConnection};
use tokio::time::{Instant, timeout_at};

use crate::Result;

/// Then it goes back, however busy the loop is, so that a small pool serves everyone.
const TERM: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Lease(Option<(PoolConnection<Postgres>, Instant)>);

impl Lease {
    pub(crate) async fn connection(&mut self, pool: &PgPool) -> Result<&mut PgConnection> {
        let held = match self.0.take() {
            Some(held) => held,
            None => (pool.acquire().await?, Instant::now() + TERM),
        };
        Ok(&mut self.0.insert(held).0)
    }

    /// Gives the connection up after a failure, as it may be broken.
    pub(crate) fn end_if_failed<T>(&mut self, outcome: Result<T>) -> Result<T> {
        outcome.inspect_err(|_| self.0 = None)
    }

    /// Waits for the next turn, and gives the connection back when its term ends.
    pub(crate) async fn until<T>(&mut self, next: impl Future<Output = T>) -> T {
        let mut next = pin!(next);
        if let Some(&(_, end)) = self.0.as_ref().filter(|(_, end)| Instant::now() < *end)
            && let Ok(next) = timeout_at(end, &mut next).await
        {
            return next;
        }
        self.0 = None;
        next.await
    }
}
