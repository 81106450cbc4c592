//! Real stores and real servers for tests.

mod api_client;
mod java;
mod server;
mod stores;

pub use crate::api_client::{Answer, ApiClient};
pub use crate::java::{JavaServer, lasting_ports};
pub use crate::server::{TestServer, eventually, fanfare_command};
pub use crate::stores::{TestStores, scratch_directory};
mod platform;

pub use platform::{TestWorkers, settle};
