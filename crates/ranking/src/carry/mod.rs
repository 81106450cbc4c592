//! Carry: what yesterday's leaders start today with.
//!
//! Whatever can change a day's final scores marks that day [`stale`]. Once the day has closed, a follower will
//! [`settle`] it: it stores the day's leaders, and goes on to the next day only if that day's carry changed.
//! Carry is earned by score alone, so pins, exclusions and stock never unsettle a day.

pub mod leaders;
pub mod recompute;
pub mod settle;
pub mod stale;
