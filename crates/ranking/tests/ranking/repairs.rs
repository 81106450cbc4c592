//! Imports, undoing them, and corrections.

use fanfare_platform::Proof;
use fanfare_types::{
    PageRequest,
    audit::AuditFilter,
    ranking::{Amount, ImportStatus, MetricsBatch, Period},
};
use serde_json::{Value, json};

use crate::support::*;

const NOW: &str = "2026-07-16T12:00:00Z";
const YESTERDAY: &str = "2026-07-15T10:00:00Z";

async fn begin(shop: &Shop) -> i64 {
    shop.begin_import(Proof::system(), from(json!({"name": "orders.csv"}))).await.unwrap().id
}

fn correction(metric: &str, factor: &str) -> Value {
    let (from, to) = ("2026-07-15T00:00:00Z", "2026-07-16T00:00:00Z");
    json!({"product": "mug", "metric": metric, "from": from, "to": to, "factor": factor, "note": "Wrong"})
}

#[tokio::test]
async fn an_undone_import_leaves_no_trace_and_can_be_made_again() {
    let mut shop = Shop::open(NOW).await;
    shop.send(views(&[("live", 10)], YESTERDAY)).await;
    let (rows, import) = (views(&[("mug", 30)], YESTERDAY), begin(&shop).await);
    for rows in rows.chunks(7) {
        shop.import_events(Proof::system(), import, batch(rows.to_vec())).await.unwrap();
    }
    let timeless = shop.import_events(Proof::system(), import, batch(views(&[("mug", 1)], ""))).await.unwrap();
    assert_eq!(timeless.rejected[0].code, "missing_field");
    shop.settle().await;
    let with_import = scores(&[("mug", 0.3), ("live", 0.1)]);
    assert_eq!(shop.day("2026-07-16").await, with_import);

    shop.stop_workers();
    shop.undo_import(Proof::system(), import).await.unwrap();
    let again = begin(&shop).await;
    assert_eq!(code(shop.import_events(Proof::system(), again, batch(rows.clone())).await), "too_many_requests");
    assert_eq!(code(shop.import_events(Proof::system(), import, batch(rows.clone())).await), "import_undone");
    assert_eq!(code(shop.undo_import(Proof::system(), import).await), "already_undone");
    shop.start_workers();
    shop.settle().await;
    assert_eq!(shop.day("2026-07-16").await, scores(&[("live", 0.1)]));
    let undone = shop.imports(Proof::system(), PageRequest::default()).await.unwrap().items.remove(1);
    assert_eq!((undone.status, undone.accepted, undone.rejected), (ImportStatus::Undone, 30, 1));

    assert_eq!(shop.import_events(Proof::system(), again, batch(rows)).await.unwrap().accepted, 30);
    shop.settle().await;
    assert_eq!(shop.day("2026-07-16").await, with_import);
}

#[tokio::test]
async fn imported_metrics_count_once_on_their_date_in_every_zone_and_in_no_hour() {
    let shop = Shop::open(NOW).await;
    let row = json!({"date": "2026-06-30", "product": "mug", "views": 40});
    let rows = [
        row.clone(),
        row.clone(),
        with(row.clone(), json!({"views": null, "sales": "12.50"})),
        with(row.clone(), json!({"views": 41})),
        with(row.clone(), json!({"views": -1})),
        with(row.clone(), json!({"date": "2027-01-01"})),
        with(row.clone(), json!({"view": 1})),
    ];
    let metrics = MetricsBatch { metrics: rows.iter().collect() };
    let outcome = shop.import_metrics(Proof::system(), begin(&shop).await, metrics).await.unwrap();
    assert_eq!((outcome.accepted, outcome.duplicates), (2, 1));
    let causes: Vec<_> = outcome.rejected.iter().map(|it| it.code.as_str()).collect();
    assert_eq!(causes, ["id_conflict", "invalid_value", "time_out_of_range", "invalid_row"]);

    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] {
        shop.save_board(Proof::system(), default(), from(json!({"time_zone": zone}))).await.unwrap();
        shop.settle().await;
        for (period, views) in Period::ALL.into_iter().zip([0, 0, 40, 40, 40, 40]) {
            assert_eq!(
                shop.standing_of("mug", period, Some("2026-06-30")).await.metrics.views,
                views,
                "{zone} {period}"
            );
        }
        assert_eq!(shop.standing_of("mug", Period::Monthly, None).await.rank, None);
        shop.fold_totals(Proof::system()).await.unwrap();
    }
}

#[tokio::test]
async fn a_correction_scales_one_metric_in_its_range_is_audited_and_can_be_undone() {
    let shop = Shop::open(NOW).await;
    shop.send((0..21).flat_map(|hour| views(&[("mug", 1)], &format!("2026-07-15T{hour:02}:00:00Z")))).await;
    shop.fold_totals(Proof::system()).await.unwrap();
    shop.send([sale("mug", "1299", YESTERDAY), sale("tea", "5", YESTERDAY), sale("mug", "7", "2026-07-16T00:00:00Z")])
        .await;
    let correct = async |metric, factor| shop.correct(Proof::system(), from(correction(metric, factor))).await;
    let month = async || shop.standing_of("mug", Period::Monthly, None).await.metrics;

    let tried = shop.try_correction(Proof::system(), from(correction("views", "0.5"))).await.unwrap();
    assert_eq!((tried.before, tried.after, month().await.views), (Amount::whole(21), Amount::whole(10), 21));
    let halved = correct("views", "0.5").await.unwrap();
    correct("sales", "0.01").await.unwrap();
    assert_eq!((month().await.views, month().await.sales.to_string()), (10, "19.99".to_owned()));
    let removed = correct("views", "0").await.unwrap();
    assert_eq!(code(correct("views", "0").await), "nothing_to_correct");
    shop.settle().await;
    assert_eq!(shop.standing_of("mug", Period::Daily, None).await.carry, 0.184_684);

    assert_eq!(code(shop.undo_correction(Proof::system(), halved.id).await), "later_correction");
    for id in [removed.id, halved.id] {
        shop.undo_correction(Proof::system(), id).await.unwrap();
    }
    assert_eq!(month().await.views, 21);
    let filter = AuditFilter::about("correction", Some(halved.id.to_string()));
    let entries = shop.platform.audit_log(Proof::system(), filter, PageRequest::default()).await.unwrap().items;
    assert_eq!(
        entries.iter().map(|it| it.action.as_str()).collect::<Vec<_>>(),
        ["correction.undo", "correction.apply"]
    );
}

#[tokio::test]
async fn an_import_is_not_undone_from_under_a_correction() {
    let shop = Shop::open(NOW).await;
    let import = begin(&shop).await;
    shop.import_events(Proof::system(), import, batch([sale("mug", "1299", YESTERDAY)])).await.unwrap();
    shop.settle().await;
    let correction = shop.correct(Proof::system(), from(correction("sales", "0.01"))).await.unwrap();
    assert_eq!(code(shop.undo_import(Proof::system(), import).await), "later_correction");
    shop.undo_correction(Proof::system(), correction.id).await.unwrap();
    shop.undo_import(Proof::system(), import).await.unwrap();
    shop.settle().await;
    assert_eq!(shop.standing_of("mug", Period::Yearly, None).await.metrics.sales, Amount::ZERO);
}
