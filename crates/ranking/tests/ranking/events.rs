//! Counting each event once, and refusing the bad ones.

use chrono::TimeDelta;
use fanfare_platform::Proof;
use fanfare_testing::eventually;
use fanfare_types::ranking::{Amount, Period};
use futures::future::join_all;
use serde_json::json;

use crate::support::*;

const NOW: &str = "2026-07-16T12:00:00Z";

#[tokio::test]
async fn an_event_that_races_itself_through_two_processes_counts_once() {
    let shop = Shop::open(NOW).await;
    let events = views(&[("mug", 150), ("tea", 50)], "");
    let send = async |round: usize| {
        let mut events = events.clone();
        events.rotate_left(round * 13);
        let process = if round.is_multiple_of(2) { &*shop } else { &shop.other };
        process.count_events(Proof::system(), batch(events)).await.unwrap().accepted
    };
    assert_eq!(join_all((0..12).map(send)).await.into_iter().sum::<u64>(), 200);
    shop.settle().await;
    assert_eq!(shop.day("2026-07-16").await, scores(&[("mug", 15.0), ("tea", 5.0)]));
}

#[tokio::test]
async fn bad_events_are_refused_by_cause_counted_and_kept_without_strange_fields() {
    let shop = Shop::open(NOW).await;
    let good = sale("mug", "8.50", "");
    let faults = [
        (json!({"price": "8.51"}), "id_conflict"),
        (json!({"price": "4.25", "quantity": 2}), "id_conflict"),
        (json!({"type": "PRODUCT_SNIFFED"}), "unknown_type"),
        (json!({"type": "a\u{0}b"}), "unknown_type"),
        (json!({"id": null}), "missing_field"),
        (json!({"id": 1.5}), "invalid_id"),
        (json!({"product": ["mug"]}), "invalid_id"),
        (json!({"product": "x".repeat(129)}), "invalid_id"),
        (json!({"price": "1000000000000.000001"}), "invalid_price"),
        (json!({"price": 1e300}), "invalid_price"),
        (json!({"price": true}), "invalid_price"),
        (json!({"quantity": 1.5}), "invalid_quantity"),
        (json!({"quantity": 1_000_000_001}), "invalid_quantity"),
        (json!({"occurred_at": 1_784_203_200}), "invalid_time"),
        (json!({"occurred_at": "2026-07-16T13:00:01Z"}), "time_out_of_range"),
        (json!({"occurred_at": "1999-12-31T23:59:59Z"}), "time_out_of_range"),
        (json!({"occurredAt": NOW, "email": "mia@example.com"}), "misspelt_field"),
    ];
    let fine = [good.clone(), with(good.clone(), json!({"price": 8.5, "quantity": 1, "referrer": {"any": "thing"}}))];
    let bad = faults.iter().map(|(fault, _)| with(good.clone(), fault.clone())).chain([json!(7)]);
    let outcome = shop.send(fine.into_iter().chain(bad)).await;

    assert_eq!((outcome.accepted, outcome.duplicates), (1, 1));
    let causes = faults.iter().map(|(_, code)| *code).chain(["invalid_event"]);
    let rejected: Vec<_> = outcome.rejected.iter().map(|it| (it.index, it.code.as_str())).collect();
    assert_eq!(rejected, (2..).zip(causes).collect::<Vec<_>>());
    let refusals = shop.refusals(Proof::system()).await.unwrap();
    assert_eq!((refusals.causes[0].code.as_str(), refusals.causes[0].last_day), ("invalid_id", 3));
    let misspelt = &refusals.latest.iter().find(|it| it.code == "misspelt_field").unwrap().event;
    assert!(misspelt.contains(r#""email": …"#) && misspelt.contains("8.50") && !misspelt.contains("mia"), "{misspelt}");

    shop.clock.advance(TimeDelta::days(2));
    let cause = shop.refusals(Proof::system()).await.unwrap().causes.remove(0);
    assert_eq!((cause.last_day, cause.last_week), (0, 3));
    assert_eq!(code(shop.count_events(Proof::system(), batch(vec![json!(1); 10_001])).await), "too_large");
}

#[tokio::test]
async fn the_greatest_amounts_sum_exactly_and_score_finitely() {
    let shop = Shop::open(NOW).await;
    let greatest = || with(sale("gold", "1000000000000", ""), json!({"quantity": 1_000_000_000}));
    shop.send((0..200).map(|_| greatest()).chain([sale("gold", "0.000001", "")])).await;
    shop.weigh(json!({"weights": {"sales": 1e6, "units": 1e6}})).await;
    shop.fold_totals(Proof::system()).await.unwrap();
    let gold = shop.standing_of("gold", Period::Yearly, None).await;
    assert_eq!(gold.metrics.sales.to_string(), "200000000000000000000000.000001");
    assert!(gold.rank == Some(1) && gold.score.is_finite());
}

#[tokio::test]
async fn ids_are_kept_for_35_days_and_imported_ones_for_good() {
    let mut shop = Shop::open(NOW).await;
    let [old, imported, recent] = ["old", "imported", "recent"].map(|product| event("PRODUCT_VIEWED", product, NOW));
    shop.send([old.clone(), imported.clone()]).await;
    let import = shop.begin_import(Proof::system(), from(json!({"name": "export"}))).await.unwrap();
    shop.import_events(Proof::system(), import.id, batch([imported.clone()])).await.unwrap();
    shop.clock.advance(TimeDelta::days(1));
    shop.send([recent.clone()]).await;

    shop.clock.advance(TimeDelta::days(35));
    shop.start_workers();
    eventually("the old id is swept", async || (shop.send([old.clone()]).await.accepted == 1).then_some(())).await;
    assert_eq!(shop.send([imported, recent]).await.duplicates, 2);
}

#[tokio::test]
async fn a_custom_metric_is_counted_or_summed_and_weighed_like_the_others() {
    let shop = Shop::open(NOW).await;
    let tip = |value| with(event("TIPPED", "tea", ""), json!({"value": value}));
    assert_eq!(shop.send([tip(json!(1))]).await.rejected[0].code, "unknown_type");
    shop.send(views(&[("mug", 1)], "")).await;
    assert_eq!(shop.today("default").await, ["mug"]);

    let carts = json!({"name": "carts", "event_type": "CARTED", "aggregate": "count", "scale": "linear"});
    let tips = json!({"name": "tips", "event_type": "TIPPED", "aggregate": "sum", "scale": "logarithmic"});
    for metric in [carts.clone(), tips] {
        shop.define_metric(Proof::system(), from(metric)).await.unwrap();
    }
    for taken in [json!({"name": "other"}), json!({"name": "views", "event_type": "OTHER"})] {
        assert_eq!(code(shop.define_metric(Proof::system(), from(with(carts.clone(), taken))).await), "metric_exists");
    }
    let outcome = shop.send([event("CARTED", "tea", ""), tip(json!("1.25")), tip(json!(0.75)), tip(json!(null))]).await;
    assert_eq!((outcome.accepted, outcome.rejected[0].code.as_str()), (3, "missing_field"));
    assert_eq!(shop.today("default").await, ["mug"]);

    shop.weigh(json!({"weights": {"carts": 2, "tips": 10}})).await;
    let tea = shop.standing_of("tea", Period::Daily, None).await;
    assert_eq!((tea.rank, tea.score, tea.metrics.of("tips")), (Some(1), 12.986_123, Amount::whole(2)));
    let misspelt = from(json!({"weights": {"cart": 1}}));
    assert_eq!(code(shop.add_version(Proof::system(), &default(), misspelt).await), "unknown_metric");
}

#[tokio::test]
async fn columns_that_the_log_has_left_behind_are_loaded_afresh() {
    let shop = Shop::open(NOW).await;
    shop.send(views(&[("mug", 1)], "")).await;
    assert_eq!(shop.today("default").await, ["mug"]);
    shop.send(views(&[("tea", 2)], "")).await;
    shop.sql("update ranking_log set logged_at = now() - interval '1 hour'").await;
    let entries =
        async || sqlx::query_scalar::<_, i64>("select count(*) from ranking_log").fetch_one(shop.platform.db()).await;
    eventually("the log is trimmed", async || (entries().await.unwrap() == 0).then_some(())).await;
    assert_eq!(shop.day("2026-07-16").await, scores(&[("tea", 0.2), ("mug", 0.1)]));
}

#[tokio::test]
async fn rankings_go_on_without_redis_and_after_postgres_restarts() {
    let shop = Shop::open(NOW).await;
    shop.stores.stop_redis().await;
    shop.send(views(&[("mug", 1)], "")).await;
    assert_eq!(shop.today("default").await, ["mug"]);

    shop.stores.restart_postgres().await;
    let tea = views(&[("tea", 2)], "");
    eventually("events are taken", async || shop.count_events(Proof::system(), batch(tea.clone())).await.ok()).await;
    let rank =
        async || shop.other.standing(Proof::system(), selection(Period::Daily, None), id("tea")).await.ok()?.rank;
    assert_eq!(eventually("they are ranked", rank).await, 1);
}
