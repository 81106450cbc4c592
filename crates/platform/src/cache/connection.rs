//! One connection type for a single Redis and for a cluster. Neither reconnects: a lost one is opened anew.

use std::{collections::HashMap, time::Duration};

use redis::{
    AsyncConnectionConfig, Client, Cmd, ErrorKind, FromRedisValue, InfoDict, Pipeline, RedisFuture, RedisResult,
    TlsCertificates, Value,
    aio::{ConnectionLike, MultiplexedConnection},
    cluster::ClusterClient,
    cluster_async::ClusterConnection,
};

use super::{
    Link,
    node::{Node, adopt_primaries},
};

/// A read waits no longer than this for a frozen Redis before it turns to Postgres.
const TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_PAUSE_MILLISECONDS: u64 = 20;

/// Where Redis is, and how to trust it.
pub(super) struct Address {
    nodes: Vec<Client>,
    certificates: Option<TlsCertificates>,
}

#[derive(Clone)]
pub(super) enum Connection {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection<Node>),
}

impl Address {
    pub(super) fn new(urls: &str, certificates: Option<TlsCertificates>) -> RedisResult<Self> {
        let client = |url: &str| match &certificates {
            Some(certificates) => Client::build_with_tls(url.trim(), certificates.clone()),
            None => Client::open(url.trim()),
        };
        Ok(Self { nodes: urls.split(',').map(client).collect::<RedisResult<_>>()?, certificates })
    }

    /// Asks the first node that answers whether it is part of a cluster.
    pub(super) async fn connect(&self) -> RedisResult<Connection> {
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(Some(TIMEOUT)).set_response_timeout(Some(TIMEOUT));
        let mut first = Err((ErrorKind::InvalidClientConfig, "no Redis node is named").into());
        for node in &self.nodes {
            first = node.get_multiplexed_async_connection_with_config(&config).await;
            if first.is_ok() {
                break;
            }
        }
        let mut first = first?;
        // Unlike INFO, no access rule can forbid HELLO.
        let hello: HashMap<String, Value> = redis::cmd("HELLO").query_async(&mut first).await?;
        if hello.get("mode").and_then(|mode| String::from_redis_value_ref(mode).ok()).as_deref() != Some("cluster") {
            return Ok(Connection::Single(first));
        }
        let mut builder = ClusterClient::builder(self.nodes.iter().map(|node| node.get_connection_info().clone()))
            .connection_timeout(TIMEOUT)
            .response_timeout(TIMEOUT)
            .retries(2)
            .min_retry_wait(RETRY_PAUSE_MILLISECONDS / 2)
            .max_retry_wait(RETRY_PAUSE_MILLISECONDS);
        if let Some(certificates) = &self.certificates {
            builder = builder.certs(certificates.clone());
        }
        let mut cluster = builder.build()?.get_async_generic_connection().await?;
        adopt_primaries(&mut cluster).await?;
        Ok(Connection::Cluster(cluster))
    }
}

impl Connection {
    /// The replication ids of all primaries, which change whenever one of them may have lost writes.
    /// None if a primary answers, but does not tell.
    pub(super) async fn identity(&mut self) -> RedisResult<Option<String>> {
        let mut command = redis::cmd("INFO");
        command.arg("replication");
        // Taken raw, so that a refusal of INFO is an answer and not a failure.
        let answers: Vec<Value> = match self {
            Self::Single(connection) => vec![connection.req_packed_command(&command).await?],
            Self::Cluster(connection) => match connection.req_packed_command(&command).await? {
                Value::Map(by_node) => by_node.into_iter().map(|(_, answer)| answer).collect(),
                answer => vec![answer],
            },
        };
        let id = |answer| InfoDict::from_redis_value(answer).ok()?.get::<String>("master_replid");
        let Some(mut ids) = answers.into_iter().map(id).collect::<Option<Vec<_>>>() else { return Ok(None) };
        ids.sort();
        Ok(Some(ids.join(",")))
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
