use std::time::Duration;

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Clock, Proof, Result,
    background::{Background, Follower, Step},
};
use fanfare_testing::TestWorkers;
use fanfare_types::status::StatusRequest;
use sqlx::PgConnection;

use crate::{add_number, numbers, start};

/// Moves each positive number into a negative total. It reads and then writes, so two at once would count twice.
struct Fold;

impl Follower for Fold {
    const NAME: &'static str = "fold";
    const INTERVAL: Duration = Duration::from_millis(20);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let next = sqlx::query_scalar("select value from numbers where value > 0 order by at limit 1");
        let Some(value): Option<i64> = next.fetch_optional(&mut *db).await? else { return Ok(Step::CaughtUp) };
        add_number(&mut *db, -value).await?;
        sqlx::query("delete from numbers where value = $1").bind(value).execute(db).await?;
        Ok(Step::More)
    }

    async fn backlog(&self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        let count = sqlx::query_scalar("select count(*) from numbers where value > 0 and at <= $1");
        Ok(count.bind(before).fetch_one(db).await?)
    }
}

fn folding(platform: &fanfare_platform::Platform) -> Background {
    let mut background = Background::new(platform.clone());
    background.follower(Fold);
    background
}

#[tokio::test]
async fn two_processes_never_step_at_once() {
    let (stores, platform) = start().await;
    for value in 1..=200 {
        add_number(platform.db(), value).await.unwrap();
    }
    let status = folding(&platform).status(Proof::system(), StatusRequest::default()).await.unwrap();
    assert_eq!((status.idle, status.backlog["fold"]), (false, 200));

    let _other = TestWorkers::start(folding(&stores.platform(&Clock::default()).await));
    TestWorkers::start(folding(&platform)).settle().await;
    assert_eq!(numbers(&platform).await, (-200..0).collect::<Vec<_>>());
}

#[tokio::test]
async fn idle_comes_under_steady_load() {
    let (_stores, platform) = start().await;
    let workers = TestWorkers::start(folding(&platform));
    add_number(platform.db(), 1).await.unwrap();
    let load = async {
        for value in 2..20_000 {
            add_number(platform.db(), value).await.unwrap();
            tokio::time::sleep(Duration::from_millis(3)).await;
        }
    };
    tokio::select! {
        () = workers.settle() => assert!(numbers(&platform).await.contains(&-1)),
        () = load => panic!("idle waited for the load to end"),
    }
}
