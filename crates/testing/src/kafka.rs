//! Topics and a consumer group for one test alone, on a real broker.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use rdkafka::admin::{AdminClient, AdminOptions, NewTopic, TopicReplication};
use rdkafka::client::DefaultClientContext;
use rdkafka::consumer::{BaseConsumer, Consumer, ConsumerContext, Rebalance};
use rdkafka::producer::{FutureProducer, FutureRecord};
use rdkafka::{ClientConfig, ClientContext, Offset, TopicPartitionList};
use serde_json::Value;
use tokio::task::spawn_blocking;

use crate::JavaServer;
use crate::kafka_broker::{BROKER, KafkaBroker};

const PATIENCE: Duration = Duration::from_secs(120);

pub struct TestKafka {
    pub broker: &'static KafkaBroker,
    pub group: String,
    pub events: String,
    pub posts: String,
    pub follows: String,
    /// Fanfare creates this one.
    pub dead_letters: String,
    pub producer: FutureProducer,
}

impl TestKafka {
    pub const PARTITIONS: i32 = 3;

    /// `None` without Java: the test returns, and is reported as not run.
    pub async fn start() -> Option<Self> {
        static STARTED: AtomicU32 = AtomicU32::new(0);
        if !JavaServer::is_installed("kafka") {
            return None;
        }
        let broker = spawn_blocking(|| &*BROKER).await.expect("Kafka starts");
        let group = format!("test{}", STARTED.fetch_add(1, Ordering::Relaxed));
        let [events, posts, follows, dead_letters] =
            ["events", "posts", "follows", "dead-letters"].map(|name| format!("{group}.{name}"));
        let mut config = config_for(broker);
        config.set("enable.idempotence", "true").set("message.max.bytes", "20000000").set("linger.ms", "1");
        let producer = config.create().expect("a producer");
        let kafka = Self { broker, group, events, posts, follows, dead_letters, producer };
        for topic in kafka.topics() {
            kafka.create_topic(topic, &[]).await;
        }
        Some(kafka)
    }

    /// For a server's environment.
    pub fn variables(&self) -> Vec<(&'static str, String)> {
        vec![
            ("FANFARE_KAFKA_BROKERS", self.broker.address.clone()),
            ("FANFARE_KAFKA_GROUP", self.group.clone()),
            ("FANFARE_KAFKA_EVENT_TOPICS", self.events.clone()),
            ("FANFARE_KAFKA_POST_TOPICS", self.posts.clone()),
            ("FANFARE_KAFKA_FOLLOW_TOPICS", self.follows.clone()),
            ("FANFARE_KAFKA_DEAD_LETTER_TOPIC", self.dead_letters.clone()),
        ]
    }

    /// For clients of a test's own.
    pub fn config(&self) -> ClientConfig {
        config_for(self.broker)
    }

    pub fn admin(&self) -> AdminClient<DefaultClientContext> {
        self.config().create().expect("an admin client")
    }

    pub async fn create_topic(&self, name: &str, settings: &[(&str, &str)]) {
        let topic = NewTopic::new(name, Self::PARTITIONS, TopicReplication::Fixed(1));
        let topic = settings.iter().fold(topic, |topic, (name, value)| topic.set(name, value));
        let options = AdminOptions::new().request_timeout(Some(PATIENCE)).operation_timeout(Some(PATIENCE));
        let mut outcomes = self.admin().create_topics([&topic], &options).await.expect("Kafka answers");
        outcomes.remove(0).expect("the topic is created");
    }

    /// Returns once the broker has it. Messages of one key keep their order.
    pub async fn send(&self, topic: &str, key: &str, value: &Value) {
        self.send_record(FutureRecord::to(topic).key(key).payload(value.to_string().as_bytes())).await;
    }

    pub async fn send_record(&self, record: FutureRecord<'_, str, [u8]>) {
        self.producer.send(record, PATIENCE).await.map_err(|(error, _)| error).expect("Kafka takes the message");
    }

    /// Joins the group, takes a share of the partitions, and leaves without committing: two rebalances.
    pub async fn rebalance(&self) {
        let member: BaseConsumer<Visitor> =
            self.group_config().create_with_context(Visitor::default()).expect("a consumer");
        member.subscribe(&self.topics()).expect("the topics have valid names");
        let visit = move || {
            wait_until("the group rebalances", || {
                member.poll(Duration::from_millis(50));
                member.context().has_joined.load(Ordering::Relaxed)
            })
        };
        spawn_blocking(visit).await.expect("the group rebalances");
    }

    /// How many offsets of the three topics the group has yet to commit.
    pub async fn lag(&self) -> i64 {
        let measure = self.lag_meter();
        spawn_blocking(move || wait_for("Kafka tells the lag", &measure)).await.expect("a lag")
    }

    /// Returns once the group has committed all that was sent. Reads show it after the next `settle`.
    pub async fn consumed(&self) {
        let measure = self.lag_meter();
        let wait = move || wait_until("the group has committed everything", || measure() == Some(0));
        spawn_blocking(wait).await.expect("the topics are consumed");
    }

    fn lag_meter(&self) -> impl Fn() -> Option<i64> + use<> {
        let client: BaseConsumer = self.group_config().create().expect("a consumer");
        let mut partitions = TopicPartitionList::new();
        for topic in self.topics() {
            partitions.add_partition_range(topic, 0, Self::PARTITIONS - 1);
        }
        move || {
            let committed = client.committed_offsets(partitions.clone(), PATIENCE).ok()?;
            let lags = committed.elements().into_iter().map(|partition| {
                let (_, end) = client.fetch_watermarks(partition.topic(), partition.partition(), PATIENCE).ok()?;
                Some(if let Offset::Offset(next) = partition.offset() { (end - next).abs() } else { end })
            });
            lags.sum()
        }
    }

    fn group_config(&self) -> ClientConfig {
        self.config().set("group.id", &self.group).set("enable.auto.commit", "false").clone()
    }

    fn topics(&self) -> [&str; 3] {
        [&self.events, &self.posts, &self.follows]
    }
}

impl Drop for TestKafka {
    fn drop(&mut self) {
        self.broker.server.print_log_if_failing();
    }
}

#[derive(Default)]
struct Visitor {
    has_joined: AtomicBool,
}

impl ClientContext for Visitor {}

impl ConsumerContext for Visitor {
    fn post_rebalance(&self, _: &BaseConsumer<Self>, rebalance: &Rebalance<'_>) {
        self.has_joined.fetch_or(matches!(rebalance, Rebalance::Assign(_)), Ordering::Relaxed);
    }
}

fn config_for(broker: &KafkaBroker) -> ClientConfig {
    ClientConfig::new().set("bootstrap.servers", &broker.address).clone()
}

fn wait_until(expectation: &str, is_so: impl Fn() -> bool) {
    wait_for(expectation, || is_so().then_some(()));
}

/// Blocks, as the client's calls do.
fn wait_for<T>(expectation: &str, ask: impl Fn() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "waited in vain until {expectation}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
