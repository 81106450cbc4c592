//! Real stores and real servers for tests.

mod api_client;
mod authority;
mod cassandra;
mod java;
mod kafka;
mod kafka_broker;
mod platform;
mod postgres;
mod private_server;
mod redis_nodes;
mod server;
mod stores;

pub use crate::api_client::{Answer, ApiClient};
pub use crate::authority::TestAuthority;
pub use crate::cassandra::TestCassandra;
pub use crate::java::{JavaServer, lasting_ports};
pub use crate::kafka::TestKafka;
pub use crate::kafka_broker::KafkaBroker;
pub use crate::platform::{TestWorkers, settle};
pub use crate::postgres::TestPostgres;
pub use crate::private_server::Frozen;
pub use crate::redis_nodes::{RedisNode, TestRedis};
pub use crate::server::{TestServer, eventually, fanfare_command};
pub use crate::stores::{TestStores, scratch_directory};
