//! Broadcasts, claims and mailboxes. The reference is a table with a copy of each mail for each user.

use std::cell::Cell;

use anyhow::{Result, ensure};
use hyper::Method;
use serde_json::{Value, json};
use sqlx::AssertSqlSafe;

use crate::bench::{Bench, CLIENTS, timed};
use crate::http::{Call, Connection};
use crate::platform::register_users;
use crate::report::{self, Figure};

const CONTENT: &str = "Thank you for your patience during today's maintenance. Please accept these gems, {name}.";
const BROADCASTS_AT_A_TIME: u32 = 20;
const COPIES: &str = "
    create table reference.mail (
        user_key bigint, id bigint generated always as identity, title text, content text, actions jsonb,
        sent_at timestamptz default now(), read_at timestamptz, claimed_at timestamptz, primary key (user_key, id));
    create table reference.claims (user_key bigint primary key, rewards jsonb, claimed_at timestamptz default now())";

pub async fn run(bench: &Bench) -> Result<()> {
    let users = bench.scaled(900_000);
    register_users(bench, "u", users).await?;
    sqlx::raw_sql(COPIES).execute(&bench.db).await?;
    let mut api = bench.connect().await?;
    api.send(Call::new(Method::PUT, "/v1/reward-items/gem", json!({"name": "Gem", "max_per_mail": 1000}))).await?;
    for _ in 0..bench.scaled(1000) {
        let earlier = publish(&mut api).await?;
        recall(&mut api, &earlier).await?;
    }
    sqlx::raw_sql("vacuum analyze").execute(&bench.db).await?;
    broadcasts(bench, &mut api, users).await?;
    claims(bench, &mut api, users).await?;
    mailboxes(bench, &mut api, users).await
}

async fn broadcasts(bench: &Bench, api: &mut Connection, users: u64) -> Result<()> {
    let row = format!("A broadcast to {users} users");
    let one_row = async || {
        let mut sent = Vec::new();
        let publishing = async {
            for _ in 0..BROADCASTS_AT_A_TIME {
                sent.push(publish(api).await?);
            }
            bench.settle().await
        };
        let elapsed = timed(publishing).await?;
        for broadcast in &sent {
            recall(api, broadcast).await?;
        }
        Ok(Figure::time(elapsed / BROADCASTS_AT_A_TIME))
    };
    let a_row_each = async || {
        let elapsed = timed(copy_to(bench, users, 1)).await?;
        sqlx::raw_sql("truncate reference.mail").execute(&bench.db).await?;
        Ok(Figure::time(elapsed))
    };
    bench.compare(&row, one_row, "one INSERT of a row per user", a_row_each).await?;
    if bench.wants(&row) {
        let before = stored_rows(bench).await?;
        let broadcast = publish(api).await?;
        bench.settle().await?;
        let written = stored_rows(bench).await? - before;
        report::alone("Rows that it adds, with its audit entry", &[Figure::cost(written as f64, "rows")]);
        recall(api, &broadcast).await?;
    }
    Ok(())
}

/// Each claim is its user's first visit since the broadcast, so it includes the delivery.
async fn claims(bench: &Bench, api: &mut Connection, users: u64) -> Result<()> {
    let rush = async || {
        let (broadcast, claimed) = (publish(api).await?, Cell::new(0));
        let (index, first) = (&broadcast["index"], bench.below(users));
        let next = || {
            let turn = Some(claimed.replace(claimed.get() + 1)).filter(|turn| *turn < users)?;
            // A prime stride visits each user once, in scattered order.
            Some(Call::post(format!("/v1/users/u{}/mail/common{index}/claim", (first + turn * 104_729) % users), ""))
        };
        let sample = bench.write_load(CLIENTS, next).await?;
        let stats = recall(api, &broadcast).await?["stats"].take();
        ensure!(stats["claimed"] == sample.calls(), "{} claims were made, and the figures are {stats}", sample.calls());
        Ok(sample.rate(1))
    };
    let bare_commit = async || {
        let claim = sqlx::query("insert into reference.claims values ($1, $2)").bind(bench.serial() as i64);
        Ok(claim.bind(gems()).execute(&bench.db).await.map(drop)?)
    };
    let bare_commits = async || Ok(bench.repeat(CLIENTS, &bare_commit).await?.rate(1));
    bench.compare("Claims of one broadcast by different users", rush, "a bare commit of one row", bare_commits).await
}

async fn mailboxes(bench: &Bench, api: &mut Connection, users: u64) -> Result<()> {
    let (row, readers) = ("A mailbox of 20", (users / 90).max(1));
    if !bench.wants(row) {
        return Ok(());
    }
    for _ in 0..20 {
        publish(api).await?;
    }
    let read = |number| Call::get(format!("/v1/users/u{number}/mail"));
    let first_reads = bench.send_all(CLIENTS, (0..readers).map(read)).await?;
    report::alone("A first visit, which delivers 20 broadcasts", &[first_reads.rate(1)]);
    ensure!(api.json(read(0)).await?["items"].as_array().map(Vec::len) == Some(20), "the mailbox does not hold 20");
    copy_to(bench, readers, 20).await?;
    let select = async || {
        let page = sqlx::query("select * from reference.mail where user_key = $1 order by id desc limit 20");
        Ok(page.bind(bench.below(readers) as i64).fetch_all(&bench.db).await.map(drop)?)
    };
    bench
        .compare(
            row,
            async || Ok(bench.load(CLIENTS, || Some(read(bench.below(readers)))).await?.rate(1)),
            "a bare SELECT of 20 copies",
            async || Ok(bench.repeat(CLIENTS, &select).await?.rate(1)),
        )
        .await
}

async fn publish(api: &mut Connection) -> Result<Value> {
    api.json(Call::post("/v1/broadcasts", json!({"title": "Our apologies", "content": CONTENT, "actions": gems()})))
        .await
}

async fn recall(api: &mut Connection, broadcast: &Value) -> Result<Value> {
    api.json(Call::post(format!("/v1/broadcasts/{}/recall", broadcast["id"].as_str().unwrap_or_default()), "")).await
}

async fn copy_to(bench: &Bench, users: u64, mails: i32) -> Result<()> {
    let copies = sqlx::query(
        "insert into reference.mail (user_key, title, content, actions)
         select user_key, 'Our apologies', $3, $4 from generate_series(0, $1 - 1) as user_key, generate_series(1, $2)",
    );
    Ok(copies.bind(users as i64).bind(mails).bind(CONTENT).bind(gems()).execute(&bench.db).await.map(drop)?)
}

async fn stored_rows(bench: &Bench) -> Result<i64> {
    let counts = "select 'select ' || string_agg(format('(select count(*) from %I)', tablename), ' + ')
                  from pg_tables where schemaname = 'public'";
    let total: String = sqlx::query_scalar(counts).fetch_one(&bench.db).await?;
    Ok(sqlx::query_scalar(AssertSqlSafe(total)).fetch_one(&bench.db).await?)
}

fn gems() -> Value {
    json!([{"type": "reward", "item": "gem", "quantity": 100}])
}
