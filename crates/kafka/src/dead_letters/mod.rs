//! What could not be applied, kept in a topic with its cause and its origin.

mod review;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use fanfare_types::Problem;
use futures::future::join_all;
use rdkafka::{
    Message,
    admin::{AdminOptions, NewTopic, TopicReplication},
    error::{KafkaError, KafkaResult, RDKafkaErrorCode},
    message::{BorrowedMessage, Header, Headers, OwnedHeaders},
    producer::{FutureProducer, FutureRecord},
};
use serde::{Deserialize, Serialize};

pub use self::review::{Cleared, DeadLetters};
use crate::{Settings, client_log::ClientLog, decode::Entry, offsets};

/// Holds the [`DeadLetter`] as JSON. Its key and its value are the message's own.
const HEADER: &str = "fanfare.dead_letter";
const RETENTION: Duration = Duration::from_secs(30 * 24 * 3600);
const LONGEST_WAIT_FOR_ROOM: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeadLetter {
    pub code: String,
    pub detail: String,
    #[serde(flatten)]
    pub origin: Origin,
    /// Whether the key and the value were left out, as too large for the topic.
    pub omitted: bool,
    #[serde(skip)]
    pub key: Option<Vec<u8>>,
    #[serde(skip)]
    pub value: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub topic: String,
    pub partition: i32,
    pub offset: i64,
    /// The place in a batch, from 0.
    pub entry: Option<usize>,
    /// In milliseconds.
    pub timestamp: Option<i64>,
}

impl DeadLetter {
    /// An entry of a batch is kept alone, and is then a message of its own.
    pub(crate) fn of(Entry { message, place, part, .. }: &Entry<'_>, problem: &Problem) -> Self {
        Self {
            code: problem.code.clone(),
            detail: format!("{:.300}", problem.detail),
            origin: Origin {
                topic: message.topic.clone(),
                partition: message.partition,
                offset: message.offset,
                entry: part.map(|_| place.entry),
                timestamp: message.millis,
            },
            omitted: false,
            key: message.key.clone(),
            value: part.map(|part| part.get().into()).or_else(|| message.value.clone()),
        }
    }

    fn read(message: &BorrowedMessage<'_>) -> Result<Self> {
        let header = message.headers().and_then(|headers| headers.iter().find(|header| header.key == HEADER)?.value);
        let letter = header.and_then(|json| serde_json::from_slice::<Self>(json).ok());
        let letter = letter.with_context(|| format!("{} holds messages that are not dead letters", message.topic()))?;
        Ok(Self { key: message.key().map(Vec::from), value: message.payload().map(Vec::from), ..letter })
    }

    fn record<'a>(&'a self, topic: &'a str) -> FutureRecord<'a, [u8], [u8]> {
        FutureRecord { key: self.key.as_deref(), payload: self.value.as_deref(), ..FutureRecord::to(topic) }
    }

    async fn store(&self, producer: &FutureProducer<ClientLog>, topic: &str) -> KafkaResult<()> {
        let about = serde_json::to_string(self).expect("a letter is plain data");
        let headers = OwnedHeaders::new().insert(Header { key: HEADER, value: Some(&about) });
        send(producer, self.record(topic).headers(headers)).await
    }
}

/// Returns once the brokers have them all.
pub async fn store(producer: &FutureProducer<ClientLog>, topic: &str, letters: Vec<DeadLetter>) -> Result<()> {
    let is_too_large = |outcome: &KafkaResult<()>| {
        let code = outcome.as_ref().err().and_then(KafkaError::rdkafka_error_code);
        matches!(code, Some(RDKafkaErrorCode::MessageSizeTooLarge | RDKafkaErrorCode::MessageBatchTooLarge))
    };
    let outcomes = join_all(letters.iter().map(|letter| letter.store(producer, topic)).collect::<Vec<_>>()).await;
    for (letter, mut outcome) in letters.into_iter().zip(outcomes) {
        // The limit is on what is sent together, so it may fit alone.
        if is_too_large(&outcome) {
            outcome = letter.store(producer, topic).await;
        }
        if is_too_large(&outcome) {
            let notice = DeadLetter { omitted: true, key: None, value: Some(Vec::new()), ..letter };
            outcome = notice.store(producer, topic).await;
        }
        outcome.with_context(|| format!("cannot store a dead letter in {topic}"))?;
    }
    Ok(())
}

/// With one partition, and the broker's usual number of replicas.
pub async fn create_topic(settings: &Settings) -> Result<()> {
    let retention = RETENTION.as_millis().to_string();
    let topic = NewTopic::new(&settings.dead_letter_topic, 1, TopicReplication::Fixed(-1));
    let topic = topic.set("retention.ms", &retention).set("cleanup.policy", "delete");
    let (admin, options) = (settings.connection.admin()?, AdminOptions::new().request_timeout(Some(offsets::TIMEOUT)));
    match admin.create_topics([&topic], &options).await?.pop() {
        Some(Err((_, code))) if code != RDKafkaErrorCode::TopicAlreadyExists => Err(anyhow!(code)),
        _ => Ok(()),
    }
}

async fn send(producer: &FutureProducer<ClientLog>, record: FutureRecord<'_, [u8], [u8]>) -> KafkaResult<()> {
    producer.send(record, LONGEST_WAIT_FOR_ROOM).await.map(drop).map_err(|(error, _)| error)
}
