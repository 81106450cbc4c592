//! Asks the brokers where a topic's partitions begin and end. Everything here blocks.

use std::{ops::Range, time::Duration};

use anyhow::{Context, Result, bail};
use rdkafka::{Offset, TopicPartitionList, consumer::Consumer, error::RDKafkaErrorCode};

use crate::client_log::ClientLog;

pub const TIMEOUT: Duration = Duration::from_secs(10);

/// The offsets that each partition holds, by its number. `None` if there is no such topic.
pub fn held(client: &impl Consumer<ClientLog>, topic: &str) -> Result<Option<Vec<Range<i64>>>> {
    let metadata = client.fetch_metadata(Some(topic), TIMEOUT)?;
    let described = metadata.topics().first().context("the broker did not describe the topic")?;
    match described.error().map(RDKafkaErrorCode::from) {
        None => {}
        Some(RDKafkaErrorCode::UnknownTopicOrPartition) => return Ok(None),
        Some(error) => bail!(error),
    }
    let edge = |edge| {
        let asked = list(topic, vec![edge; described.partitions().len()])?;
        numbers(&client.offsets_for_times(asked, TIMEOUT)?)
    };
    let (starts, ends) = (edge(Offset::Beginning)?, edge(Offset::End)?);
    Ok(Some(starts.into_iter().zip(ends).map(|(start, end)| start..end).collect()))
}

/// How many of the offsets that are held the client's group has not committed.
pub fn lag(client: &impl Consumer<ClientLog>, topic: &str, held: &[Range<i64>]) -> Result<i64> {
    let asked = list(topic, vec![Offset::Invalid; held.len()])?;
    let committed = numbers(&client.committed_offsets(asked, TIMEOUT)?)?;
    Ok(held.iter().zip(committed).map(|(held, next)| (held.end - next.max(held.start)).max(0)).sum())
}

/// One offset for each partition, in order.
pub fn list(topic: &str, offsets: impl IntoIterator<Item = Offset>) -> Result<TopicPartitionList> {
    let mut list = TopicPartitionList::new();
    for (partition, offset) in (0..).zip(offsets) {
        list.add_partition_offset(topic, partition, offset)?;
    }
    Ok(list)
}

/// In order of partition. Where there is no offset, 0.
pub fn numbers(list: &TopicPartitionList) -> Result<Vec<i64>> {
    let mut partitions = list.elements();
    partitions.sort_by_key(|partition| partition.partition());
    let numbers = partitions.iter().map(|partition| {
        partition.error()?;
        Ok(partition.offset().to_raw().unwrap_or_default().max(0))
    });
    numbers.collect()
}
