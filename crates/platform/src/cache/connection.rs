//! One connection type for a single Redis and for a cluster.

use std::time::Duration;

use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionInfo, ErrorKind, InfoDict, Pipeline, RedisFuture, RedisResult, Value,
    aio::{ConnectionLike, MultiplexedConnection},
    cluster::ClusterClient,
    cluster_async::ClusterConnection,
};

use super::Link;

/// A read waits no longer than this for a frozen Redis before it turns to Postgres.
const TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) enum Connection {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
}

impl Connection {
    /// Asks the first node that answers whether it is part of a cluster.
    pub(super) async fn open(nodes: &[ConnectionInfo]) -> RedisResult<Self> {
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(Some(TIMEOUT)).set_response_timeout(Some(TIMEOUT));
        let mut first = Err((ErrorKind::InvalidClientConfig, "no Redis node is named").into());
        for node in nodes {
            first = Client::open(node.clone())?.get_multiplexed_async_connection_with_config(&config).await;
            if first.is_ok() {
                break;
            }
        }
        let mut first = first?;
        let info: InfoDict = redis::cmd("INFO").arg("cluster").query_async(&mut first).await?;
        if info.get::<u8>("cluster_enabled") != Some(1) {
            return Ok(Self::Single(first));
        }
        let cluster = ClusterClient::builder(nodes.to_vec()).connection_timeout(TIMEOUT).response_timeout(TIMEOUT);
        Ok(Self::Cluster(cluster.retries(2).build()?.get_async_connection().await?))
    }

    /// The replication ids of all primaries. It changes whenever one of them may have lost writes.
    pub(super) async fn identity(&mut self) -> RedisResult<String> {
        let mut command = redis::cmd("INFO");
        command.arg("replication");
        let primaries: Vec<InfoDict> = match self {
            Self::Single(connection) => vec![command.query_async(connection).await?],
            Self::Cluster(connection) => {
                let by_node: Vec<(String, InfoDict)> = command.query_async(connection).await?;
                by_node.into_iter().map(|(_, info)| info).collect()
            }
        };
        let ids: Option<Vec<String>> = primaries.iter().map(|info| info.get("master_replid")).collect();
        let mut ids = ids.ok_or((ErrorKind::Client, "Redis does not tell its master_replid in INFO"))?;
        ids.sort();
        Ok(ids.join(","))
    }
}

impl ConnectionLike for Link {
    fn req_packed_command<'a>(&'a mut self, command: &'a Cmd) -> RedisFuture<'a, Value> {
        match &mut self.connection {
            Connection::Single(connection) => connection.req_packed_command(command),
            Connection::Cluster(connection) => connection.req_packed_command(command),
        }
    }

    fn req_packed_commands<'a>(
        &'a mut self,
        pipeline: &'a Pipeline,
        offset: usize,
        count: usize,
    ) -> RedisFuture<'a, Vec<Value>> {
        match &mut self.connection {
            Connection::Single(connection) => connection.req_packed_commands(pipeline, offset, count),
            Connection::Cluster(connection) => connection.req_packed_commands(pipeline, offset, count),
        }
    }

    fn get_db(&self) -> i64 {
        match &self.connection {
            Connection::Single(connection) => connection.get_db(),
            Connection::Cluster(connection) => connection.get_db(),
        }
    }
}
