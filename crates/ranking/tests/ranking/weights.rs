//! Versions, carry, recomputes and trying weights out.

use chrono::TimeDelta;
use fanfare_platform::Proof;
use fanfare_types::{
    PageRequest,
    ranking::{Period, Phase, RankingRequest},
};
use serde_json::json;

use crate::support::*;

const NOW: &str = "2026-07-16T12:00:00Z";

async fn phases(shop: &Shop) -> Vec<Phase> {
    let versions = shop.versions(Proof::system(), &default(), PageRequest::default()).await.unwrap();
    versions.items.iter().rev().map(|version| version.phase).collect()
}

#[tokio::test]
async fn the_day_turns_with_its_carry_while_no_worker_runs() {
    let mut shop = Shop::open("2026-07-16T23:59:59Z").await;
    shop.send(views(&[("mug", 100)], "")).await;
    shop.stop_workers();
    shop.clock.advance(TimeDelta::seconds(1));
    assert_eq!(shop.day("2026-07-17").await, scores(&[("mug", 1.0)]));
    shop.clock.advance(TimeDelta::days(2));
    assert_eq!(shop.day("2026-07-19").await, scores(&[("mug", 0.01)]));
    assert_eq!(shop.day("2026-07-20").await, []);
    assert_eq!(shop.page("default", Period::Weekly, None).await.items[0].carry, 0.0);

    shop.start_workers();
    shop.settle().await;
    assert_eq!(shop.day("2026-07-19").await, scores(&[("mug", 0.01)]));
}

#[tokio::test]
async fn the_last_24_hours_roll_on_by_quarter_hours() {
    let shop = Shop::open("2026-07-16T11:59:59Z").await;
    shop.send([views(&[("old", 1)], "2026-07-15T12:14:00Z"), views(&[("new", 1)], "")].concat()).await;
    assert_eq!(shop.page("default", Period::Last24Hours, None).await.total, 2);
    shop.clock.advance(TimeDelta::seconds(1));
    assert_eq!(shop.page("default", Period::Hourly, None).await.total, 0);
    assert_eq!(shop.page("default", Period::Last24Hours, None).await.items[0].product.id.as_str(), "new");
    assert_eq!(shop.page("default", Period::Last24Hours, None).await.total, 1);
}

#[tokio::test]
async fn a_sale_starts_and_ends_by_itself_and_can_be_called_off() {
    let shop = Shop::open(NOW).await;
    let sale = json!({"weights": {"views": 1}, "starts_at": "2026-07-17T00:00:00Z", "ends_at": "2026-07-18T00:00:00Z"});
    shop.weigh(sale).await;
    let called_off = shop.weigh(json!({"weights": {"views": 9}, "starts_at": "2026-07-18T00:00:00Z"})).await;
    assert_eq!(phases(&shop).await, [Phase::InForce, Phase::Scheduled, Phase::Scheduled]);
    shop.end_version(Proof::system(), &default(), called_off).await.unwrap();
    assert_eq!(code(shop.end_version(Proof::system(), &default(), 1).await), "not_scheduled");

    shop.clock.advance(TimeDelta::days(1));
    assert_eq!(phases(&shop).await, [Phase::Suspended, Phase::InForce, Phase::Ended]);
    shop.clock.advance(TimeDelta::days(1));
    for (date, version) in [("2026-07-16", 1), ("2026-07-17", 2), ("2026-07-18", 1)] {
        assert_eq!(shop.page("default", Period::Daily, Some(date)).await.weights_version, version, "{date}");
    }
}

#[tokio::test]
async fn a_new_version_outdates_cursors_and_a_colleagues_edit_and_can_be_rolled_back() {
    let shop = Shop::open(NOW).await;
    shop.send(views(&[("a", 3), ("b", 2), ("c", 1)], "")).await;
    let page = async |cursor| {
        let request = RankingRequest { limit: Some(2), cursor, ..Default::default() };
        shop.other.ranking(Proof::system(), default(), Period::Daily, request).await
    };
    let cursor = page(None).await.unwrap().next_cursor;
    assert_eq!(page(cursor.clone()).await.unwrap().items[0].rank, Some(3));
    shop.weigh(json!({"weights": {"views": 1}, "carry": {"rate": 0.5}, "based_on": 1})).await;
    assert_eq!(code(page(cursor).await), "stale_cursor");
    assert_eq!(
        code(shop.add_version(Proof::system(), &default(), from(json!({"based_on": 1}))).await),
        "edit_conflict"
    );

    let restored = shop.restore_version(Proof::system(), &default(), 1, Some(2)).await.unwrap();
    assert_eq!((restored.version, restored.restores, restored.carry.rate), (3, Some(1), 0.1));
    let first = page(None).await.unwrap();
    assert_eq!(first.items[0].score, 0.3);
    shop.clock.advance(TimeDelta::days(1));
    assert_eq!(page(first.next_cursor).await.unwrap().period, first.period);
}

