//! A Redis, or a cluster of three, for one test alone.

use std::fs;
use std::path::PathBuf;

use fanfare_servers::Options;
use redis::{AsyncConnectionConfig, Client, Cmd, FromRedisValue, RedisResult};

use crate::private_server::{Frozen, MEMORY_MEGABYTES, PrivateServer, options};
use crate::{TestAuthority, eventually, lasting_ports, scratch_directory};

const CLUSTER_NODES: usize = 3;
const SLOTS: usize = 16_384;

pub struct TestRedis {
    pub nodes: Vec<RedisNode>,
    is_cluster: bool,
}

pub struct RedisNode {
    /// Where the server under test reaches it. The test itself always uses the node's socket.
    url: String,
    server: PrivateServer,
}

impl TestRedis {
    /// With an authority it listens on loopback, for clients that show a certificate.
    pub async fn single(memory_megabytes: u64, authority: Option<&TestAuthority>) -> Self {
        let port = authority.map(|_| lasting_ports::<1>()[0]);
        Self { nodes: vec![RedisNode::launch(memory_megabytes, port, authority, "").await], is_cluster: false }
    }

    pub(crate) async fn cluster(authority: Option<&TestAuthority>) -> Self {
        let (mut nodes, mut ports) = (Vec::<RedisNode>::new(), Vec::<[String; 2]>::new());
        for index in 0..CLUSTER_NODES {
            let [port, bus_port] = lasting_ports();
            let settings = format!("--cluster-enabled yes --cluster-port {bus_port} --cluster-announce-ip 127.0.0.1");
            let node = RedisNode::launch(MEMORY_MEGABYTES, Some(port), authority, &settings).await;
            let [first, last] = [index * SLOTS / CLUSTER_NODES, (index + 1) * SLOTS / CLUSTER_NODES - 1];
            node.tell(&["CLUSTER", "ADDSLOTSRANGE", &first.to_string(), &last.to_string()]).await;
            node.tell(&["CLUSTER", "SET-CONFIG-EPOCH", &(index + 1).to_string()]).await;
            for [port, bus_port] in &ports {
                node.tell(&["CLUSTER", "MEET", "127.0.0.1", port, bus_port]).await;
            }
            nodes.push(node);
            ports.push([port, bus_port].map(|port| port.to_string()));
        }
        let cluster = Self { nodes, is_cluster: true };
        cluster.await_service().await;
        cluster
    }

    /// Every node's, with commas.
    pub fn url(&self) -> String {
        self.nodes.iter().map(RedisNode::url).collect::<Vec<_>>().join(",")
    }

    pub async fn tell_all(&self, words: &[&str]) {
        for node in &self.nodes {
            node.tell(words).await;
        }
    }

    /// Returns once every node takes commands.
    pub async fn await_service(&self) {
        let (question, sign) = match self.is_cluster {
            true => (["CLUSTER", "INFO"], "cluster_state:ok"),
            false => (["ECHO", "loaded"], "loaded"),
        };
        for node in &self.nodes {
            let serves = async || node.ask::<String>(&question).await.ok()?.contains(sign).then_some(());
            eventually("Redis serves", serves).await;
        }
    }
}

impl RedisNode {
    pub fn url(&self) -> &str {
        &self.url
    }

    pub async fn stop(&self) {
        self.server.stop().await;
    }

    pub async fn kill(&self) {
        self.server.kill().await;
    }

    pub fn freeze(&self) -> Frozen<'_> {
        Frozen::new(&self.server)
    }

    /// It comes back at the same address, empty.
    pub async fn start(&self) {
        fs::remove_file(self.snapshot()).ok();
        self.server.start().await;
    }

    pub async fn save_snapshot(&self) {
        self.tell(&["SAVE"]).await;
    }

    pub async fn start_from_snapshot(&self) {
        assert!(self.snapshot().exists(), "no snapshot has been saved");
        self.server.start().await;
    }

    pub async fn tell(&self, words: &[&str]) {
        self.ask::<()>(words).await.unwrap_or_else(|error| panic!("Redis refused {words:?}: {error}"));
    }

    pub async fn ask<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        let patient = AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        let client = Client::open(self.server.url.as_str())?;
        let mut connection = client.get_multiplexed_async_connection_with_config(&patient).await?;
        Cmd::new().arg(words).query_async(&mut connection).await
    }

    async fn launch(memory: u64, port: Option<u16>, authority: Option<&TestAuthority>, settings: &str) -> Self {
        let (url, listening) = match (port, authority) {
            (None, _) => (None, String::new()),
            (Some(port), None) => (Some(format!("redis://127.0.0.1:{port}")), format!("--port {port}")),
            (Some(port), Some(_)) => {
                (Some(format!("rediss://127.0.0.1:{port}")), format!("--tls-port {port} --tls-cluster yes"))
            }
        };
        let mut redis_arguments: Vec<_> =
            format!("--bind 127.0.0.1 {listening} {settings}").split_whitespace().map(str::to_owned).collect();
        if let Some(TestAuthority { root, certificate, key, .. }) = authority {
            for (name, file) in [("ca-cert", root), ("cert", certificate), ("key", key)] {
                redis_arguments.extend([format!("--tls-{name}-file"), file.display().to_string()]);
            }
        }
        let directory = scratch_directory();
        let options = Options { redis: true, redis_arguments, ..options(directory.path(), memory) };
        let server = PrivateServer::launch(directory, options).await;
        Self { url: url.unwrap_or_else(|| server.url.clone()), server }
    }

    fn snapshot(&self) -> PathBuf {
        self.server.directory().join("sockets/dump.rdb")
    }
}
