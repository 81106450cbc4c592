//! Random histories, in which the engine must agree with a plain recomputation after every step.

use chrono::{DateTime, Days, TimeDelta, Utc};
use chrono_tz::Tz;
use fanfare_platform::Proof;
use fanfare_types::ranking::{Amount, At, MetricsBatch, Period, RankingRequest, Selection};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use crate::{
    plain::{Board, Row, Version, When, World},
    support::{Shop, event, from, id, with},
};

const STEPS: usize = 45;
/// Some share a prefix, and some sort differently by bytes than by letters.
const PRODUCTS: [&str; 14] = ["a", "B", "a1", "a10", "a2", "z", "é", "가", "10", "9", "mug", "Mug", "tea", "x y"];

#[tokio::test]
async fn across_the_turn_of_the_year() {
    run(1, "2026-12-29T20:00:00Z", [Tz::Asia__Seoul, Tz::America__Los_Angeles, Tz::Pacific__Kiritimati]).await;
}

#[tokio::test]
async fn across_clocks_going_back_and_the_turn_of_the_month() {
    run(2, "2026-10-30T09:00:00Z", [Tz::America__New_York, Tz::Asia__Kathmandu, Tz::America__Havana]).await;
}

#[tokio::test]
async fn across_clocks_going_forward_by_half_an_hour() {
    run(3, "2026-10-01T15:00:00Z", [Tz::Australia__Lord_Howe, Tz::UTC, Tz::Australia__Adelaide]).await;
}

#[tokio::test]
async fn across_a_midnight_that_is_skipped() {
    run(4, "2026-09-04T01:00:00Z", [Tz::America__Santiago, Tz::Asia__Kolkata, Tz::Pacific__Chatham]).await;
}

struct History {
    shop: Shop,
    world: World,
    boards: [Board; 2],
    zones: [Tz; 3],
    random: StdRng,
}

async fn run(seed: u64, start: &str, zones: [Tz; 3]) {
    let seed = seed + std::env::var("SEED").map_or(0, |seed| seed.parse::<u64>().unwrap() * 100);
    let (starts_at, ends_at) = (DateTime::<Utc>::MIN_UTC, DateTime::<Utc>::MAX_UTC);
    let board = |id, zone, category| {
        let versions = vec![Version { starts_at, ends_at, weights: [0.1, 0.2, 0.7, 0.0], top: 100, rate: 0.1 }];
        Board { id, zone, category, versions, recomputes: Vec::new(), excluded: Default::default() }
    };
    let boards = [board("default", zones[0], None), board("kitchen", zones[1], Some("kitchen"))];
    let (shop, random) = (Shop::open(start).await, StdRng::seed_from_u64(seed));
    let mut history = History { shop, world: World::default(), boards, zones, random };
    for index in 0..2 {
        history.save_board(index).await;
    }
    for _ in 0..8 {
        history.reshelve().await;
    }
    for step in 0..STEPS {
        history.send_events().await;
        let board = history.random.random_range(0..2);
        match history.random.random_range(0..12) {
            0..3 => history.add_version(board).await,
            3..5 => history.reshelve().await,
            5 => history.import_metrics(step).await,
            6 => history.exclude(board).await,
            7 => {
                history.boards[board].zone = *history.zones.choose(&mut history.random).unwrap();
                history.save_board(board).await;
            }
            _ => history.shop.fold_totals(Proof::system()).await.unwrap(),
        }
        history.pass_time();
        history.shop.settle().await;
        history.compare(&format!("seed {seed}, step {step}")).await;
    }
}

