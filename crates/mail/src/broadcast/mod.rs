//! A broadcast's life. Every step of it holds [`crate::locks::broadcasts`].
//!
//! ```text
//! draft ─> awaiting approval ─> scheduled ─> live ─> ended
//!   ^─────── an edit ───────────────┘          └───────┴─> recalled
//! ```

mod correct;
mod draft;
mod find;
mod publish;
mod recall;
mod recipients;
mod report;
mod scheduler;

use fanfare_types::{Problem, mail::Broadcast};

pub(crate) use self::{find::get, publish::release_approved, scheduler::Scheduler};

fn check_revision(broadcast: &Broadcast, seen: i32) -> Result<(), Problem> {
    if broadcast.revision != seen {
        return Err(Problem::conflict("edit_conflict", "somebody has changed this broadcast since you saw it"));
    }
    Ok(())
}

fn wrong_status(broadcast: &Broadcast, wanted: &str) -> Problem {
    Problem::conflict("wrong_status", format!("{wanted}, and this broadcast's status is {}", broadcast.status))
}
