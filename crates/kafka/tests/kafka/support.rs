use std::{ops::Deref, time::Duration};

use fanfare_backend::Backend;
use fanfare_kafka::{Columns, Connection, DeadLetter, DeadLetters, Intake, Kind, Settings, Source};
use fanfare_platform::{Clock, Proof, background::CancellationToken};
use fanfare_testing::{TestKafka, TestStores, eventually, settle};
use fanfare_types::{
    PageRequest,
    kafka::{KafkaTopic, TopicState},
    ranking::{Period, Selection},
};
use rdkafka::{
    consumer::{BaseConsumer, Consumer},
    producer::FutureRecord,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::{JoinHandle, spawn_blocking};

pub const PATIENCE: Duration = Duration::from_secs(60);
/// When the events of these tests occur.
pub const DAY: &str = "2026-03-01";

/// It derefs to its [`Backend`]. Nothing is consumed until a test says so.
pub struct Site {
    pub kafka: TestKafka,
    pub settings: Settings,
    backend: Backend,
    pub stores: TestStores,
}

pub struct Worker {
    stop: CancellationToken,
    running: JoinHandle<()>,
}

impl Site {
    /// `None` without Java.
    pub async fn open(kinds: &[Kind]) -> Option<Self> {
        let (kafka, stores) = (TestKafka::start().await?, TestStores::start().await);
        let backend = Backend::connect(stores.config(&Clock::default())).await.unwrap();
        let running = backend.clone();
        tokio::spawn(async move { running.background.run(CancellationToken::new()).await });
        let topics = [(Kind::Events, &kafka.events), (Kind::Posts, &kafka.posts), (Kind::Follows, &kafka.follows)];
        let source = |(kind, topic): (Kind, &String)| {
            kinds.contains(&kind).then(|| Source { kind, topics: vec![topic.clone()], columns: Columns::default() })
        };
        let settings = Settings {
            connection: Connection { brokers: kafka.broker.address.clone(), tls: None, credentials: None },
            group: kafka.group.clone(),
            sources: topics.into_iter().filter_map(source).collect(),
            dead_letter_topic: kafka.dead_letters.clone(),
            longest_stall: Settings::LONGEST_STALL,
        };
        Some(Self { kafka, settings, backend, stores })
    }

    pub fn map_columns(&mut self, text: &str) {
        let source = &mut self.settings.sources[0];
        source.columns = Columns::parse(source.kind, text).unwrap();
    }

    pub fn start_worker(&self) -> Worker {
        let (intake, stop) = (Intake::new(self.backend.clone(), self.settings.clone()), CancellationToken::new());
        Worker { running: tokio::spawn(intake.unwrap().run(stop.clone())), stop }
    }

    /// Runs a worker until all that was sent shows in reads.
    pub async fn consume(&self) {
        let worker = self.start_worker();
        self.caught_up().await;
        // The worker creates their topic in its own time.
        self.dead_letters().await;
        worker.stop().await;
    }

    pub async fn caught_up(&self) {
        self.kafka.consumed().await;
        settle(&self.background).await;
    }

    /// To partition 0, and so in order.
    pub async fn send(&self, topic: &str, values: impl IntoIterator<Item = Value>) {
        for value in values {
            self.send_bytes(topic, None, Some(value.to_string().as_bytes())).await;
        }
    }

    pub async fn send_bytes(&self, topic: &str, key: Option<&str>, payload: Option<&[u8]>) {
        self.kafka.send_record(FutureRecord { key, payload, ..FutureRecord::to(topic).partition(0) }).await;
    }

    pub async fn totals(&self, product: &str) -> Value {
        let at = Some(DAY.parse().unwrap());
        let selection = Selection { board: id("default"), period: Period::Daily, at, weights_version: None };
        json!(self.ranking.standing(Proof::system(), selection, id(product)).await.unwrap().metrics)
    }

    pub async fn views(&self) -> Value {
        self.totals("hat").await["views"].clone()
    }

    /// Newest first.
    pub async fn posts_by(&self, author: &str) -> Vec<Value> {
        let page = self.feed.posts_by(Proof::system(), &id(author), PageRequest::default()).await.unwrap();
        page.items.iter().map(|post| json!(post)).collect()
    }

    pub async fn bodies_by(&self, author: &str) -> Vec<String> {
        self.posts_by(author).await.iter().map(|post| post["body"].as_str().unwrap().to_owned()).collect()
    }

    pub async fn following(&self, user: &str) -> Vec<String> {
        let page = self.feed.following(Proof::system(), &id(user), PageRequest::default()).await.unwrap();
        let mut ids: Vec<_> = page.items.iter().map(|user| user.id.to_string()).collect();
        ids.sort();
        ids
    }

    pub async fn dead_letters(&self) -> DeadLetters {
        eventually("the dead letters have a topic", async || DeadLetters::open(self.settings.clone()).await.ok()).await
    }

    /// In the order of their origins.
    pub async fn letters(&self) -> Vec<DeadLetter> {
        let (mut topic, mut letters) = (self.dead_letters().await, Vec::new());
        while let Some(letter) = topic.read().await.unwrap() {
            letters.push(letter);
        }
        letters.sort_by_key(|it| (it.origin.topic.clone(), it.origin.offset, it.origin.entry));
        letters
    }

    pub async fn codes(&self) -> Vec<String> {
        self.letters().await.into_iter().map(|letter| letter.code).collect()
    }

    /// Waits until the console would show this.
    pub async fn reported(&self, name: &str, state: TopicState, waiting: Option<i64>) -> KafkaTopic {
        let is_so = |topic: &KafkaTopic| (&*topic.name, topic.state, topic.waiting) == (name, state, waiting);
        let ask = async || self.kafka_topics(Proof::system()).await.unwrap().into_iter().find(is_so);
        eventually(&format!("{name} is {state}, with {waiting:?} waiting"), ask).await
    }

    pub async fn await_members(&self, count: usize) {
        let members = async || {
            let (client, group): (BaseConsumer, _) = (self.kafka.config().create().unwrap(), self.kafka.group.clone());
            let ask =
                move || Some(client.fetch_group_list(Some(&group), PATIENCE).ok()?.groups().first()?.members().len());
            spawn_blocking(ask).await.unwrap().filter(|members| *members == count)
        };
        eventually(&format!("the group has {count} members"), members).await;
    }
}

impl Deref for Site {
    type Target = Backend;

    fn deref(&self) -> &Backend {
        &self.backend
    }
}

impl Worker {
    pub async fn stop(self) {
        self.stop.cancel();
        self.running.await.unwrap();
    }
}

pub fn from<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

pub fn id<T: DeserializeOwned>(text: &str) -> T {
    from(json!(text))
}

pub fn view(id: impl ToString) -> Value {
    json!({"id": id.to_string(), "type": "PRODUCT_VIEWED", "product": "hat", "occurred_at": format!("{DAY}T12:00:00Z")})
}

pub fn follow(follower: &str, followee: &str) -> Value {
    json!({"follower": follower, "followee": followee})
}

pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}
