use fanfare_platform::{
    Error, Result,
    shared_read::{SharedQuery, SharedRead},
};
use fanfare_testing::eventually;
use futures::future::join_all;
use sqlx::PgConnection;

use crate::{add_number, start};

/// Says of each divisor how many stored numbers it divides, and how many questions its query had. 0 fails the query.
struct Multiples;

impl SharedQuery for Multiples {
    type Question = i64;
    type Answer = (i64, usize);

    async fn answer(&self, db: &mut PgConnection, divisors: &[i64]) -> Result<Vec<(i64, usize)>> {
        assert!(!divisors.contains(&-1), "asked to panic");
        let counts = "select (select count(*) from numbers where value % divisor = 0) from unnest($1) as divisor";
        let counts: Vec<i64> = sqlx::query_scalar(counts).bind(divisors).fetch_all(db).await?;
        Ok(counts.into_iter().map(|count| (count, divisors.len())).collect())
    }
}

#[tokio::test]
async fn concurrent_reads_share_a_query_and_a_bad_one_fails_alone() {
    let (_stores, platform) = start().await;
    let shared = SharedRead::new(platform.clone(), Multiples);
    add_number(platform.db(), 6).await.unwrap();
    let answers = join_all([2, 3, 4].map(|divisor| shared.ask(divisor))).await;
    assert!(matches!(answers[..], [Ok((1, 3)), Ok((1, 3)), Ok((0, 3))]), "{answers:?}");
    let answers = join_all([2, 0, -1, 4].map(|divisor| shared.ask(divisor))).await;
    assert!(matches!(answers[..], [Ok((1, _)), Err(Error::Internal(_)), Err(Error::Internal(_)), Ok((0, _))]));
}

#[tokio::test]
async fn a_read_sees_every_earlier_write_while_others_keep_the_query_busy() {
    let (_stores, platform) = start().await;
    let shared = SharedRead::new(platform.clone(), Multiples);
    join_all([2, 3, 5, 7].map(async |prime: i64| {
        for count in 1..=20 {
            add_number(platform.db(), prime.pow(count)).await.unwrap();
            assert_eq!(shared.ask(prime).await.unwrap().0, i64::from(count));
        }
    }))
    .await;
}

#[tokio::test]
async fn reads_go_on_after_a_restart_and_give_their_connection_back() {
    let (stores, platform) = start().await;
    let shared = SharedRead::new(platform.clone(), Multiples);
    shared.ask(1).await.unwrap();
    stores.restart_postgres().await;
    eventually("a read succeeds", async || shared.ask(1).await.ok()).await;
    let pool = platform.db();
    eventually("the pool is whole", async || (pool.num_idle() == pool.size() as usize).then_some(())).await;
}