#[tokio::test]
async fn readers_see_a_recompute_whole_or_not_at_all() {
    let mut shop = Shop::open("2026-07-31T12:00:00Z").await;
    shop.send((1..=30).flat_map(|day| views(&[("mug", 10)], &format!("2026-07-{day:02}T12:00:00Z")))).await;
    shop.weigh(json!({"weights": {"views": 1}})).await;
    let what_if = RankingRequest { at: "2026-07-20".parse().ok(), weights_version: Some(2), ..Default::default() };
    let what_if = shop.ranking(Proof::system(), default(), Period::Daily, what_if).await.unwrap();
    assert_eq!(what_if.items[0].score, 10.111_111);

    shop.stop_workers();
    let range = from(json!({"from": "2026-07-05", "to": "2026-07-25"}));
    shop.recompute(Proof::system(), &default(), range).await.unwrap();
    let (old, new) = (scores(&[("mug", 1.111_111)]), scores(&[("mug", 11.111_111)]));
    assert_eq!(shop.day("2026-07-20").await, old);
    shop.start_workers();
    let watch = async {
        while let seen = shop.day("2026-07-20").await
            && seen != new
        {
            assert_eq!(seen, old);
        }
    };
    tokio::join!(watch, shop.settle());
    assert!(shop.recomputes(Proof::system(), &default()).await.unwrap()[0].is_done);
    assert_eq!(shop.day("2026-07-04").await, scores(&[("mug", 1.111)]));
    assert_eq!(shop.day("2026-07-26").await, scores(&[("mug", 2.111_111)]));
}

#[tokio::test]
async fn a_preview_of_many_tied_products_is_what_applying_gives() {
    let shop = Shop::open(NOW).await;
    let kind = |number: usize| if number.is_multiple_of(3) { "PRODUCT_LIKED" } else { "PRODUCT_VIEWED" };
    shop.send((0..4000).map(|number| event(kind(number), &format!("p{}", number * number % 2999), ""))).await;
    shop.add_rule(Proof::system(), &default(), from(json!({"kind": "pin", "product": "p0", "position": 3})))
        .await
        .unwrap();
    let weights = json!({"views": 0.3, "likes": 0});
    let request = from(json!({"weights": weights, "period": "daily", "limit": 60}));
    let preview = shop.other.preview(Proof::system(), default(), request).await.unwrap();
    for item in &preview.items {
        let now = shop.standing_of(item.standing.product.id.as_str(), Period::Daily, None).await;
        assert_eq!(item.previous_rank, now.rank);
    }
    shop.weigh(json!({"weights": weights})).await;
    let applied = shop.page("default", Period::Daily, None).await;
    assert_eq!(preview.total, applied.total);
    assert_eq!(preview.items.into_iter().map(|item| item.standing).collect::<Vec<_>>(), applied.items[..60]);
}

#[tokio::test]
async fn a_backtest_gives_the_tops_share_of_the_next_days_sales() {
    let shop = Shop::open(NOW).await;
    let (first, second) = ("2026-07-14T10:00:00Z", "2026-07-15T10:00:00Z");
    let sales =
        [sale("bought", "5", first), sale("bought", "75", second), sale("seen", "25", second), sale("seen", "1", "")];
    shop.send(views(&[("seen", 50)], first).into_iter().chain(sales)).await;
    let request = from(json!({"weights": {"views": 0}, "from": "2026-07-14", "to": "2026-07-16", "top": 1}));
    let days = shop.backtest(Proof::system(), default(), request).await.unwrap().days;
    let shares: Vec<_> = days.iter().map(|day| (day.date.to_string(), day.current, day.candidate)).collect();
    assert_eq!(shares, [("2026-07-14".to_owned(), 0.25, 0.75)]);
    let too_long = from(json!({"weights": {}, "from": "2026-01-01", "to": "2026-07-01", "top": 1}));
    assert_eq!(code(shop.backtest(Proof::system(), default(), too_long).await), "invalid_range");
}

#[tokio::test]
async fn the_impact_counts_the_closed_periods_that_a_recompute_reaches() {
    let shop = Shop::open(NOW).await;
    let impact = shop.impact(Proof::system(), &default(), from(json!({"recompute_from": "2026-06-30"}))).await.unwrap();
    assert_eq!(impact.periods.iter().map(|it| it.recomputed).collect::<Vec<_>>(), [16 * 24 + 12, 0, 16, 2, 1, 0]);
}
