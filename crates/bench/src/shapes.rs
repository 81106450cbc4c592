//! The readers, audiences, boards and rushes that an average hides.

use std::time::Duration;

use anyhow::{Result, ensure};
use chrono::{Days, Utc};
use futures::future::try_join_all;
use hyper::Method;
use serde_json::json;

use crate::bench::{Bench, CLIENTS};
use crate::http::{Call, batches};
use crate::report::{self, Figure};
use crate::sample::{Sample, timed};
use crate::tour::Console;
use crate::world::{DAYS_OF_HISTORY, follow, make_vip, past_post, register_users};
use crate::{feed, mail, ranking};

const ZONES: [&str; 5] = ["Asia/Seoul", "Asia/Kolkata", "Europe/Berlin", "America/New_York", "America/Los_Angeles"];

pub async fn run(bench: &Bench) -> Result<()> {
    wide_readers(bench).await?;
    deep_page(bench).await?;
    returning_readers(bench).await?;
    first_login(bench).await?;
    large_audience(bench).await?;
    long_periods(bench).await?;
    let sale = || batches("/v1/events", "events", [ranking::event(bench, 0, "")].into_iter()).next();
    let rush = async || Ok(bench.write_load(CLIENTS, sale).await?.rate(1));
    bench.measure("A flash sale: single events of one product", rush).await?;
    open_pages(bench).await?;
    many_boards(bench).await
}

async fn wide_readers(bench: &Bench) -> Result<()> {
    register_users(bench, "wide", 2).await?;
    register_users(bench, "star", 500).await?;
    let stars = || (0..500).map(|number| format!("star{number}"));
    bench.send_all(4, stars().map(|star| make_vip(&star))).await?;
    let posts = (0..20).flat_map(|_| stars()).map(|star| past_post(bench, &star));
    bench.send_all(1, batches("/v1/posts/batch", "posts", posts)).await?;
    let many = (0..bench.sizes.users.min(10_000)).map(|number| follow("wide0", &format!("u{number}")));
    let follows = many.chain(stars().map(|star| follow("wide1", &star)));
    bench.send_all(1, batches("/v1/follows", "follows", follows)).await?;
    for (reader, whom) in [("wide0", "10,000 accounts"), ("wide1", "500 VIPs")] {
        let read = || Call::get(format!("/v1/users/{reader}/feed"));
        let cold = async || {
            bench.stores.flush_redis().await;
            Ok(Figure::time(timed(bench.send(read())).await?))
        };
        bench.measure(&format!("A feed page, following {whom}, with no cached feed"), cold).await?;
        bench.measure(&format!("A feed page, following {whom}"), async || alone(bench, read).await).await?;
    }
    Ok(())
}

async fn deep_page(bench: &Bench) -> Result<()> {
    let (mut api, mut cursor) = (bench.connect().await?, String::new());
    let path = format!("/v1/users/u{}/feed", bench.sizes.cached_feeds);
    for _ in 0..50 {
        let page = api.json(Call::get(format!("{path}?limit=100{cursor}"))).await?;
        ensure!(page["next_cursor"].is_string(), "the feed ends early");
        cursor = format!("&cursor={}", page["next_cursor"].as_str().unwrap_or_default());
    }
    let read = || Call::get(format!("{path}?limit=20{cursor}"));
    bench.measure("A feed page 5,000 posts deep", async || alone(bench, read).await).await
}

async fn returning_readers(bench: &Bench) -> Result<()> {
    let row = "Every reader returning just after Redis was flushed";
    if bench.wants(row) {
        bench.stores.flush_redis().await;
        report::alone(row, &[bench.send_all(CLIENTS, (0..bench.sizes.cached_feeds).map(feed::read)).await?.rate(1)]);
    }
    Ok(())
}

