//! The rules that need no I/O.

pub mod calendar;
pub mod entry;
pub mod pins;
pub mod score;
pub mod span;
pub mod timeline;
