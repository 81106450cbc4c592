//! Trying and applying new weights on a million products.

use anyhow::Result;
use serde_json::json;

use crate::bench::Bench;
use crate::http::{Call, batches};
use crate::ranking::{TODAY, event, folded, load_sorted_set, view};
use crate::report::{self, Figure, against};
use crate::sample::timed;

const PREVIEW: &str = "Preview of new weights";
const NEW_WEIGHTS: &str = "New weights in force";

pub async fn run(bench: &Bench) -> Result<()> {
    if !bench.wants(PREVIEW) && !bench.wants(NEW_WEIGHTS) {
        return Ok(());
    }
    let products = bench.scaled(1_000_000);
    let events = (0..products).flat_map(|product| [view(bench, product), event(bench, bench.below(products), "")]);
    bench.send_all(2, batches("/v1/events", "events", events)).await?;
    folded(bench).await?;
    sqlx::query(
        "create table reference.metrics as
         select 'p' || number as product, (random() * 9)::int as views, (random() * 2)::int as likes, random() * 99 as sales
         from generate_series(1, $1) as number",
    )
    .bind(products as i64)
    .execute(&bench.db)
    .await?;
    sqlx::raw_sql("vacuum analyze reference.metrics").execute(&bench.db).await?;
    let cold = timed(bench.send(Call::get("/v1/boards/default/rankings/weekly"))).await?;
    report::alone(&format!("The first read of a week with {products} products"), &[Figure::time(cold)]);
    bench.send(Call::get(TODAY)).await?;

    let weights = || json!({"views": 0.1 + bench.below(100) as f64 / 100.0, "likes": 1.5, "sales": 2});
    let preview = || Some(Call::post("/v1/boards/default/preview", json!({"weights": weights(), "period": "daily"})));
    let scan = async || {
        let top = "select product from reference.metrics order by views * 0.3::float8 + likes * 1.5::float8 + ln(1 + sales) * 2 desc limit 20";
        Ok(sqlx::query(top).execute(&bench.db).await.map(drop)?)
    };
    bench
        .compare(
            &format!("{PREVIEW}, {products} products"),
            async || Ok(Figure::time(bench.load(1, preview).await?.percentile(50))),
            [against("SQL over ready totals", async || Ok(Figure::time(bench.repeat(1, scan).await?.percentile(50))))
                .target(4.0)],
        )
        .await?;
    let apply = async || {
        bench.send(Call::post("/v1/boards/default/weights", json!({"weights": weights()}))).await?;
        bench.settle().await?;
        bench.send(Call::get(TODAY)).await
    };
    bench
        .compare(
            &format!("{NEW_WEIGHTS}, {products} products"),
            async || Ok(Figure::time(timed(apply()).await?)),
            [against("loading a sorted set", async || Ok(Figure::time(load_sorted_set(bench, products).await?)))
                .target(2.0)],
        )
        .await
}
