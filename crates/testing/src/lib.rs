//! Real stores and real servers for tests.

mod stores;

pub use crate::stores::{TestStores, scratch_directory};
mod platform;

pub use platform::{TestWorkers, settle};
