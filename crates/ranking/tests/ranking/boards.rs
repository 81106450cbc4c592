//! Boards, the catalogue, pins and exclusions.

use chrono::TimeDelta;
use chrono_tz::Tz;
use fanfare_platform::Proof;
use fanfare_types::ranking::{Absence, Period};
use serde_json::json;

use crate::support::*;

const NOW: &str = "2026-07-16T12:00:00Z";

#[tokio::test]
async fn pins_and_exclusions_show_on_return_and_keep_to_their_times() {
    let shop = Shop::open(NOW).await;
    shop.send(views(&[("postage", 90), ("a", 30), ("b", 20), ("c", 10)], "")).await;
    shop.save_products(Proof::system(), from(json!({"products": [{"id": "launch", "name": "Launch"}]}))).await.unwrap();
    let add = async |rule| shop.add_rule(Proof::system(), &default(), from(rule)).await;
    let exclusion = add(json!({"kind": "exclude", "product": "postage"})).await.unwrap();
    add(json!({"kind": "pin", "product": "launch", "position": 2, "ends_at": "2026-07-17T06:00:00Z"})).await.unwrap();
    add(json!({"kind": "pin", "product": "c", "position": 1, "starts_at": "2026-07-17T03:00:00Z"})).await.unwrap();
    add(json!({"kind": "pin", "product": "postage", "position": 3})).await.unwrap();
    assert_eq!(code(add(json!({"kind": "pin", "product": "b", "position": 2})).await), "position_taken");
    assert_eq!(code(add(json!({"kind": "pin", "product": "c", "position": 9})).await), "rule_exists");
    assert_eq!(code(add(json!({"kind": "exclude", "product": "nobody"})).await), "unknown_product");

    assert_eq!(shop.today("default").await, ["a", "launch", "b", "c"]);
    let [launch, b] =
        [shop.standing_of("launch", Period::Daily, None).await, shop.standing_of("b", Period::Daily, None).await];
    assert_eq!([(launch.rank, launch.pinned), (b.rank, b.pinned)], [(Some(2), true), (Some(3), false)]);
    let report = shop.product_report(Proof::system(), selection(Period::Daily, None), id("postage")).await.unwrap();
    assert_eq!((report.absence, report.standing.score), (Some(Absence::Excluded), 9.0));

    shop.clock.advance(TimeDelta::days(1));
    assert_eq!(shop.today("default").await, ["c", "a", "b"]);
    assert_eq!(shop.day("2026-07-16").await, scores(&[("a", 3.0), ("launch", 0.0), ("b", 2.0), ("c", 1.0)]));
    shop.remove_rule(Proof::system(), &default(), exclusion.id).await.unwrap();
    assert_eq!(shop.today("default").await, ["c", "a", "postage", "b"]);
}

#[tokio::test]
async fn the_catalogue_changes_only_the_fields_given_and_shows_on_return() {
    let shop = Shop::open(NOW).await;
    shop.send(views(&[("mug", 2), ("tea", 1)], "")).await;
    let save = async |products| {
        shop.save_products(Proof::system(), from(json!({"products": products}))).await.unwrap().changed
    };
    let mug = async || shop.standing_of("mug", Period::Daily, None).await;
    assert_eq!(mug().await.product.name, None);
    assert_eq!(save(json!([{"id": "mug", "name": "Mug"}, {"id": "new"}, {"id": "mug", "brand": "Kiln"}])).await, 2);
    assert_eq!(save(json!([{"id": "mug", "name": "Mug"}, {"id": "new"}])).await, 0);
    save(json!([{"id": "mug", "brand": "", "available": false}])).await;
    let sold_out = mug().await;
    assert_eq!((sold_out.rank, sold_out.product.name.as_deref(), &sold_out.product.brand), (None, Some("Mug"), &None));
    assert_eq!(shop.today("default").await, ["tea"]);
    save(json!([{"id": "mug", "available": true}])).await;
    assert_eq!(shop.today("default").await, ["mug", "tea"]);
}

#[tokio::test]
async fn the_default_board_adopts_a_zone_only_until_someone_changes_it() {
    let shop = Shop::open(NOW).await;
    let zone = async || shop.other.boards(Proof::system()).await.unwrap().remove(0).time_zone;
    shop.adopt_time_zone(Proof::system(), Tz::Asia__Seoul).await.unwrap();
    assert_eq!(zone().await, "Asia/Seoul");
    shop.adopt_time_zone(Proof::system(), Tz::Europe__London).await.unwrap();
    assert_eq!(zone().await, "Asia/Seoul");
    assert_eq!(code(shop.delete_board(Proof::system(), &default()).await), "default_board");
}

#[tokio::test]
async fn the_leaderboard_shows_movement_and_trend_and_finds_a_product_at_any_depth() {
    let shop = Shop::open("2026-07-16T02:30:00Z").await;
    let many = (0..40).flat_map(|number| views(&[(&format!("p{number:02}"), 2)], ""));
    let mug = [views(&[("mug", 1)], "2026-07-15T10:00:00Z"), views(&[("mug", 1)], "2026-07-16T01:10:00Z")].concat();
    shop.send(many.chain(mug)).await;
    shop.save_products(Proof::system(), from(json!({"products": [{"id": "mug", "name": "Tall 머그"}]}))).await.unwrap();
    let read = async |first, search| {
        shop.leaderboard(Proof::system(), selection(Period::Daily, None), first, search).await.unwrap()
    };
    assert_eq!((read(1, None).await.next_rank, read(26, None).await.rows.len()), (Some(26), 16));
    for search in ["tall 머", "MUG"] {
        let row = read(1, Some(search)).await.rows.remove(0);
        assert_eq!((row.standing.rank, row.last_rank, row.trend), (Some(41), Some(1), vec![0.0, 0.1, 0.0]));
        shop.fold_totals(Proof::system()).await.unwrap();
    }
    assert_eq!(read(1, Some("%")).await.rows, []);
}

#[tokio::test]
async fn analysts_see_daily_totals_in_each_boards_zone() {
    let shop = Shop::open(NOW).await;
    shop.save_board(Proof::system(), id("seoul"), from(json!({"time_zone": "Asia/Seoul"}))).await.unwrap();
    shop.send([sale("mug", "1.25", "2026-07-15T14:59:59Z"), sale("mug", "2", "2026-07-15T15:00:00Z")]).await;
    shop.fold_totals(Proof::system()).await.unwrap();
    let query = "select concat_ws(' ', board, day, product, amount) from daily_product_metrics where metric = 'sales' order by 1";
    let rows: Vec<String> = sqlx::query_scalar(query).fetch_all(shop.platform.db()).await.unwrap();
    assert_eq!(rows, ["default 2026-07-15 mug 3.25", "seoul 2026-07-15 mug 1.25", "seoul 2026-07-16 mug 2"]);
}
