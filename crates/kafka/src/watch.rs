//! Writes down what a worker sees of each topic, for the console of any process.

use std::{future::ready, sync::Arc, time::Duration};

use anyhow::Result;
use fanfare_platform::Error;
use fanfare_types::{
    health::{StoreDetail, StoreState},
    kafka::{KafkaTopic, TopicContent, TopicState},
};
use futures::future::join_all;
use parking_lot::Mutex;
use rdkafka::consumer::BaseConsumer;
use tokio::time::sleep;

use crate::{Intake, client_log::ClientLog, connection::off_thread, dead_letters, offsets};

const INTERVAL: Duration = Duration::from_secs(3);

impl Intake {
    pub(crate) async fn watch(&self) {
        let mut topics = self.look().await;
        let latest = Arc::new(Mutex::new(health(&topics)));
        let shown = latest.clone();
        self.backend.platform.watch_store("kafka", move || ready(Ok(shown.lock().clone())));
        loop {
            // Whatever else uses Postgres says that it is away.
            if let Err(error) = self.report(&topics).await {
                tracing::debug!(%error, "cannot report on the Kafka topics");
            }
            if topics.iter().any(|it| it.content == TopicContent::DeadLetters && it.state == TopicState::Missing)
                && let Err(error) = dead_letters::create_topic(&self.settings).await
            {
                tracing::warn!(topic = self.settings.dead_letter_topic, "cannot create the topic: {error:#}");
            }
            sleep(INTERVAL).await;
            topics = self.look().await;
            *latest.lock() = health(&topics);
        }
    }

    async fn look(&self) -> Vec<KafkaTopic> {
        let mut topics = vec![(self.settings.dead_letter_topic.clone(), TopicContent::DeadLetters)];
        for source in &self.settings.sources {
            topics.extend(source.topics.iter().map(|name| (name.clone(), source.kind.into())));
        }
        join_all(topics.into_iter().map(|(name, content)| self.look_at(name, content))).await
    }

    async fn look_at(&self, name: String, content: TopicContent) -> KafkaTopic {
        let (client, topic) = (self.observer.clone(), name.clone());
        let (state, waiting, cause) = match off_thread(move || waiting(&client, &topic, content)).await {
            Ok(Some(waiting)) => (TopicState::Working, Some(waiting), None),
            Ok(None) => (TopicState::Missing, Some(0), None),
            Err(error) => (TopicState::Unreachable, None, Some(format!("{error:#}"))),
        };
        KafkaTopic { name, content, state, waiting, cause }
    }

    /// Also forgets the topics that no worker reads any longer.
    async fn report(&self, topics: &[KafkaTopic]) -> fanfare_platform::Result<()> {
        let db = self.backend.platform.db();
        for topic in topics {
            sqlx::query!(
                "insert into kafka_topics (name, content, state, waiting, cause, checked_at)
                 values ($1, $2, $3, $4, $5, now())
                 on conflict (name) do update
                 set content = $2, state = $3, waiting = coalesce($4, kafka_topics.waiting), cause = $5, checked_at = now()",
                topic.name,
                topic.content.as_str(),
                topic.state.as_str(),
                topic.waiting,
                topic.cause,
            )
            .execute(db)
            .await?;
        }
        sqlx::query!("delete from kafka_topics where checked_at < now() - interval '1 minute'").execute(db).await?;
        Ok(())
    }

    /// `None` ends the pause. If Postgres is the cause, there is no console to tell.
    pub(crate) async fn report_pause(&self, topic: &str, cause: Option<&Error>) {
        let report = sqlx::query!(
            "update kafka_topics set pause_cause = $2, paused_at = case when $2::text is not null then now() end
             where name = $1",
            topic,
            cause.map(|cause| format!("{:.300}", cause.to_string())),
        );
        report.execute(self.backend.platform.db()).await.ok();
    }
}

fn health(topics: &[KafkaTopic]) -> (StoreState, StoreDetail) {
    let causes: Vec<_> = topics.iter().filter_map(|topic| topic.cause.as_ref()).collect();
    let Some(cause) = causes.first() else {
        return (StoreState::Working, StoreDetail::Lag(topics.iter().map(KafkaTopic::lag).sum()));
    };
    let state = if causes.len() == topics.len() { StoreState::Away } else { StoreState::Degraded };
    (state, StoreDetail::Error((*cause).clone()))
}

/// Blocks. `None` if there is no such topic.
fn waiting(client: &BaseConsumer<ClientLog>, topic: &str, content: TopicContent) -> Result<Option<i64>> {
    // The client queues its errors and its log until it is polled.
    while client.poll(Duration::from_millis(1)).is_some() {}
    let Some(held) = offsets::held(client, topic)? else { return Ok(None) };
    Ok(Some(match content {
        TopicContent::DeadLetters => held.iter().map(|held| held.end - held.start).sum(),
        _ => offsets::lag(client, topic, &held)?,
    }))
}
