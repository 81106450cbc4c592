//! Listing dead letters, sending them back, and discarding them. What is dealt with is deleted from the topic, so
//! that all it holds is waiting for a person.

use std::{collections::HashSet, ops::Range, time::Duration};

use anyhow::{Context, Result};
use rdkafka::{
    Message, Offset,
    admin::AdminOptions,
    consumer::{BaseConsumer, Consumer, StreamConsumer},
    error::KafkaError,
    producer::FutureRecord,
};
use tokio::time::timeout;

use super::{DeadLetter, send, store};
use crate::{Settings, client_log::ClientLog, connection::off_thread, offsets};

const PATIENCE: Duration = Duration::from_secs(30);

/// The letters that were there when it was opened, each partition's oldest first.
pub struct DeadLetters {
    settings: Settings,
    held: Vec<Range<i64>>,
    unread_partitions: HashSet<i32>,
    reader: StreamConsumer<ClientLog>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Cleared {
    pub taken: u64,
    /// Those with another code, and in a replay those whose message was too large to keep.
    pub kept: u64,
}

impl DeadLetters {
    pub async fn open(settings: Settings) -> Result<Self> {
        let mut config = settings.connection.consumer_config(&settings.group);
        config.set("enable.auto.commit", "false").set("enable.partition.eof", "true");
        let (client, topic): (BaseConsumer<ClientLog>, _) =
            (config.create_with_context(ClientLog)?, settings.dead_letter_topic.clone());
        let held = off_thread(move || offsets::held(&client, &topic)).await.context("cannot reach Kafka")?;
        let held = held.with_context(|| format!("there is no topic {}", settings.dead_letter_topic))?;
        let reader: StreamConsumer<ClientLog> = config.create_with_context(ClientLog)?;
        reader.assign(&offsets::list(&settings.dead_letter_topic, held.iter().map(|it| Offset::Offset(it.start)))?)?;
        let unread_partitions =
            (0..).zip(&held).filter(|(_, held)| !held.is_empty()).map(|(number, _)| number).collect();
        Ok(Self { settings, held, unread_partitions, reader })
    }

    pub async fn read(&mut self) -> Result<Option<DeadLetter>> {
        while !self.unread_partitions.is_empty() {
            match timeout(PATIENCE, self.reader.recv()).await.context("Kafka does not answer")? {
                Ok(message) if self.held[message.partition() as usize].contains(&message.offset()) => {
                    return DeadLetter::read(&message).map(Some);
                }
                Ok(later) => self.unread_partitions.remove(&later.partition()),
                Err(KafkaError::PartitionEOF(partition)) => self.unread_partitions.remove(&partition),
                Err(error) => return Err(error.into()),
            };
        }
        Ok(None)
    }

    /// Sends each letter, or each with this code, to the end of the partition that it came from.
    pub async fn replay(self, code: Option<&str>) -> Result<Cleared> {
        self.take_out(code, true).await
    }

    pub async fn discard(self, code: Option<&str>) -> Result<Cleared> {
        self.take_out(code, false).await
    }

    /// Kafka deletes only from a partition's start, so a letter that stays is first stored again at the end.
    async fn take_out(mut self, code: Option<&str>, sends_back: bool) -> Result<Cleared> {
        let (producer, topic) = (self.settings.connection.producer()?, self.settings.dead_letter_topic.clone());
        // Deletes nothing, but fails now if it would fail after everything has been sent.
        self.delete_before(|held| held.start).await?;
        let (mut seen, mut taken, mut kept) = (HashSet::new(), 0, 0);
        while let Some(letter) = self.read().await? {
            // A consumer that crashed may have stored a letter twice.
            if !seen.insert(letter.origin.clone()) {
                continue;
            }
            if code.is_some_and(|code| code != letter.code) || (sends_back && letter.omitted) {
                store(&producer, &topic, vec![letter]).await?;
                kept += 1;
                continue;
            }
            if sends_back {
                let origin = &letter.origin;
                let record = FutureRecord { timestamp: origin.timestamp, ..letter.record(&origin.topic) };
                let sent = send(&producer, record.partition(origin.partition)).await;
                sent.with_context(|| format!("cannot send to {}", origin.topic))?;
            }
            taken += 1;
        }
        self.delete_before(|held| held.end).await?;
        Ok(Cleared { taken, kept })
    }

    async fn delete_before(&self, edge: fn(&Range<i64>) -> i64) -> Result<()> {
        let topic = &self.settings.dead_letter_topic;
        let edges = offsets::list(topic, self.held.iter().map(edge).map(Offset::Offset))?;
        let (admin, options) =
            (self.settings.connection.admin()?, AdminOptions::new().operation_timeout(Some(PATIENCE)));
        let deleted = admin.delete_records(&edges, &options).await.map_err(Into::into);
        deleted
            .and_then(|list| offsets::numbers(&list))
            .map(drop)
            .with_context(|| format!("cannot delete from {topic}"))
    }
}
