//! Events beside a transaction each, reads beside a sorted set, and new weights on a million products.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::Result;
use chrono::{SecondsFormat, TimeDelta, Utc};
use futures::future::try_join;
use hyper::Method;
use serde_json::json;

use crate::bench::{Bench, CLIENTS, timed};
use crate::feed::batches;
use crate::http::Call;
use crate::report::{self, Figure};
use crate::sample::Sample;

const BATCH: u64 = 1000;
const BATCH_CLIENTS: usize = 4;
const DAYS_OF_HISTORY: u64 = 90;
const TODAY: &str = "/v1/boards/default/rankings/daily";
const PREVIEW: &str = "Preview of new weights";
const NEW_WEIGHTS: &str = "New weights in force";

pub async fn run(bench: &Bench) -> Result<()> {
    let products = bench.scaled(100_000);
    fill(bench, products).await?;
    reads(bench, products).await?;
    writes(bench, products).await?;
    if bench.wants(PREVIEW) || bench.wants(NEW_WEIGHTS) {
        weights(bench, bench.scaled(1_000_000)).await?;
    }
    Ok(())
}

/// A million events over 90 days go through the API. The other nine million stored ids are written directly: only
/// the size of their index bears on the rows.
async fn fill(bench: &Bench, products: u64) -> Result<()> {
    // About noon, so that the day cannot turn during the run.
    let zone = format!("Etc/GMT{:+}", Utc::now().timestamp() / 3600 % 24 - 12);
    bench.connect().await?.send(Call::new(Method::PUT, "/v1/boards/default", json!({"time_zone": zone}))).await?;
    let product = |number| format!(r#"{{"id":"p{number}","name":"Product number {number}","brand":"Brand"}}"#);
    bench.send_all(2, batches("/v1/products", "products", (0..products).map(product))).await?;
    let ids = "(select gen_random_uuid() as id from generate_series(1, $1) order by 1) as ids";
    let stored = bench.scaled(9_000_000) as i64;
    for statement in [
        format!("insert into event_ids select id, 0, now() + interval '35 days' from {ids}"),
        format!("create table reference.event_ids as select id from {ids}"),
    ] {
        sqlx::query(sqlx::AssertSqlSafe(statement)).bind(stored).execute(&bench.db).await?;
    }
    sqlx::raw_sql(
        "alter table reference.event_ids add primary key (id);
         create table reference.totals (product text primary key, views bigint not null) with (fillfactor = 85)",
    )
    .execute(&bench.db)
    .await?;

    let (count, now) = (bench.scaled(1_000_000), Utc::now());
    let past = (0..count).map(|number| {
        let at = now - TimeDelta::seconds(((count - number) * DAYS_OF_HISTORY * 86_400 / count) as i64);
        event(
            bench,
            bench.zipf(products),
            &format!(r#","occurred_at":"{}""#, at.to_rfc3339_opts(SecondsFormat::Secs, true)),
        )
    });
    let loaded =
        bench.send_all(2, batches("/v1/events", "events", past.chain((0..products).map(|it| view(bench, it))))).await?;
    report::alone("Events of the last 90 days, with their carry", &[Figure::rate(count + products, loaded.elapsed)]);
    folded(bench).await
}

async fn reads(bench: &Bench, products: u64) -> Result<()> {
    load_sorted_set(bench, products).await?;
    bench.connect().await?.send(Call::get(TODAY)).await?;
    let ask = async |command: redis::Cmd| Ok(command.exec_async(&mut bench.redis.clone()).await?);
    let top = async || ask(redis::cmd("ZREVRANGE").arg("reference").arg(0).arg(19).arg("WITHSCORES").clone()).await;
    bench
        .compare(
            "Top 20, with names",
            async || Ok(bench.load(CLIENTS, || Some(Call::get(TODAY))).await?.rate(1)),
            "ZREVRANGE alone, without names or HTTP",
            async || Ok(bench.repeat(CLIENTS, top).await?.rate(1)),
        )
        .await?;
    let standing = || Some(Call::get(format!("{TODAY}/products/p{}", bench.below(products))));
    let rank =
        async || ask(redis::cmd("ZREVRANK").arg("reference").arg(format!("p{}", bench.below(products))).clone()).await;
    bench
        .compare(
            "One product's rank",
            async || Ok(bench.load(CLIENTS, standing).await?.rate(1)),
            "ZREVRANK alone, without HTTP",
            async || Ok(bench.repeat(CLIENTS, rank).await?.rate(1)),
        )
        .await
}

async fn writes(bench: &Bench, products: u64) -> Result<()> {
    let events =
        |count| batches("/v1/events", "events", (0..count).map(|_| event(bench, bench.zipf(products), ""))).next();
    let transaction = async || {
        let mut transaction = bench.db.begin().await?;
        sqlx::query("insert into reference.event_ids values (gen_random_uuid()) on conflict do nothing")
            .execute(&mut *transaction)
            .await?;
        sqlx::query(
            "insert into reference.totals values ($1, 1) on conflict (product) do update set views = totals.views + 1",
        )
        .bind(format!("p{}", bench.zipf(products)))
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    };
    // Each side starts with the totals folded, so that neither pays for the other's round.
    let reference = async || {
        folded(bench).await?;
        Ok(bench.repeat(CLIENTS, transaction).await?.rate(1))
    };
    let singly = async || Ok(bench.write_load(CLIENTS, || events(1)).await?.rate(1));
    bench.compare("Events, one per request", singly, "a transaction per event", reference).await?;
    let peak = Cell::new(0.0);
    let batched = async || {
        let sample = bench.write_load(BATCH_CLIENTS, || events(BATCH)).await?;
        peak.set(sample.calls() as f64 / sample.elapsed.as_secs_f64());
        Ok(sample.rate(BATCH))
    };
    bench.compare("Events in batches of 1,000", batched, "a transaction per event", reference).await?;
    if peak.get() > 0.0 {
        let pause = Duration::from_secs_f64(2.0 / peak.get());
        let delays = delays_to_visible(bench, pause, || events(BATCH)).await?;
        let figure = Figure::time(delays.percentile(99)).noting(format!("p50 {:.1?}", delays.percentile(50)));
        report::alone("Event to visible, p99 at half that rate", &[figure]);
    }
    Ok(())
}

/// While batches come at a steady pace, sends one event after another and watches for each in the ranking.
async fn delays_to_visible(bench: &Bench, pause: Duration, next: impl Fn() -> Option<Call>) -> Result<Sample> {
    const PROBES: u64 = 100;
    let (started, is_done) = (Instant::now(), Cell::new(false));
    let traffic = async {
        let (mut api, mut pace) = (bench.connect().await?, tokio::time::interval(pause));
        while let Some(call) = next().filter(|_| !is_done.get()) {
            pace.tick().await;
            api.send(call).await?;
        }
        anyhow::Ok(())
    };
    let probes = async {
        let (mut api, mut delays) = (bench.connect().await?, Vec::new());
        for views in 1..=PROBES {
            let sent_at = Instant::now();
            let probe = json!({"events": [{"id": views, "type": "PRODUCT_VIEWED", "product": "probe"}]});
            api.send(Call::post("/v1/events", probe)).await?;
            while api.json(Call::get(format!("{TODAY}/products/probe"))).await?["metrics"]["views"] != views {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
            delays.push(sent_at.elapsed());
        }
        is_done.set(true);
        Ok(delays)
    };
    Ok(Sample::new(try_join(traffic, probes).await?.1, started.elapsed()))
}

async fn weights(bench: &Bench, products: u64) -> Result<()> {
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
    let send = async |call| bench.connect().await?.send(call).await;
    let cold = timed(send(Call::get("/v1/boards/default/rankings/weekly"))).await?;
    report::alone(&format!("The first read of a week with {products} products"), &[Figure::time(cold)]);
    send(Call::get(TODAY)).await?;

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
            "SQL over ready totals",
            async || Ok(Figure::time(bench.repeat(1, scan).await?.percentile(50))),
        )
        .await?;
    let apply = async || {
        send(Call::post("/v1/boards/default/weights", json!({"weights": weights()}))).await?;
        bench.settle().await?;
        send(Call::get(TODAY)).await
    };
    bench
        .compare(
            &format!("{NEW_WEIGHTS}, {products} products"),
            async || Ok(Figure::time(timed(apply()).await?)),
            "loading a sorted set",
            async || Ok(Figure::time(load_sorted_set(bench, products).await?)),
        )
        .await
}

async fn load_sorted_set(bench: &Bench, members: u64) -> Result<Duration> {
    let mut redis = bench.redis.clone();
    redis::cmd("DEL").arg("reference").exec_async(&mut redis).await?;
    let mut pipeline = redis::pipe();
    for first in (0..members).step_by(BATCH as usize) {
        let scored: Vec<_> =
            (first..members.min(first + BATCH)).map(|it| (bench.below(1_000_000), format!("p{it}"))).collect();
        pipeline.cmd("ZADD").arg("reference").arg(scored).ignore();
    }
    timed(async { Ok(pipeline.exec_async(&mut redis).await?) }).await
}

/// Reads do not wait for the totals to take in the log, so `idle` does not either.
async fn folded(bench: &Bench) -> Result<()> {
    let is_behind = "select min(value) < max(value) from counters where name in ('ranking_log', 'ranking_folded')";
    while sqlx::query_scalar(is_behind).fetch_one(&bench.db).await? {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    Ok(())
}

fn view(bench: &Bench, product: u64) -> String {
    format!(r#"{{"id":"e{}","type":"PRODUCT_VIEWED","product":"p{product}"}}"#, bench.serial())
}

/// Mostly a view, and else a like or a payment.
fn event(bench: &Bench, product: u64, more_fields: &str) -> String {
    let kind = match bench.below(100) {
        0..80 => r#""PRODUCT_VIEWED""#,
        80..92 => r#""PRODUCT_LIKED""#,
        _ => r#""PAYMENT_SUCCEEDED","price":"12.99","quantity":2"#,
    };
    format!(r#"{{"id":"e{}","type":{kind},"product":"p{product}"{more_fields}}}"#, bench.serial())
}
