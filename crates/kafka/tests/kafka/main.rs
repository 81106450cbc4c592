//! The intake, in this process, on a real broker.
#![allow(clippy::unwrap_used)]

mod changes;
mod connections;
mod dead_letters;
mod faults;
mod plain;
mod support;
