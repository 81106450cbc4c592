//! Real stores and real servers for tests.

mod stores;

pub use crate::stores::{TestStores, scratch_directory};
