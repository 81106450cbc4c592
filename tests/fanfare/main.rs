//! The binary, tested from outside.
#![allow(clippy::unwrap_used)]

mod access;
mod accounts;
mod api;
mod architecture;
mod feed;
mod graph;
mod import;
mod kafka;
mod mail;
mod ranking;
mod server;

const BINARY: &str = env!("CARGO_BIN_EXE_fanfare");