async fn first_login(bench: &Bench) -> Result<()> {
    let (mut api, mut sent) = (bench.connect().await?, Vec::new());
    for _ in 0..1000 {
        sent.push(mail::publish(&mut api).await?);
    }
    let login = async || Ok(Figure::time(timed(bench.send(mail::read(bench.below(bench.sizes.users)))).await?));
    bench.measure("A first login after 1,000 broadcasts", login).await?;
    for broadcast in &sent {
        mail::recall(&mut api, broadcast).await?;
    }
    Ok(())
}

async fn large_audience(bench: &Bench) -> Result<()> {
    let count = bench.scaled(1_000_000).min(1_000_000);
    let ids: String = (0..count).map(|number| format!("u{number}\n")).collect();
    let send = async || {
        let uploaded = bench.json(Call::post("/v1/audience-lists?name=many", format!("id\n{ids}"))).await?;
        ensure!(uploaded["matched"] == count.min(bench.sizes.users), "{uploaded}");
        let letter = json!({"title": mail::TITLE, "content": "", "audience": {"list": uploaded["id"]}});
        let broadcast = bench.json(Call::post("/v1/broadcasts", letter)).await?;
        mail::recall(&mut bench.connect().await?, &broadcast).await
    };
    let row = format!("Uploading {count} ids, and a broadcast to them");
    bench.measure(&row, async || Ok(Figure::time(timed(send()).await?))).await
}

async fn long_periods(bench: &Bench) -> Result<()> {
    let first_day = Utc::now().date_naive() - Days::new(DAYS_OF_HISTORY);
    let year = || Call::get(format!("/v1/boards/default/rankings/yearly?at={}", first_day + Days::new(45)));
    report::alone("The first read of a year's ranking", &[Figure::time(timed(bench.send(year())).await?)]);
    bench.measure("A year's ranking", async || alone(bench, year).await).await?;
    let recompute = async || {
        let change = json!({"weights": {"likes": 1 + bench.below(100)}, "recompute_from": first_day});
        let saving = timed(bench.send(Call::post("/v1/boards/default/weights", change))).await?;
        Ok(Figure::time(saving + bench.settle().await?))
    };
    bench.measure("Recomputing 90 days", recompute).await
}

/// Each is loaded whole once a second, which costs more than a live page's refresh.
async fn open_pages(bench: &Bench) -> Result<()> {
    let console = Console::of(bench).await?;
    let watch = async |tab: usize| {
        let (mut browser, mut times, deadline) = (bench.connect().await?, Vec::new(), bench.deadline());
        tokio::time::sleep(Duration::from_millis(bench.below(1000))).await;
        let mut pace = tokio::time::interval(Duration::from_secs(1));
        while pace.tick().await < deadline.into() {
            times.push(timed(browser.send(console.get(["/", "/rankings", "/mail", "/jobs"][tab % 4]))).await?);
        }
        anyhow::Ok(times)
    };
    let tabs = async || {
        let times = try_join_all((0..50).map(watch)).await?.concat();
        Ok(Figure::time(Sample::new(times, Duration::ZERO).percentile(95)))
    };
    bench.measure("50 open live pages, p95", tabs).await
}

async fn many_boards(bench: &Bench) -> Result<()> {
    if !bench.wants("twenty boards") {
        return Ok(());
    }
    let board = |number: usize| {
        Call::new(Method::PUT, format!("/v1/boards/b{number}"), json!({"time_zone": ZONES[number % ZONES.len()]}))
    };
    let added = bench.send_all(1, (1..20).map(board)).await?;
    report::alone("Cutting 90 days for twenty boards in five zones", &[Figure::time(added.elapsed)]);
    let traffic = || match bench.below(2) {
        0 => ranking::events(bench, 1),
        _ => Some(Call::get(format!("/v1/boards/b{}/rankings/daily", 1 + bench.below(19)))),
    };
    let mixed = async || Ok(bench.write_load(CLIENTS, traffic).await?.rate(1));
    bench.measure("Single events and top 20s of twenty boards", mixed).await
}

/// The median time of a call, with nothing else going on.
async fn alone(bench: &Bench, call: impl Fn() -> Call) -> Result<Figure> {
    Ok(Figure::time(bench.load(1, || Some(call())).await?.percentile(50)))
}
