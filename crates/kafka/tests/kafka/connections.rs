//! TLS, SASL, and brokers that are away.

use fanfare_kafka::{Connection, Credentials, DeadLetters, Kind, Settings, Tls};
use fanfare_testing::{KafkaBroker, lasting_ports};
use fanfare_types::kafka::TopicState;
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};

use crate::support::*;

fn with_password(broker: &KafkaBroker, mechanism: &str, password: &str) -> Connection {
    let (mechanism, username, password) = (mechanism.into(), KafkaBroker::USERNAME.into(), password.into());
    Connection {
        brokers: broker.sasl_address.clone(),
        tls: Some(Tls { ca_file: Some(broker.certificate_file.display().to_string()), ..Tls::default() }),
        credentials: Some(Credentials { mechanism, username, password }),
    }
}

#[tokio::test]
async fn each_way_to_sign_in_reads_and_writes() {
    let Some(mut site) = Site::open(&[Kind::Events]).await else { return };
    let broker = site.kafka.broker;
    let (certificate, key) = (broker.certificate_file.display().to_string(), broker.key_file.display().to_string());
    let tls = Tls { ca_file: Some(certificate.clone()), certificate_and_key_files: Some((certificate, key)) };
    let mutual = Connection { brokers: broker.mutual_tls_address.clone(), tls: Some(tls), credentials: None };
    let mechanisms = ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"];
    let connections = mechanisms.map(|mechanism| with_password(broker, mechanism, KafkaBroker::PASSWORD));

    for (number, connection) in connections.into_iter().chain([mutual]).enumerate() {
        site.settings.connection = connection;
        site.send(&site.kafka.events, [view(number), json!("bad")]).await;
        site.consume().await;
    }

    assert_eq!((site.views().await, site.letters().await.len()), (json!(4), 4));
}

#[tokio::test]
async fn a_wrong_password_an_unknown_authority_and_another_name_are_refused() {
    let Some(site) = Site::open(&[Kind::Events]).await else { return };
    site.kafka.create_topic(&site.kafka.dead_letters, &[]).await;
    let right = with_password(site.kafka.broker, "SCRAM-SHA-512", KafkaBroker::PASSWORD);
    let connections = [
        with_password(site.kafka.broker, "SCRAM-SHA-512", "another password"),
        Connection { tls: Some(Tls::default()), ..right.clone() },
        Connection { brokers: right.brokers.replace("127.0.0.1", "localhost"), ..right.clone() },
        right,
    ];

    let opening = connections.map(|connection| DeadLetters::open(Settings { connection, ..site.settings.clone() }));
    let opened: Vec<_> = futures::future::join_all(opening).await.iter().map(Result::is_ok).collect();

    assert_eq!(opened, [false, false, false, true]);
}

#[tokio::test]
async fn a_worker_starts_and_stops_without_brokers_and_begins_when_they_come() {
    let Some(mut site) = Site::open(&[Kind::Events]).await else { return };
    let [port] = lasting_ports();
    let absent = format!("{}.absent", site.kafka.group);
    site.settings.connection.brokers = format!("127.0.0.1:{port}");
    site.settings.sources[0].topics.push(absent.clone());
    site.send(&site.kafka.events, [view(1)]).await;
    let (stopping, _staying) = (site.start_worker(), site.start_worker());
    site.reported(&site.kafka.events, TopicState::Unreachable, None).await;
    stopping.stop().await;

    let (listener, broker) = (TcpListener::bind(("127.0.0.1", port)).await.unwrap(), &site.kafka.broker.address);
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let mut broker = TcpStream::connect(broker).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut broker).await });
        }
    });
    site.caught_up().await;

    assert_eq!(site.views().await, 1);
    site.reported(&absent, TopicState::Missing, Some(0)).await;
}
