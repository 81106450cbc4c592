//! A rate limit in one number: the time until which the allowance is spent.
//!
//! Unlike a library's limiter, it can also be told what other processes have spent.

use std::{
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use fanfare_types::Problem;

const SECOND: u64 = 1_000_000_000;

/// A second's worth of requests may come at once.
#[derive(Default)]
pub(crate) struct Bucket {
    spent_until: AtomicU64,
}

impl Bucket {
    /// `whose` names the limit in the refusal.
    pub(crate) fn take(&self, per_second: i32, whose: &str) -> Result<(), Problem> {
        let (now, cost) = (nanoseconds(), SECOND / per_second as u64);
        let spend = |until: u64| Some(until.max(now) + cost).filter(|next| *next <= now + SECOND);
        self.spent_until.try_update(Relaxed, Relaxed, spend).map(drop).map_err(|until| {
            let wait = (until + cost - now - SECOND).div_ceil(SECOND);
            Problem::too_fast(wait, format!("{whose} may make {per_second} requests a second"))
        })
    }

    pub(super) fn spend_at_least(&self, ahead: Duration) {
        self.spent_until.fetch_max(nanoseconds() + ahead.as_nanos() as u64, Relaxed);
    }
}

fn nanoseconds() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}
