//! A keyspace for one test, and what its tables hold.

use std::{process, time::Duration};

use fanfare_feed::graph::CqlSettings;
use fanfare_testing::{TestCassandra, TestStores};

use crate::world::World;

pub struct Keyspace {
    pub settings: CqlSettings,
    cassandra: TestCassandra,
}

impl Keyspace {
    /// Intents are due at once, so after `settle` a read shows what the tables hold.
    pub async fn new() -> Self {
        if !TestCassandra::is_installed() {
            // Every test of this binary needs it.
            process::exit(0);
        }
        let cassandra = TestCassandra::shared().await;
        let usual = CqlSettings::new(vec![cassandra.address()], cassandra.keyspace().to_owned());
        Self {
            settings: CqlSettings { timeout: Duration::from_secs(60), sync_period: Duration::ZERO, ..usual },
            cassandra,
        }
    }

    /// With no workers yet.
    pub async fn world(&self) -> World {
        World::on(TestStores::start().await, Some(self.settings.clone())).await
    }

    pub async fn run(&self, statement: &str) {
        self.cassandra.session().await.query_unpaged(statement, ()).await.unwrap();
    }

    pub async fn refuses(&self, statement: &str) -> bool {
        self.cassandra.session().await.query_unpaged(statement, ()).await.is_err()
    }

    /// Each follower, followee and bucket in `followings`, in order. `followers` must hold the same.
    pub async fn follows(&self) -> Vec<(i64, i64, i64)> {
        let followings = self.rows("followings").await;
        assert!(followings == self.rows("followers").await, "the tables differ");
        followings
    }

    pub async fn rows(&self, table: &str) -> Vec<(i64, i64, i64)> {
        let select = format!("select follower, followee, bucket from {table}");
        let answer = self.cassandra.session().await.query_unpaged(select, ()).await.unwrap();
        let mut rows: Vec<_> = answer.into_rows_result().unwrap().rows().unwrap().map(Result::unwrap).collect();
        rows.sort_unstable();
        rows
    }
}
