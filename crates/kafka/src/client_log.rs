//! The clients' errors, in moderation: while brokers are away, each client reports every attempt to connect, twice.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rdkafka::{
    ClientContext, client::DefaultClientContext, config::RDKafkaLogLevel, consumer::ConsumerContext, error::KafkaError,
};

const QUIET_TIME: Duration = Duration::from_secs(10);

pub struct ClientLog;

impl ClientContext for ClientLog {
    fn log(&self, level: RDKafkaLogLevel, facility: &str, message: &str) {
        // A failed connection that matters comes as an error too.
        if facility != "FAIL" {
            DefaultClientContext.log(level, facility, message);
        }
    }

    fn error(&self, error: KafkaError, reason: &str) {
        static LAST_LOGGED: Mutex<BTreeMap<String, Instant>> = Mutex::new(BTreeMap::new());
        let (kind, mut last_logged) = (error.to_string(), LAST_LOGGED.lock());
        if last_logged.get(&kind).is_none_or(|at| at.elapsed() > QUIET_TIME) {
            last_logged.insert(kind, Instant::now());
            tracing::warn!("Kafka: {reason}");
        }
    }
}

impl ConsumerContext for ClientLog {}
