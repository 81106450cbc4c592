//! One member of the consumer group: reads a batch, applies it however long that takes, and only then commits it.
//!
//! It does not poll while it is held up, so nothing more is fetched than the prefetch. After `longest_stall` the
//! client leaves the group, and it joins again at the next poll. The bookmarks make both harmless.

use std::{collections::BTreeMap, pin::pin, time::Duration};

use anyhow::{Result, anyhow};
use fanfare_platform::background::CancellationToken;
use futures::{FutureExt, StreamExt, stream};
use rdkafka::{
    consumer::{Consumer, StreamConsumer},
    error::KafkaError,
};
use tokio::time::{sleep, timeout};

use crate::{Intake, Source, apply::Partition, client_log::ClientLog, connection::off_thread, decode::Received};

const MAX_BATCH_MESSAGES: usize = 5000;
const MAX_BATCH_BYTES: usize = 4 * 1024 * 1024;
const PARTITIONS_AT_ONCE: usize = 3;
/// A dead process's partitions move on after this.
const SESSION_TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// Ends an attempt that hangs on a dead connection. The next one goes on from the bookmark.
const LONGEST_ATTEMPT: Duration = Duration::from_secs(120);
/// A process that stops has this long to finish its batch, and as long again to leave the group.
const STOP_TIME: Duration = Duration::from_secs(3);

impl Intake {
    pub(crate) async fn consume(&self, source: &Source, stop: &CancellationToken) {
        while !stop.is_cancelled() {
            if let Err(error) = self.take_part(source, stop).await {
                tracing::error!(topics = ?source.topics, "the Kafka consumer failed, and starts anew: {error:#}");
                stop.run_until_cancelled(sleep(LONGEST_PAUSE)).await;
            }
        }
    }

    async fn take_part(&self, source: &Source, stop: &CancellationToken) -> Result<()> {
        let consumer = self.join(source)?;
        let outcome = tokio::select! {
            outcome = self.follow(&consumer, source, stop) => outcome,
            () = stop.cancelled().then(|()| sleep(STOP_TIME)) => Ok(()),
        };
        // Dropping it commits the stored offsets, and hands the partitions on at once.
        let leave = off_thread(move || {
            drop(consumer);
            Ok(())
        });
        if timeout(STOP_TIME, leave).await.is_err() {
            tracing::warn!("Kafka did not answer as the consumer left its group");
        }
        outcome
    }

    fn join(&self, source: &Source) -> Result<StreamConsumer<ClientLog>> {
        let stall = self.settings.longest_stall;
        let mut config = self.settings.connection.consumer_config(&self.settings.group);
        config.set("max.poll.interval.ms", stall.as_millis().to_string());
        config.set("session.timeout.ms", SESSION_TIMEOUT.min(stall).as_millis().to_string());
        config.set("heartbeat.interval.ms", "1000").set("auto.commit.interval.ms", "500");
        config.set("partition.assignment.strategy", "roundrobin");
        let consumer: StreamConsumer<ClientLog> = config.create_with_context(ClientLog)?;
        consumer.subscribe(&source.topics.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(consumer)
    }

    async fn follow(
        &self,
        consumer: &StreamConsumer<ClientLog>,
        source: &Source,
        stop: &CancellationToken,
    ) -> Result<()> {
        while let Some(batch) = stop.run_until_cancelled(next_batch(consumer)).await {
            stream::iter(batch?.into_values())
                .for_each_concurrent(PARTITIONS_AT_ONCE, |messages| self.persist(source, messages))
                .await;
            // All that was polled is now in Postgres. Unlike the last message's offset, the position is also past
            // the markers of Kafka's transactions. A partition that has gone to another member refuses it.
            consumer.store_offsets(&consumer.position()?).ok();
        }
        Ok(())
    }

    /// Returns only once the messages, which are of one partition, have been applied.
    async fn persist(&self, source: &Source, messages: Vec<Received>) {
        // A rebalance in the middle of a batch takes the partition back to its committed offset.
        let ascents: Vec<_> = messages.chunk_by(|earlier, later| earlier.offset < later.offset).collect();
        for messages in ascents {
            let (mut partition, mut pause) = (Partition::new(self, source, messages), FIRST_PAUSE);
            let (topic, mut has_paused) = (&messages[0].topic, false);
            loop {
                let attempt = timeout(LONGEST_ATTEMPT, partition.apply()).await;
                let Err(error) = attempt.unwrap_or_else(|_| Err(anyhow!("a store is too slow").into())) else { break };
                // A lost race or a deadlock is over by the next attempt.
                if pause > FIRST_PAUSE * 2 {
                    tracing::warn!(topic, %error, "consumption is paused");
                    self.report_pause(topic, Some(&error)).await;
                    has_paused = true;
                }
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            if has_paused {
                tracing::info!(topic, "consumption goes on");
                self.report_pause(topic, None).await;
            }
        }
    }
}

/// What has arrived, by partition. Nothing waits for a batch to fill: it grows while the one before is applied.
async fn next_batch(consumer: &StreamConsumer<ClientLog>) -> Result<BTreeMap<(String, i32), Vec<Received>>> {
    let (mut batch, mut count, mut bytes) = (BTreeMap::<_, Vec<_>>::new(), 0, 0);
    let (mut arrivals, mut idle) = (consumer.stream(), pin!(sleep(Duration::from_secs(1))));
    while count < MAX_BATCH_MESSAGES && bytes < MAX_BATCH_BYTES {
        let arrival = tokio::select! {
            biased;
            Some(arrival) = arrivals.next() => arrival,
            () = std::future::ready(()), if count > 0 => break,
            () = &mut idle => break,
        };
        match arrival.map(|message| Received::from(&message)) {
            Ok(message) => {
                (count, bytes) = (count + 1, bytes + message.size());
                batch.entry((message.topic.clone(), message.partition)).or_default().push(message);
            }
            Err(fatal @ KafkaError::MessageConsumptionFatal(_)) => return Err(fatal.into()),
            // The client has logged it, and recovers by itself.
            Err(_) => {}
        }
    }
    Ok(batch)
}
