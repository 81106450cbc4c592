#![allow(clippy::unwrap_used)]

mod cursors;
mod differences;
mod ids;
