//! Real stores and real servers for tests.

mod api_client;
mod cassandra;
mod java;
mod kafka;
mod kafka_broker;
mod server;
mod stores;

pub use crate::api_client::{Answer, ApiClient};
pub use crate::cassandra::TestCassandra;
pub use crate::java::{JavaServer, lasting_ports};
pub use crate::kafka::TestKafka;
pub use crate::kafka_broker::KafkaBroker;
pub use crate::server::{TestServer, eventually, fanfare_command};
pub use crate::stores::{TestStores, scratch_directory};
mod platform;

pub use platform::{TestWorkers, settle};
