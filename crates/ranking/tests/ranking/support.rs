use std::{
    ops::Deref,
    sync::atomic::{AtomicU64, Ordering},
};

use chrono::{DateTime, Utc};
use fanfare_platform::{Clock, Platform, Proof, Result, background::Background};
use fanfare_ranking::Ranking;
use fanfare_testing::{TestStores, TestWorkers};
use fanfare_types::{
    BoardId,
    ranking::{BatchOutcome, EventBatch, Period, RankingPage, RankingRequest, Selection, Standing},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// It derefs to the engine of the process that runs the workers.
pub struct Shop {
    ranking: Ranking,
    /// A second process, which only serves.
    pub other: Ranking,
    pub platform: Platform,
    pub clock: Clock,
    workers: Option<TestWorkers>,
    pub stores: TestStores,
}

impl Shop {
    pub async fn open(now: &str) -> Self {
        let (stores, clock) = (TestStores::start().await, Clock::default());
        clock.set(time(now));
        let (platform, other) = (stores.platform(&clock).await, Ranking::new(stores.platform(&clock).await));
        let mut shop = Self { ranking: Ranking::new(platform.clone()), other, platform, clock, workers: None, stores };
        shop.start_workers();
        shop
    }

    pub fn start_workers(&mut self) {
        let mut background = Background::new(self.platform.clone());
        self.ranking.register(&mut background);
        self.workers = Some(TestWorkers::start(background));
    }

    pub fn stop_workers(&mut self) {
        self.workers = None;
    }

    pub async fn settle(&self) {
        self.workers.as_ref().unwrap().settle().await;
    }

    /// Returns once they show in reads.
    pub async fn send(&self, events: impl IntoIterator<Item = Value>) -> BatchOutcome {
        let outcome = self.other.count_events(Proof::system(), batch(events)).await.unwrap();
        self.settle().await;
        outcome
    }

    pub async fn page(&self, board: &str, period: Period, at: Option<&str>) -> RankingPage {
        let request = RankingRequest { at: at.map(|at| at.parse().unwrap()), limit: Some(1000), ..Default::default() };
        self.other.ranking(Proof::system(), id(board), period, request).await.unwrap()
    }

    /// The default board's products and scores on a day.
    pub async fn day(&self, date: &str) -> Vec<(String, f64)> {
        let items = self.page("default", Period::Daily, Some(date)).await.items;
        items.iter().map(|item| (item.product.id.to_string(), item.score)).collect()
    }

    pub async fn today(&self, board: &str) -> Vec<String> {
        self.page(board, Period::Daily, None).await.items.iter().map(|item| item.product.id.to_string()).collect()
    }

    pub async fn standing_of(&self, product: &str, period: Period, at: Option<&str>) -> Standing {
        self.other.standing(Proof::system(), selection(period, at), id(product)).await.unwrap()
    }

    pub async fn weigh(&self, version: Value) -> i32 {
        self.add_version(Proof::system(), &default(), from(version)).await.unwrap().version
    }

    pub async fn sql(&self, statement: &'static str) {
        sqlx::raw_sql(statement).execute(self.platform.db()).await.unwrap();
    }
}

impl Deref for Shop {
    type Target = Ranking;

    fn deref(&self) -> &Ranking {
        &self.ranking
    }
}

pub fn time(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}

pub fn from<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

pub fn id<T: DeserializeOwned>(text: &str) -> T {
    from(json!(text))
}

pub fn default() -> BoardId {
    id("default")
}

pub fn selection(period: Period, at: Option<&str>) -> Selection {
    Selection { board: default(), period, at: at.map(|at| at.parse().unwrap()), weights_version: None }
}

pub fn batch(events: impl IntoIterator<Item = Value>) -> EventBatch {
    EventBatch { events: events.into_iter().collect() }
}

/// With an id of its own. An empty time is left out.
pub fn event(kind: &str, product: &str, at: &str) -> Value {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    let at = Some(at).filter(|at| !at.is_empty());
    json!({"id": SERIAL.fetch_add(1, Ordering::Relaxed), "type": kind, "product": product, "occurred_at": at})
}

pub fn views(counts: &[(&str, usize)], at: &str) -> Vec<Value> {
    let each = counts.iter().flat_map(|(product, count)| std::iter::repeat_n(*product, *count));
    each.map(|product| event("PRODUCT_VIEWED", product, at)).collect()
}

pub fn sale(product: &str, price: &str, at: &str) -> Value {
    with(event("PAYMENT_SUCCEEDED", product, at), json!({"price": price}))
}

pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

pub fn scores(scores: &[(&str, f64)]) -> Vec<(String, f64)> {
    scores.iter().map(|(product, score)| ((*product).to_owned(), *score)).collect()
}

#[track_caller]
pub fn code<T>(outcome: Result<T>) -> String {
    outcome.err().expect("a refusal").code().expect("a refusal, not a failure").to_owned()
}
