//! The mail engine on a real Postgres, with a clock that the tests set.
#![allow(clippy::unwrap_used)]

mod approvals;
mod audiences;
mod game;
mod lifecycle;
mod mailboxes;
mod model;
mod moving_in;
mod races;
mod rules;
mod support;
mod webhooks;
