//! The ranking engine on a real Postgres, with a clock that the tests set.
#![allow(clippy::unwrap_used)]

mod boards;
mod events;
mod model;
mod plain;
mod repairs;
mod rules;
mod support;
mod weights;