impl History {
    fn product(&mut self) -> &'static str {
        PRODUCTS[(self.random.random::<f64>().powi(2) * PRODUCTS.len() as f64) as usize]
    }

    /// Mostly just now, and else up to four days late.
    fn moment(&mut self) -> DateTime<Utc> {
        let longest = *[1, 3600, 4 * 86_400].choose(&mut self.random).unwrap();
        self.shop.clock.now() - TimeDelta::seconds(self.random.random_range(0..longest))
    }

    /// Often to the very start of a quarter-hour, where periods turn.
    fn pass_time(&mut self) {
        let second = self.shop.clock.now().timestamp() + self.random.random_range(900..6 * 3600);
        let unit = *[1, 900, 3600].choose(&mut self.random).unwrap();
        self.shop.clock.set(DateTime::from_timestamp((second + unit - 1) / unit * unit, 0).unwrap());
    }

    async fn send_events(&mut self) {
        let mut events = Vec::new();
        for _ in 0..self.random.random_range(0..20) {
            let (product, at) = (self.product(), self.moment());
            let (cents, quantity) = (self.random.random_range(0..5000_i64), self.random.random_range(1..4_i64));
            let (kind, totals) = match self.random.random_range(0..12) {
                0..6 => ("PRODUCT_VIEWED", [1, 0, 0, 0]),
                6..8 => ("PRODUCT_LIKED", [0, 1, 0, 0]),
                8 => ("PRODUCT_UNLIKED", [0, -1, 0, 0]),
                9..11 => ("PAYMENT_SUCCEEDED", [0, 0, cents * quantity, quantity]),
                _ => ("PAYMENT_REFUNDED", [0, 0, -cents * quantity, -quantity]),
            };
            let terms = json!({"price": cents as f64 / 100.0, "quantity": quantity});
            let event = with(event(kind, product, &at.to_rfc3339()), terms);
            events.extend(std::iter::repeat_n(event, self.random.random_range(1..3)));
            self.world.facts.push((When::Time(at), product.to_owned(), totals));
        }
        self.shop.count_events(Proof::system(), crate::support::batch(events)).await.unwrap();
    }

    async fn import_metrics(&mut self, step: usize) {
        let (date, product) = (self.moment().date_naive() - Days::new(1), format!("imported-{step}"));
        let row = json!({"date": date, "product": product, "views": 40, "likes": -1, "sales": "12.5"});
        let import = self.shop.begin_import(Proof::system(), from(json!({"name": "history"}))).await.unwrap();
        let metrics = MetricsBatch { metrics: [row].into_iter().collect() };
        self.shop.import_metrics(Proof::system(), import.id, metrics).await.unwrap();
        self.world.facts.push((When::Date(date), product, [40, -1, 1250, 0]));
    }

    async fn reshelve(&mut self) {
        let (product, available) = (self.product(), self.random.random_bool(0.8));
        let category = *["kitchen", "kitchen", "garden"].choose(&mut self.random).unwrap();
        let products = json!({"products": [{"id": product, "category": category, "available": available}]});
        self.shop.save_products(Proof::system(), from(products)).await.unwrap();
        self.world.categories.insert(product.to_owned(), category);
        self.world.sold_out.retain(|other| other != product);
        self.world.sold_out.extend((!available).then(|| product.to_owned()));
    }

    async fn exclude(&mut self, board: usize) {
        let product = self.product();
        let board = &mut self.boards[board];
        if self.world.categories.contains_key(product) && board.excluded.insert(product.to_owned()) {
            let rule = from(json!({"kind": "exclude", "product": product}));
            self.shop.add_rule(Proof::system(), &id(board.id), rule).await.unwrap();
        }
    }

    async fn save_board(&mut self, board: usize) {
        let board = &self.boards[board];
        let update = from(json!({"time_zone": board.zone.name(), "category": board.category}));
        self.shop.save_board(Proof::system(), id(board.id), update).await.unwrap();
    }

    async fn add_version(&mut self, board: usize) {
        let (now, earlier, random) = (self.shop.clock.now(), self.moment(), &mut self.random);
        let board = &mut self.boards[board];
        let weights = [(); 4].map(|()| f64::from(random.random_range(0..30)) / 10.0);
        let (top, rate) = (random.random_range(0..6), f64::from(random.random_range(0..=5)) / 10.0);
        let starts_at = now + TimeDelta::hours(if random.random_bool(0.3) { random.random_range(1..30) } else { 0 });
        let ends_at = random.random_bool(0.3).then(|| starts_at + TimeDelta::hours(random.random_range(1..30)));
        let recompute_from = (starts_at == now && random.random_bool(0.5)).then(|| board.date(earlier) - Days::new(1));
        let version = json!({
            "weights": {"views": weights[0], "likes": weights[1], "sales": weights[2], "units": weights[3]},
            "carry": {"top": top, "rate": rate},
            "starts_at": starts_at, "ends_at": ends_at, "recompute_from": recompute_from,
        });
        self.shop.add_version(Proof::system(), &id(board.id), from(version)).await.unwrap();
        board.recomputes.extend(recompute_from.map(|from| (from, now, board.versions.len())));
        board.versions.push(Version {
            starts_at,
            ends_at: ends_at.unwrap_or(DateTime::<Utc>::MAX_UTC),
            weights,
            top,
            rate,
        });
    }

    async fn compare(&mut self, when: &str) {
        let (now, earlier, product) = (self.shop.clock.now(), self.moment(), self.product());
        for (board, period, at) in self.boards.iter().flat_map(|board| {
            Period::ALL.into_iter().flat_map(move |period| [now, earlier].map(|at| (board, period, at)))
        }) {
            let what = format!("{when}: {} {period} at {at}, seen at {now} in {}", board.id, board.zone);
            let process = if self.random.random() { &*self.shop } else { &self.shop.other };
            let request = RankingRequest { at: Some(At::Time(at)), limit: Some(1000), ..Default::default() };
            let page = process.ranking(Proof::system(), id(board.id), period, request).await.unwrap();
            let served = page.items.iter().map(|item| {
                let cents = item.metrics.sales.times(Amount::whole(100)).to_count();
                let totals = [item.metrics.views, item.metrics.likes, cents, item.metrics.units];
                Row { product: item.product.id.to_string(), score: item.score, carry: item.carry, totals }
            });
            assert_eq!((served.collect(), page.weights_version), self.world.ranking(board, period, at, now), "{what}");

            let selection = Selection { board: id(board.id), period, at: Some(At::Time(at)), weights_version: None };
            let alone = process.standing(Proof::system(), selection, id(product)).await.unwrap();
            let listed = page.items.iter().find(|item| item.product.id.as_str() == product);
            assert_eq!(alone.rank.is_some().then_some(&alone), listed, "{what}");
        }
    }
}
