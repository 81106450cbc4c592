//! Calls to the outside: claims to the game's server, and requests for approval to a chat.
//!
//! Both are followers rather than jobs, so that a receiver that is down holds up neither `idle` nor other work.

pub mod address;
pub mod signature;

mod chat;
mod claims;
mod client;
mod log;

use chrono::TimeDelta;

pub(crate) use self::{
    chat::{ChatSender, notify_chat},
    claims::ClaimSender,
    log::deliveries_at,
};

/// The pause after each failed attempt: about three days in all.
const PAUSE_SECONDS: [i64; 10] = [5, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];

/// None when it is time to give up.
fn pause_after(failed_attempts: i32) -> Option<TimeDelta> {
    PAUSE_SECONDS.get(failed_attempts as usize - 1).copied().map(TimeDelta::seconds)
}
