//! Reaching the cluster.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use openssl::{
    ssl::{SslConnector, SslMethod},
    x509::store::X509StoreBuilder,
};
use scylla::{
    client::{
        execution_profile::ExecutionProfile,
        session::{OpenSsl010Config, Session},
        session_builder::SessionBuilder,
    },
    statement::Consistency,
};

/// For every read and write. An intent is deleted after its write, so each later read must meet a replica that took
/// it, from whichever datacenter it comes.
const CONSISTENCY: Consistency = Consistency::Quorum;

#[derive(Clone)]
pub struct CqlSettings {
    /// Each a host, with or without a port. The driver finds the others.
    pub nodes: Vec<String>,
    /// Letters, digits and underscores.
    pub keyspace: String,
    pub replication: Replication,
    /// A user and their password.
    pub account: Option<(String, String)>,
    /// Turns TLS on. A node's certificate must come from this authority, and name the node's IP address.
    pub ca_file: Option<PathBuf>,
    /// How long a node may be silent before it counts as away.
    pub timeout: Duration,
    /// How long a node may hold an acknowledged write in memory alone.
    pub sync_period: Duration,
}

/// How many copies a keyspace keeps, if it has to be created.
#[derive(Clone)]
pub enum Replication {
    /// Three in each datacenter, or one on each node of a smaller one.
    Usual,
    InEachDatacenter(usize),
    ByDatacenter(Vec<(String, usize)>),
}

impl CqlSettings {
    pub fn new(nodes: Vec<String>, keyspace: String) -> Self {
        Self {
            nodes,
            keyspace,
            replication: Replication::Usual,
            account: None,
            ca_file: None,
            timeout: Duration::from_secs(3),
            sync_period: Duration::from_secs(10),
        }
    }

    /// After this long, a write that was acknowledged is on disk or was lost. A node lets its sync run late by half.
    pub(in crate::graph) fn settling_time(&self) -> Duration {
        self.sync_period * 2
    }

    pub(super) async fn connect(&self) -> Result<Session> {
        let profile = ExecutionProfile::builder().consistency(CONSISTENCY).request_timeout(Some(self.timeout));
        let tls = self.ca_file.as_deref().map(trusting).transpose()?;
        let mut builder = SessionBuilder::new()
            .known_nodes(&self.nodes)
            .tls_context(tls)
            .default_execution_profile_handle(profile.build().into_handle())
            .keyspaces_to_fetch([self.keyspace.clone()])
            .fetch_full_schema_metadata(false)
            .connection_timeout(self.timeout)
            // A frozen node loses its connections, so that requests fail at once and not each after the timeout.
            .keepalive_interval(Duration::from_secs(2))
            .keepalive_timeout(self.timeout);
        if let Some((user, password)) = &self.account {
            builder = builder.user(user, password);
        }
        let nodes = self.nodes.join(",");
        builder.build().await.map_err(|error| anyhow!("cannot connect to Scylla or Cassandra at {nodes}: {error}"))
    }
}

/// The driver checks each node's address against its certificate.
fn trusting(ca_file: &Path) -> Result<OpenSsl010Config> {
    let mut connector = SslConnector::builder(SslMethod::tls_client())?;
    connector.set_cert_store(X509StoreBuilder::new()?.build());
    connector.set_ca_file(ca_file).with_context(|| format!("cannot read a certificate from {}", ca_file.display()))?;
    Ok(OpenSsl010Config::new(connector))
}
