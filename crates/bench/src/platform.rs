//! What every request costs, and registering users.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::bench::{Bench, CLIENTS, timed};
use crate::http::Call;
use crate::report::Figure;

const BATCH: u64 = 10_000;

pub async fn run(bench: &Bench) -> Result<()> {
    let ping = async || Ok(sqlx::query("select 1").execute(&bench.db).await.map(drop)?);
    bench
        .compare(
            "A request that makes one round trip to Postgres",
            async || Ok(bench.load(CLIENTS, || Some(Call::get("/readyz"))).await?.rate(1)),
            "the round trip alone",
            async || Ok(bench.repeat(CLIENTS, ping).await?.rate(1)),
        )
        .await?;

    let users = bench.scaled(900_000);
    let register = async || {
        let prefix = format!("round{}-", bench.serial());
        let elapsed = timed(register_users(bench, &prefix, users)).await?;
        let stored = sqlx::query_scalar::<_, i64>("select count(*) from users where starts_with(id, $1)").bind(prefix);
        ensure!(stored.fetch_one(&bench.db).await? == users as i64, "users are missing");
        Ok(Figure::rate(users, elapsed))
    };
    bench.measure("Users registered, in batches of 10,000", register).await
}

/// Users with the ids `{prefix}0` and up.
pub async fn register_users(bench: &Bench, prefix: &str, count: u64) -> Result<()> {
    let user = |number| json!({"id": format!("{prefix}{number}"), "name": format!("User {number}")});
    let batch = |first| {
        Call::post("/v1/users", json!({"users": (first..count.min(first + BATCH)).map(user).collect::<Vec<_>>()}))
    };
    bench.send_all(2, (0..count).step_by(BATCH as usize).map(batch)).await.map(drop)
}
