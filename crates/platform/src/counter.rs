//! Gapless numbers that become visible in order.
//!
//! A sequence can commit 6 before 5, and a reader who saw 6 never asks for 5. A counter's row stays locked until
//! its transaction ends, so take the number late, and only for rare writes or from a single follower.

use sqlx::PgConnection;

use crate::Result;

/// Takes the next `count` numbers and returns the last of them. A counter's first number is 1.
pub async fn advance(db: &mut PgConnection, name: &str, count: i64) -> Result<i64> {
    let last = sqlx::query_scalar!(
        "insert into counters values ($1, $2)
         on conflict (name) do update set value = counters.value + $2
         returning value",
        name,
        count,
    );
    Ok(last.fetch_one(db).await?)
}
