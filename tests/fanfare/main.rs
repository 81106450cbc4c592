//! The binary, tested from outside.
#![allow(clippy::unwrap_used)]

mod api;
mod architecture;
mod server;

const BINARY: &str = env!("CARGO_BIN_EXE_fanfare");
