//! The processes under test, and their stores.

use std::env;
use std::rc::Rc;

use fanfare_testing::{TestCassandra, TestKafka, TestServer, TestStores, lasting_ports};
use futures::future::join_all;

const ROLES: [&str; 4] = ["web", "web", "worker", "worker"];

pub struct Fleet {
    /// In the order of [`ROLES`]. Each comes back at the same address.
    pub processes: [TestServer; 4],
    pub stores: TestStores,
    /// Without Java there is neither, and the test is reported as not run.
    pub cassandra: Option<TestCassandra>,
    pub kafka: Option<Rc<TestKafka>>,
}

impl Fleet {
    pub async fn start(with_cassandra: bool, with_redis_cluster: bool) -> Self {
        let stores = async {
            if with_redis_cluster { TestStores::start_with_redis_cluster().await } else { TestStores::start().await }
        };
        let cassandra = async {
            if with_cassandra && TestCassandra::is_installed() { Some(TestCassandra::start().await) } else { None }
        };
        let (stores, cassandra, kafka) = tokio::join!(stores, cassandra, TestKafka::start());
        let binary = env::var("FANFARE_BIN").unwrap_or(env!("CARGO_BIN_EXE_fanfare").to_owned());
        let mut processes = ROLES.map(|role| {
            TestServer::prepare(&binary)
                .on(&stores)
                .role(role)
                .variable("FANFARE_LISTEN", format!("127.0.0.1:{}", lasting_ports::<1>()[0]))
                .variables(cassandra.iter().flat_map(TestCassandra::variables))
                // So that reads soon rest on the tables alone, and not on the intents that Postgres keeps meanwhile.
                .variables(cassandra.as_ref().map(|_| ("FANFARE_SCYLLA_SYNC_SECONDS", "1")))
                .variables(kafka.iter().flat_map(TestKafka::variables))
        });
        processes.iter_mut().for_each(TestServer::spawn);
        join_all(processes.iter_mut().map(TestServer::await_ready)).await;
        Self { processes, stores, cassandra, kafka: kafka.map(Rc::new) }
    }

    pub fn peak_megabytes(&self) -> Vec<u64> {
        self.processes.iter().filter_map(TestServer::peak_megabytes).collect()
    }
}
