use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::{
    Error, Platform, Proof,
    background::Background,
    monitor::{Meter, ThisProcess},
};
use fanfare_testing::TestWorkers;
use fanfare_types::{
    activity::{Activity, ActivityRange},
    health::{ProcessRole, StoreDetail, StoreState},
};

use crate::{eventually, start};

fn time(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}

async fn activity(platform: &Platform, range: ActivityRange) -> Activity {
    platform.activity(Proof::system(), range).await.unwrap()
}

async fn rows(platform: &Platform) -> i64 {
    sqlx::query_scalar("select count(*) from activity").fetch_one(platform.db()).await.unwrap()
}

#[tokio::test]
async fn the_charts_add_up_every_process_on_the_clock_of_the_installation() {
    let (stores, one) = start().await;
    let (clock, process) = (one.clock(), ThisProcess::new(ProcessRole::All));
    let other = stores.platform(clock).await;
    sqlx::query("update installation set time_zone = 'Asia/Kathmandu'").execute(one.db()).await.unwrap();
    one.report(&process).await.unwrap();
    assert_eq!(rows(&one).await, 0, "an idle process writes no activity");

    for (at, events) in [("2026-03-02T10:09:59Z", 8), ("2026-03-02T11:09:00Z", 10), ("2026-03-02T11:20:30Z", 1)] {
        clock.set(time(at));
        for (platform, lag) in [(&one, 70), (&other, 30)] {
            platform.count(Meter::Events, events);
            platform.count(Meter::FanOutLag, lag);
            platform.count(Meter::FanOutLag, 5);
            platform.report(&process).await.unwrap();
        }
    }
    let hour = activity(&other, ActivityRange::Hour).await;
    let events = hour.of(Meter::Events);
    assert_eq!((hour.starts[48], events.values[48], events.earlier[48]), (time("2026-03-02T11:09:00Z"), 20, 16));
    assert_eq!((events.total(), events.change(), hour.of(Meter::Posts).change()), (22, Some(0.25), None));
    assert_eq!(hour.of(Meter::FanOutLag).values[59], 70);

    // Kathmandu is five and three quarter hours ahead.
    let day = activity(&other, ActivityRange::Day).await;
    assert_eq!(
        (day.starts[47], &day.of(Meter::Events).values[44..]),
        (time("2026-03-02T11:15:00Z"), &[16, 0, 20, 2][..])
    );
    let week = activity(&other, ActivityRange::Week).await;
    assert_eq!((week.starts[55], week.of(Meter::Events).values[55]), (time("2026-03-02T09:15:00Z"), 38));
    assert_eq!(week.of(Meter::FanOutLag).values[55], 70);

    clock.advance(TimeDelta::days(16));
    let _workers = TestWorkers::start(Background::new(one.clone()));
    eventually(async || rows(&one).await == 0).await;
}

#[tokio::test]
async fn counts_are_kept_until_they_can_be_written() {
    let (_stores, platform) = start().await;
    let process = ThisProcess::new(ProcessRole::Web);
    platform.count(Meter::Claims, 3);
    sqlx::query("alter table activity rename to away").execute(platform.db()).await.unwrap();
    platform.report(&process).await.unwrap_err();
    sqlx::query("alter table away rename to activity").execute(platform.db()).await.unwrap();
    platform.count(Meter::Claims, 4);
    platform.sign_off(process).await.unwrap();
    assert_eq!(activity(&platform, ActivityRange::Hour).await.of(Meter::Claims).total(), 7);
}

#[tokio::test]
async fn health_shows_who_is_alive_and_each_store_at_its_worst() {
    let (stores, web) = start().await;
    let worker = stores.platform(web.clock()).await;
    let (serving, working) = (ThisProcess::new(ProcessRole::Web), ThisProcess::new(ProcessRole::Worker));
    let health = async || web.health(Proof::system()).await.unwrap();
    let finding = async |name| health().await.stores.into_iter().find(|store| store.name == name).unwrap();
    web.watch_store("queue", || async { Ok((StoreState::Working, StoreDetail::Lag(3))) });
    worker.watch_store("queue", || async { Err(Error::internal("no route")) });

    web.report(&serving).await.unwrap();
    assert!(!health().await.has_worker());
    worker.report(&working).await.unwrap();
    assert!(health().await.has_worker());
    let queue = finding("queue").await;
    assert_eq!((queue.state, queue.detail), (StoreState::Away, StoreDetail::Error("no route".into())));

    let crash = "update processes set seen_at = now() - interval '20 s' where role = 'worker'";
    sqlx::query(crash).execute(web.db()).await.unwrap();
    stores.stop_redis().await;
    web.report(&serving).await.unwrap();
    let after = health().await;
    assert_eq!((after.has_worker(), after.processes.len()), (false, 2));
    assert_eq!((finding("queue").await.detail, finding("redis").await.state), (StoreDetail::Lag(3), StoreState::Away));

    worker.sign_off(working).await.unwrap();
    assert_eq!(health().await.processes.len(), 1);
}
