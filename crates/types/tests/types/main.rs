#![allow(clippy::unwrap_used)]

mod cursors;
mod ids;
