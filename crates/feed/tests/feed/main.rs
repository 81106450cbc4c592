#![allow(clippy::unwrap_used)]

mod caching;
mod follows;
mod history;
mod posts;
mod reading;
mod rules;
mod support;
mod vips;
mod world;
