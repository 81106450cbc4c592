//! Events through the API and Kafka. Every acknowledged one counts once.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use chrono::{SecondsFormat, Utc};
use rand::{RngExt, rngs::StdRng};
use serde_json::{Value, json};

use crate::caller::{Call, Caller, text};
use crate::run::Run;

const PRODUCTS: usize = 12;
const TYPES: [&str; 3] = ["PRODUCT_VIEWED", "PRODUCT_LIKED", "PAYMENT_SUCCEEDED"];
const RULE: &str = "every acknowledged event counts once";

pub struct Events<'a> {
    run: &'a Run,
    /// Of every event, so that all lie in one period.
    time: String,
    serial: Cell<u64>,
    /// With whether it was acknowledged.
    sent: RefCell<BTreeMap<Event, bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    id: u64,
    product: usize,
    /// Its place in [`TYPES`].
    kind: usize,
    price: u64,
}

/// Views, likes and sales of each product.
type Totals = [[u64; 3]; PRODUCTS];

impl<'a> Events<'a> {
    pub fn new(run: &'a Run) -> Self {
        let time = Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true);
        Self { run, time, serial: Cell::new(0), sent: RefCell::default() }
    }

    pub async fn load(&self) {
        tokio::join!(self.send("shop"), self.send("game"), self.produce(), self.watch());
    }

    pub async fn check(&self) {
        let mut caller = self.run.caller("event check");
        self.check_totals().await;
        let [acknowledged, in_doubt] = [true, false].map(|wanted| {
            Vec::from_iter(self.sent.borrow().iter().filter(|(_, is)| **is == wanted).map(|(event, _)| *event))
        });
        self.run.count("events acknowledged", acknowledged.len());
        self.run.count("events in doubt", in_doubt.len());
        for batch in acknowledged.chunks(5000) {
            let answer = caller.insist(&Call::post("/v1/events", self.body(batch))).await.success();
            self.run.require(answer["duplicates"] == batch.len(), RULE, || format!("sent again, they got {answer}"));
        }
        // Which leaves no doubt, so the totals must now be exact.
        for batch in in_doubt.chunks(5000) {
            caller.insist(&Call::post("/v1/events", self.body(batch))).await.success();
            self.record(batch, true);
        }
        self.check_totals().await;
    }

    pub async fn check_totals(&self) {
        self.run.settle().await;
        let (mut least, mut most) = (Totals::default(), Totals::default());
        for (event, is_acknowledged) in self.sent.borrow().iter() {
            let amount = if TYPES[event.kind] == "PAYMENT_SUCCEEDED" { event.price } else { 1 };
            most[event.product][event.kind] += amount;
            least[event.product][event.kind] += amount * u64::from(*is_acknowledged);
        }
        for (web, period) in self.run.webs.iter().flat_map(|web| ["hourly", "daily", "yearly"].map(|it| (web, it))) {
            for product in 0..PRODUCTS {
                let path = format!("/v1/boards/default/rankings/{period}/products/product{product}?at={}", self.time);
                let metrics = &web.get(&path).await.success()["metrics"];
                let sales = text(&metrics["sales"]).parse().unwrap();
                let got = [metrics["views"].as_u64().unwrap(), metrics["likes"].as_u64().unwrap(), sales];
                let (least, most) = (least[product], most[product]);
                let is_within = (0..TYPES.len()).all(|kind| (least[kind]..=most[kind]).contains(&got[kind]));
                self.run.require(is_within, RULE, || format!("{path} has {got:?}, not {least:?} to {most:?}"));
            }
        }
    }

    async fn send(&self, name: &str) {
        let mut caller = self.run.caller(name);
        while caller.rest(150).await {
            let batch = self.invent(&mut caller.rng);
            self.post(&mut caller, &batch).await;
        }
    }

    /// Some go both ways at once.
    async fn produce(&self) {
        let Some(kafka) = &self.run.kafka else { return };
        let mut caller = self.run.caller("producer");
        while caller.rest(150).await {
            let batch = self.invent(&mut caller.rng);
            kafka.send(&kafka.events, &batch[0].id.to_string(), &self.body(&batch)).await;
            self.record(&batch, true);
            self.run.count("events sent through Kafka", batch.len());
            if caller.rng.random_bool(0.1) {
                self.post(&mut caller, &batch).await;
            }
        }
    }

    /// Keeps the periods in both processes' memory, which must then follow the log through every fault.
    async fn watch(&self) {
        let mut caller = self.run.caller("shop window");
        while caller.rest(300).await {
            let period = ["hourly", "daily", "yearly"][caller.rng.random_range(0..3)];
            caller.insist(&Call::get(format!("/v1/boards/default/rankings/{period}?at={}", self.time))).await.success();
        }
    }

    async fn post(&self, caller: &mut Caller<'_>, batch: &[Event]) {
        let mut call = Call::post("/v1/events", self.body(batch));
        // Their ids alone must make a repeat harmless.
        if caller.rng.random() {
            call = call.without_key();
        }
        let answer = caller.attempt(&call).await.map(|answer| answer.success());
        assert!(answer.as_ref().is_none_or(|answer| answer["rejected"] == json!([])), "{answer:?}");
        self.record(batch, answer.is_some());
    }

    fn record(&self, batch: &[Event], is_acknowledged: bool) {
        batch.iter().for_each(|event| *self.sent.borrow_mut().entry(*event).or_default() |= is_acknowledged);
    }

    fn invent(&self, rng: &mut StdRng) -> Vec<Event> {
        let size = rng.random_range(1..=8);
        let event = |_| Event {
            id: self.serial.replace(self.serial.get() + 1),
            product: rng.random_range(0..PRODUCTS),
            kind: rng.random_range(0..TYPES.len()),
            price: rng.random_range(1..1000),
        };
        (0..size).map(event).collect()
    }

    fn body(&self, batch: &[Event]) -> Value {
        let event = |Event { id, product, kind, price }: &Event| {
            let product = format!("product{product}");
            json!({"id": id, "type": TYPES[*kind], "product": product, "price": price, "occurred_at": self.time})
        };
        json!({"events": Vec::from_iter(batch.iter().map(event))})
    }
}
