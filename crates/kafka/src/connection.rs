//! How to reach the brokers. Nothing here has `Debug`: it holds a password.

use std::thread;

use anyhow::{Context, Result};
use fanfare_types::limits::MAX_REQUEST_BYTES;
use rdkafka::{ClientConfig, admin::AdminClient, client::DefaultClientContext, producer::FutureProducer};
use tokio::sync::oneshot;

use crate::client_log::ClientLog;

#[derive(Clone)]
pub struct Connection {
    /// `host:port`, separated by commas.
    pub brokers: String,
    pub tls: Option<Tls>,
    pub credentials: Option<Credentials>,
}

/// Paths of PEM files.
#[derive(Clone, Default)]
pub struct Tls {
    /// By default, the system's authorities.
    pub ca_file: Option<String>,
    pub certificate_and_key_files: Option<(String, String)>,
}

#[derive(Clone)]
pub struct Credentials {
    pub mechanism: String,
    pub username: String,
    pub password: String,
}

impl Connection {
    /// Loads the certificates and the key, without connecting.
    pub fn check(&self) -> Result<()> {
        Ok(self.config().remove("bootstrap.servers").create::<FutureProducer>().map(drop)?)
    }

    pub(crate) fn producer(&self) -> Result<FutureProducer<ClientLog>> {
        let mut config = self.config();
        config.set("acks", "all").set("message.timeout.ms", "15000").set("queue.buffering.max.kbytes", "32768");
        config.set("message.max.bytes", MAX_REQUEST_BYTES.to_string()).set("max.in.flight", "1");
        config.create_with_context(ClientLog).context("cannot set up a Kafka producer")
    }

    pub(crate) fn admin(&self) -> Result<AdminClient<DefaultClientContext>> {
        Ok(self.config().create()?)
    }

    /// For a consumer that commits nothing unless it is told to, and fetches only so far ahead.
    pub(crate) fn consumer_config(&self, group: &str) -> ClientConfig {
        let mut config = self.config();
        config.set("group.id", group).set("auto.offset.reset", "earliest").set("enable.auto.offset.store", "false");
        config.set("queued.max.messages.kbytes", "8192").set("queued.min.messages", "20000");
        config.set("fetch.max.bytes", "4194304").set("fetch.queue.backoff.ms", "20");
        config
    }

    fn config(&self) -> ClientConfig {
        let protocol = match (&self.tls, &self.credentials) {
            (None, None) => "plaintext",
            (Some(_), None) => "ssl",
            (None, Some(_)) => "sasl_plaintext",
            (Some(_), Some(_)) => "sasl_ssl",
        };
        let mut config = ClientConfig::new();
        config.set("bootstrap.servers", &self.brokers).set("security.protocol", protocol).set("client.id", "fanfare");
        config.set("socket.keepalive.enable", "true").set("topic.metadata.refresh.interval.ms", "10000");
        // With the default, a client that has lost all its brokers tries twenty times a second.
        config.set("reconnect.backoff.ms", "500");
        // With the broker's defaults, a topic would then exist before its owner has chosen its partitions.
        config.set("allow.auto.create.topics", "false");
        if let Some(tls) = &self.tls {
            // The OpenSSL that is built in does not know where this system keeps its authorities.
            config.set("ssl.ca.location", tls.ca_file.as_deref().unwrap_or("probe"));
            if let Some((certificate, key)) = &tls.certificate_and_key_files {
                config.set("ssl.certificate.location", certificate).set("ssl.key.location", key);
            }
        }
        if let Some(Credentials { mechanism, username, password }) = &self.credentials {
            config.set("sasl.mechanism", mechanism).set("sasl.username", username).set("sasl.password", password);
        }
        config
    }
}

/// For the client's calls that block. With `spawn_blocking`, the process could not end while one waits for a broker.
pub(crate) async fn off_thread<T: Send + 'static>(call: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (reply, answer) = oneshot::channel();
    thread::Builder::new().spawn(move || drop(reply.send(call())))?;
    answer.await?
}
