//! The graph in Scylla or Cassandra: `followings` for readers, and `followers` for fan-outs.
//!
//! No transaction spans these tables and Postgres. So a change commits only an [`Intent`] in Postgres, along with the
//! counts. It is then written to both tables with its version as the timestamp: before the answer, and again by
//! [`Repeat`], which deletes it. The latest version wins in whatever order the writes arrive.
//!
//! A read takes the intents first and the tables second, and lays the former over the latter. An intent that it does
//! not find was written before, so no read sees a change half made.

mod change;
mod connection;
mod intents;
mod keyspace;
mod purge;
mod read;
mod requests;
mod tables;

pub use self::connection::{CqlSettings, Replication};
pub(super) use self::{
    change::take_buckets,
    intents::{Intent, Repeat},
    keyspace::Keyspace,
    tables::Tables,
};

/// How many follows a partition of `followers` ever takes, which also bounds its tombstones. Buckets fill in order
/// of arrival, so a user has no more of them than their follows need.
pub const BUCKET_SIZE: i64 = 10_000;
