//! The demo's shop: a catalogue, five weeks of history, and shoppers who keep coming.

use std::{f64::consts::TAU, sync::LazyLock};

use chrono::{DateTime, Days, TimeDelta, Timelike, Utc};
use fanfare_platform::{Proof, Result};
use fanfare_types::{
    BoardId, EventId, ProductId,
    ranking::{
        Aggregate, Amount, BoardUpdate, DEFAULT_BOARD, DailyMetrics, Event, EventBatch, MetricsBatch, NewImport,
        NewMetric, NewRule, NewVersion, PAYMENT_SUCCEEDED, PRODUCT_LIKED, PRODUCT_VIEWED, ProductBatch, ProductUpdate,
        RuleKind, Scale,
    },
};
use futures::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::pictures::picture;
use crate::Backend;

const DAYS_OF_HISTORY: u64 = 35;
/// The last days come as events, so that hours have rankings too. The others come as daily totals.
const DAYS_OF_EVENTS: u64 = 1;
const VISITS_PER_DAY: f64 = 5000.0;
const ADDED_TO_CART: &str = "ADDED_TO_CART";
const POSTAGE: &str = "postage";

/// An English and a Korean name, a category, and about what it costs.
type Kind = (&'static str, &'static str, &'static str, f64);
const KINDS: &[Kind] = &[
    ("Wireless Earbuds", "무선 이어폰", "Tech", 79.0),
    ("Mechanical Keyboard", "기계식 키보드", "Tech", 119.0),
    ("Desk Speaker", "탁상 스피커", "Tech", 64.0),
    ("Charging Pad", "무선 충전 패드", "Tech", 24.0),
    ("Stoneware Mug", "도자기 머그컵", "Home", 14.0),
    ("Reading Lamp", "독서 스탠드", "Home", 46.0),
    ("Wool Blanket", "울 담요", "Home", 68.0),
    ("Scented Candle", "향초", "Home", 18.0),
    ("Zip Hoodie", "후드 집업", "Apparel", 54.0),
    ("Canvas Tote", "캔버스 토트백", "Apparel", 22.0),
    ("Knit Beanie", "니트 비니", "Apparel", 19.0),
    ("Trail Sneakers", "트레일 운동화", "Apparel", 92.0),
    ("Plush Toy", "봉제 인형", "Collectibles", 26.0),
    ("Art Book", "아트북", "Collectibles", 38.0),
    ("Enamel Pin Set", "배지 세트", "Collectibles", 12.0),
];
/// A product line in English and in Korean, and its brand.
type Line = (&'static str, &'static str, &'static str);
const LINES: &[Line] = &[
    ("Aurora", "오로라", "Northlight"),
    ("Ember", "잿불", "Kiln & Co"),
    ("Frostpine", "서리솔", "Northlight"),
    ("Lantern", "등불", "Harbour Goods"),
    ("Moonrabbit", "달토끼", "달빛상점"),
    ("Clockwork", "태엽", "Tinker Works"),
    ("Meadow", "들꽃", "Harbour Goods"),
    ("Starfall", "별똥별", "Starfall Store"),
];

struct Article {
    listing: ProductUpdate,
    price: Amount,
    appeal: f64,
    /// Where its slow rise and fall begins, and how many days that takes.
    season: (f64, f64),
    like_rate: f64,
    buy_rate: f64,
}

static ARTICLES: LazyLock<Vec<Article>> = LazyLock::new(|| {
    let mut random = StdRng::seed_from_u64(3);
    let pairs = LINES.iter().flat_map(|line| KINDS.iter().map(move |kind| (line, kind)));
    let article = |(number, (line, kind)): (usize, (&Line, &Kind))| {
        let name =
            if random.random_bool(0.25) { format!("{} {}", line.1, kind.1) } else { format!("{} {}", line.0, kind.0) };
        let listing = ProductUpdate {
            name: Some(name),
            brand: Some(line.2.to_owned()),
            category: Some(kind.2.to_owned()),
            image_url: Some(picture(number / KINDS.len(), number % KINDS.len())),
            ..ProductUpdate::new(ProductId::from_stored(format!("SKU-{}", 1001 + number)))
        };
        Article {
            listing,
            price: Amount::whole((kind.3 * random.random_range(0.8..1.3)) as i64) + Amount::from_millionths(900_000),
            appeal: 1.0 / random.random_range(4.0..120.0),
            season: (random.random_range(0.0..TAU), random.random_range(9.0..40.0)),
            like_rate: random.random_range(0.02..0.3),
            buy_rate: random.random_range(0.005..0.12),
        }
    };
    pairs.enumerate().map(article).collect()
});

pub(super) async fn fill(backend: &Backend) -> Result<()> {
    let (ranking, mut random, now) = (&backend.ranking, StdRng::seed_from_u64(4), backend.platform.now());
    let postage = ProductUpdate { name: Some("Postage".to_owned()), ..ProductUpdate::new(postage_id()) };
    let products = ARTICLES.iter().map(|article| article.listing.clone()).chain([postage]).collect();
    ranking.save_products(Proof::system(), ProductBatch { products }).await?;
    set_policy(backend).await?;

    let first_midnight = (now.date_naive() - Days::new(DAYS_OF_EVENTS)).and_time(Default::default()).and_utc();
    let days = (1..=DAYS_OF_HISTORY - DAYS_OF_EVENTS).map(|back| first_midnight - Days::new(back));
    let metrics = days.flat_map(|day| daily_totals(day, &mut random)).collect();
    let import = ranking.begin_import(Proof::system(), NewImport { name: "old-shop-history.csv".to_owned() }).await?;
    ranking.import_metrics(Proof::system(), import.id, MetricsBatch { metrics }).await?;

    let mut events = Vec::new();
    for hour in (0..).map(|hours| first_midnight + TimeDelta::hours(hours)).take_while(|hour| *hour < now) {
        let busyness = 1.0 + 0.6 * (TAU * (f64::from(hour.hour()) - 7.0) / 24.0).sin();
        let count = (VISITS_PER_DAY / 24.0 * busyness) as usize;
        events.extend(visits(hour, TimeDelta::hours(1), count, &mut random).filter(|it| it.occurred_at <= Some(now)));
    }
    let batches = events.chunks(2000).map(|events| EventBatch { events: events.iter().collect() });
    try_join_all(batches.map(|batch| ranking.count_events(Proof::system(), batch))).await?;
    Ok(())
}

/// A shopper or two come by, and now and then an outdated app sends an event that is refused.
pub(super) async fn tick(backend: &Backend) -> Result<()> {
    let mut random: StdRng = rand::make_rng();
    let count = random.random_range(0..=2);
    let mut events: Vec<_> = visits(backend.platform.now(), TimeDelta::zero(), count, &mut random).collect();
    if let Some(event) = events.first_mut().filter(|_| random.random_bool(0.01)) {
        event.kind = "PRODUCT_CLICKED".to_owned();
    }
    backend.ranking.count_events(Proof::system(), EventBatch { events: events.iter().collect() }).await.map(drop)
}

/// Whatever an earlier start has done of this is refused as a conflict.
async fn set_policy(backend: &Backend) -> Result<()> {
    let (ranking, default) = (&backend.ranking, BoardId::from_stored(DEFAULT_BOARD.to_owned()));
    let (name, event_type) = ("carts".to_owned(), ADDED_TO_CART.to_owned());
    let carts = NewMetric { name, event_type, aggregate: Aggregate::Count, scale: Scale::Linear };
    let tech = BoardUpdate { time_zone: "Asia/Seoul".to_owned(), category: Some("Tech".to_owned()), based_on: None };
    let version = NewVersion {
        weights: [("views", 0.05), ("sales", 1.0), ("carts", 0.1)].into(),
        note: Some("Reward buying over browsing.".to_owned()),
        based_on: Some(1),
        ..Default::default()
    };
    let rule = |kind, product, position, note: &str| NewRule {
        kind,
        product,
        position,
        starts_at: None,
        ends_at: None,
        note: Some(note.to_owned()),
    };
    let launch = rule(RuleKind::Pin, ARTICLES[ARTICLES.len() - 3].listing.id.clone(), Some(5), "Launch week");
    let outcomes = [
        ranking.define_metric(Proof::system(), carts).await.err(),
        ranking.save_board(Proof::system(), BoardId::from_stored("tech".to_owned()), tech).await.err(),
        ranking.add_version(Proof::system(), &default, version).await.err(),
        ranking
            .add_rule(Proof::system(), &default, rule(RuleKind::Exclude, postage_id(), None, "Not a product"))
            .await
            .err(),
        ranking.add_rule(Proof::system(), &default, launch).await.err(),
    ];
    outcomes.into_iter().flatten().find(|error| error.code().is_none()).map_or(Ok(()), Err)
}

fn daily_totals(day: DateTime<Utc>, random: &mut StdRng) -> Vec<DailyMetrics> {
    let all: f64 = ARTICLES.iter().map(|article| article.draw(day)).sum();
    let totals = |article: &Article| {
        let views = VISITS_PER_DAY * article.draw(day) / all * random.random_range(0.8..1.2);
        let mut about = |rate: f64| (views * rate * random.random_range(0.5..1.5) + random.random::<f64>()) as i64;
        DailyMetrics {
            date: day.date_naive(),
            product: article.listing.id.clone(),
            views: Some(views as i64),
            likes: Some(about(article.like_rate)),
            sales: Some(article.price.times(Amount::whole(about(article.buy_rate)))),
        }
    };
    ARTICLES.iter().map(totals).collect()
}

/// Each visit is a view, which may lead to a like, a cart and an order with its postage.
fn visits(
    from: DateTime<Utc>,
    within: TimeDelta,
    count: usize,
    random: &mut StdRng,
) -> impl Iterator<Item = Event> + use<> {
    let most = ARTICLES.iter().map(|article| article.draw(from)).fold(0.0, f64::max);
    let mut events = Vec::new();
    for visit in 0..count {
        let article = loop {
            let article = ARTICLES.choose(random).expect("there are articles");
            if random.random_bool(article.draw(from) / most) {
                break article;
            }
        };
        let at = from + TimeDelta::seconds(random.random_range(0..=within.num_seconds()));
        let event = |kind: &str, price| Event {
            id: EventId::from_stored(format!("visit-{}-{visit}", from.timestamp_millis())),
            kind: kind.to_owned(),
            product: article.listing.id.clone(),
            occurred_at: Some(at),
            price,
            quantity: None,
            value: None,
        };
        events.push(event(PRODUCT_VIEWED, None));
        events.extend(random.random_bool(article.like_rate).then(|| event(PRODUCT_LIKED, None)));
        if random.random_bool(article.buy_rate * 2.0) {
            events.push(event(ADDED_TO_CART, None));
            if random.random_bool(0.5) {
                let postage = Event { product: postage_id(), ..event(PAYMENT_SUCCEEDED, Some(Amount::whole(4))) };
                events.extend([event(PAYMENT_SUCCEEDED, Some(article.price)), postage]);
            }
        }
    }
    events.into_iter()
}

impl Article {
    /// How much it draws shoppers at that time, beside the others.
    fn draw(&self, at: DateTime<Utc>) -> f64 {
        let (phase, days) = self.season;
        self.appeal * (1.0 + 0.7 * (phase + TAU * at.timestamp() as f64 / 86_400.0 / days).sin())
    }
}

fn postage_id() -> ProductId {
    ProductId::from_stored(POSTAGE.to_owned())
}
