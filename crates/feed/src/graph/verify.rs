//! Comparing a keyspace with the follows in Postgres.
//!
//! Each table is read once, in its own order, and summed up. So a row that is missing, extra or in the wrong bucket
//! shows, in constant memory.

use std::hash::BuildHasher;

use anyhow::Result;
use foldhash::quality::FixedState;
use futures::TryStreamExt;
use sqlx::PgConnection;

use super::{BUCKET_SIZE, cql::Tables};

#[derive(Default, PartialEq)]
struct Digest {
    rows: u64,
    sum_of_hashes: u64,
}

/// How many follows Postgres has, and a description of each table that differs from them.
pub(super) async fn compare(db: &mut PgConnection, tables: &Tables) -> Result<(u64, Vec<String>)> {
    let (original, followings, followers) =
        tokio::try_join!(of_postgres(db), of_table(tables, "followings"), of_table(tables, "followers"))?;
    let copies = [("followings", followings), ("followers", followers)];
    let differences = copies.iter().filter(|(_, copy)| *copy != original).map(|(table, copy)| {
        let other = if copy.rows == original.rows { " other" } else { "" };
        format!("the table {table} has {}{other} rows", copy.rows)
    });
    Ok((original.rows, differences.collect()))
}

async fn of_postgres(db: &mut PgConnection) -> Result<Digest> {
    let mut rows = sqlx::query!(
        r#"select follower, followee, (row_number() over (partition by followee order by follower) - 1) / $1 as "bucket!"
           from follows"#,
        BUCKET_SIZE,
    )
    .fetch(db);
    let mut digest = Digest::default();
    while let Some(row) = rows.try_next().await? {
        digest.add((row.follower, row.followee, row.bucket));
    }
    Ok(digest)
}

async fn of_table(tables: &Tables, table: &str) -> Result<Digest> {
    let mut digest = Digest::default();
    tables.scan(table, |row| digest.add(row)).await?;
    Ok(digest)
}

impl Digest {
    fn add(&mut self, row: (i64, i64, i64)) {
        self.rows += 1;
        self.sum_of_hashes = self.sum_of_hashes.wrapping_add(FixedState::default().hash_one(row));
    }
}
