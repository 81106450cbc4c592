//! One Kafka node, which is its own controller, for all the tests of a binary.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::{JavaServer, lasting_ports};

pub static BROKER: LazyLock<KafkaBroker> = LazyLock::new(KafkaBroker::start);

pub struct KafkaBroker {
    /// Without TLS or a password.
    pub address: String,
    /// TLS with PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.
    pub sasl_address: String,
    /// TLS with a client's certificate.
    pub mutual_tls_address: String,
    /// Self-signed, for `127.0.0.1`. The broker both shows it and accepts it.
    pub certificate_file: PathBuf,
    pub key_file: PathBuf,
    pub(crate) server: JavaServer,
}

impl KafkaBroker {
    pub const USERNAME: &str = "fanfare";
    pub const PASSWORD: &str = "a-password-for-the-tests-alone";

    fn start() -> Self {
        let mut server = JavaServer::new("kafka");
        let write = |name: &str, text: &str| {
            let path = server.directory().join(name);
            fs::write(&path, text).expect("the directory is writable");
            path
        };
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).expect("a certificate");
        let (certificate, key) = (identity.cert.pem(), identity.signing_key.serialize_pem());
        let (certificate_file, key_file) = (write("certificate.pem", &certificate), write("key.pem", &key));
        write("keystore.pem", &(key + &certificate));
        let ports = lasting_ports();
        let [address, sasl_address, mutual_tls_address, controller] = ports.map(|port| format!("127.0.0.1:{port}"));
        write("server.properties", &properties(&address, &sasl_address, &mutual_tls_address, &controller));

        let mut format = server.command();
        format.args(["kafka.tools.StorageTool", "format", "--config", "server.properties"]);
        format.args(["--cluster-id", "ZmFuZmFyZS10ZXN0cy0wMQ"]);
        for bits in [256, 512] {
            let user = format!("SCRAM-SHA-{bits}=[name={},password={}]", Self::USERNAME, Self::PASSWORD);
            format.args(["--add-scram", &user]);
        }
        server.run(&mut format);
        let mut command = server.command();
        command.args(["-Xmx512m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "kafka.Kafka", "server.properties"]);
        server.start(&mut command, ports[0]);
        Self { address, sasl_address, mutual_tls_address, certificate_file, key_file, server }
    }
}

fn properties(open: &str, sasl: &str, mutual: &str, controller: &str) -> String {
    let (username, password) = (KafkaBroker::USERNAME, KafkaBroker::PASSWORD);
    let (jaas, modules) = ("sasl.jaas.config", "org.apache.kafka.common.security");
    format!(
        r#"
        process.roles=broker,controller
        node.id=1
        log.dirs=data
        controller.quorum.voters=1@{controller}
        controller.listener.names=CONTROLLER
        listeners=OPEN://{open},SASL://{sasl},MUTUAL://{mutual},CONTROLLER://{controller}
        listener.security.protocol.map=OPEN:PLAINTEXT,SASL:SASL_SSL,MUTUAL:SSL,CONTROLLER:PLAINTEXT
        inter.broker.listener.name=OPEN

        ssl.keystore.type=PEM
        ssl.keystore.location=keystore.pem
        ssl.truststore.type=PEM
        ssl.truststore.location=certificate.pem
        listener.name.mutual.ssl.client.auth=required
        sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512
        listener.name.sasl.plain.{jaas}={modules}.plain.PlainLoginModule required user_{username}="{password}";
        listener.name.sasl.scram-sha-256.{jaas}={modules}.scram.ScramLoginModule required;
        listener.name.sasl.scram-sha-512.{jaas}={modules}.scram.ScramLoginModule required;

        auto.create.topics.enable=false
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        group.initial.rebalance.delay.ms=0
        group.min.session.timeout.ms=1000
        broker.session.timeout.ms=120000
        num.network.threads=1
        num.io.threads=2
        log.cleaner.dedupe.buffer.size=2097152
        log.index.size.max.bytes=65536
        "#
    )
}
