//! What the workers have reported about Kafka. A web process needs no connection to the brokers to show it.

use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    kafka::{KafkaTopic, TopicState},
    overview::Concern,
};

use crate::Backend;

impl Backend {
    /// A topic that no worker has reported on for a day is taken to be out of use.
    pub async fn kafka_topics(&self, _: Proof<can::ReadJobs>) -> Result<Vec<KafkaTopic>> {
        let rows = sqlx::query!(
            r#"select name, content, waiting, coalesce(cause, case when is_paused then pause_cause end) as cause,
                      case when checked_at < now() - interval '1 minute' then 'unwatched'
                           when state = 'working' and is_paused then 'paused'
                           else state end as "state!"
               from kafka_topics, lateral (select paused_at > now() - interval '1 minute' as is_paused) as pause
               where checked_at > now() - interval '1 day'
               order by content = 'dead_letters', name"#,
        );
        let topics = rows.fetch_all(self.platform.db()).await?.into_iter().map(|row| {
            let (content, state) = (row.content.parse()?, row.state.parse()?);
            Ok(KafkaTopic { name: row.name, content, state, waiting: row.waiting, cause: row.cause })
        });
        topics.collect()
    }

    /// Brokers that are away show among the stores.
    pub(crate) async fn kafka_concerns(&self, proof: Proof<can::ReadJobs>) -> Result<Vec<Concern>> {
        let topics = self.kafka_topics(proof).await?;
        let letters: i64 = topics.iter().map(KafkaTopic::dead_letters).sum();
        let stuck = topics.into_iter().filter(|it| !matches!(it.state, TopicState::Working | TopicState::Unreachable));
        let stuck = stuck.map(|topic| Concern::StuckTopic(topic.name));
        Ok(stuck.chain((letters > 0).then_some(Concern::DeadLetters(letters))).collect())
    }
}
