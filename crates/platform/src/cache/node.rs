//! A connection to one node of a cluster, which carries no data until it has been adopted.
//!
//! The cluster client reconnects and follows failovers by itself, and would so read from a node that has lost writes.
//! Only the connections to the primaries that were there at the start are adopted. Any other refuses its commands,
//! the next check among them, upon which the whole cluster is connected and checked anew.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use futures::{FutureExt, TryFutureExt, future};
use redis::{
    Arg, AsyncConnectionConfig, Cmd, ErrorKind, IntoConnectionInfo, Pipeline, RedisFuture, RedisResult, Value,
    aio::{ConnectionLike, MultiplexedConnection},
    cluster_async::{ClusterConnection, Connect},
    cluster_routing::{MultipleNodeRoutingInfo, RoutingInfo},
};

/// The client gives no access to its connections but by sending them a command.
const ADOPTION: [&[u8]; 2] = [b"PING", b"adopt"];
/// What the client needs in order to find the nodes, and to load a script on them all.
const WITHOUT_DATA: [&[u8]; 3] = [b"PING", b"CLUSTER", b"SCRIPT"];

#[derive(Clone)]
pub(super) struct Node {
    connection: MultiplexedConnection,
    is_adopted: Arc<AtomicBool>,
}

pub(super) async fn adopt_primaries(cluster: &mut ClusterConnection<Node>) -> RedisResult<()> {
    let mut command = Cmd::new();
    command.arg(&ADOPTION[..]);
    cluster.route_command(command, RoutingInfo::MultiNode((MultipleNodeRoutingInfo::AllMasters, None))).await.map(drop)
}

impl Node {
    fn admits(&self, command: &Cmd) -> bool {
        if self.is_adopted.load(Ordering::Acquire) {
            return true;
        }
        let word = |arg| if let Arg::Simple(word) = arg { Some(word) } else { None };
        let words: Vec<&[u8]> = command.args_iter().filter_map(word).take(ADOPTION.len()).collect();
        self.is_adopted.fetch_or(words == ADOPTION, Ordering::Release);
        words.first().is_some_and(|name| WITHOUT_DATA.contains(name))
    }
}

impl Connect for Node {
    fn connect_with_config<'a, T>(info: T, config: AsyncConnectionConfig) -> RedisFuture<'a, Self>
    where
        T: IntoConnectionInfo + Send + 'a,
    {
        MultiplexedConnection::connect_with_config(info, config)
            .map_ok(|connection| Self { connection, is_adopted: Arc::default() })
            .boxed()
    }
}

impl ConnectionLike for Node {
    fn req_packed_command<'a>(&'a mut self, command: &'a Cmd) -> RedisFuture<'a, Value> {
        if self.admits(command) { self.connection.req_packed_command(command) } else { refusal() }
    }

    fn req_packed_commands<'a>(
        &'a mut self,
        pipeline: &'a Pipeline,
        offset: usize,
        count: usize,
    ) -> RedisFuture<'a, Vec<Value>> {
        match self.is_adopted.load(Ordering::Acquire) {
            true => self.connection.req_packed_commands(pipeline, offset, count),
            false => refusal(),
        }
    }

    fn get_db(&self) -> i64 {
        self.connection.get_db()
    }
}

fn refusal<'a, T: Send + 'a>() -> RedisFuture<'a, T> {
    future::err((ErrorKind::Client, "a node of the cluster has been reconnected or replaced").into()).boxed()
}
