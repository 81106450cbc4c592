use chrono::TimeDelta;
use fanfare_platform::{
    Caller, Error, Platform, Proof, Result,
    audit::{self, Entry},
    background::Background,
    can, counter, edit_log,
};
use fanfare_testing::TestWorkers;
use fanfare_types::{
    PageRequest, Problem,
    access::{Ability, Role},
    audit::{AuditEntry, AuditFilter},
    staff::StaffMember,
};
use futures::future::join_all;

use crate::{add_number, eventually, keyed, numbers, start};

async fn add<P: Ability>(platform: &Platform, proof: Proof<P>, value: i64) -> Result<i64> {
    let mut change = platform.begin(&proof).await?;
    add_number(change.db(), value).await?;
    change.commit(Entry::new("number.add", value).after(value), value).await
}

async fn add_keyed(platform: &Platform, key: &str, value: i64) -> Result<i64> {
    add::<can::WriteUsers>(platform, keyed(key, &value.to_string()).proof()?, value).await
}

async fn audit_log(platform: &Platform) -> Vec<AuditEntry> {
    platform.audit_log(Proof::system(), AuditFilter::default(), PageRequest::default()).await.unwrap().items
}

fn admin() -> Caller {
    Caller::staff(StaffMember {
        id: 1,
        email: "admin@example.com".into(),
        name: "Admin".into(),
        role: Role::Admin,
        must_enrol: false,
    })
}

#[tokio::test]
async fn staff_are_always_audited_and_others_unless_it_is_traffic() {
    let (_stores, platform) = start().await;
    add::<can::WriteUsers>(&platform, admin().proof().unwrap(), 1).await.unwrap();
    add::<can::WriteUsers>(&platform, Proof::system(), 2).await.unwrap();
    add::<can::PublishMail>(&platform, Proof::system(), 3).await.unwrap();
    let entries = audit_log(&platform).await;
    let entries: Vec<_> = entries.iter().map(|it| (&*it.actor_kind, &*it.object_kind, &*it.object_id)).collect();
    assert_eq!(entries, [("system", "number", "3"), ("staff", "number", "1")]);

    audit::anonymise(&mut platform.db().acquire().await.unwrap(), "number", "1").await.unwrap();
    let anonymised = &audit_log(&platform).await[1];
    assert_eq!((&*anonymised.action, &*anonymised.object_id, &anonymised.after), ("number.add", "", &None));
}

#[tokio::test]
async fn a_repeated_look_is_recorded_once_in_ten_minutes() {
    let (_stores, platform) = start().await;
    let proof = admin().proof::<can::InspectFeeds>().unwrap();
    for minutes in [0, 1, 10] {
        platform.clock().advance(TimeDelta::minutes(minutes));
        platform.audit_look(&proof, Entry::new("user.look", "ann")).await.unwrap();
    }
    assert_eq!(audit_log(&platform).await.len(), 2);
}

#[tokio::test]
async fn concurrent_repeats_do_the_work_once_and_all_get_its_answer() {
    let (_stores, platform) = start().await;
    let outcomes = join_all((0..12).map(|_| add_keyed(&platform, "once", 7))).await;
    let replays = outcomes.iter().filter(|it| matches!(it, Err(Error::Replayed(answer)) if answer.json == "7"));
    assert_eq!(replays.count(), 11);
    assert_eq!(add_keyed(&platform, "once", 8).await.unwrap_err().code(), Some("idempotency_key_reused"));
    assert_eq!(numbers(&platform).await, [7]);
}

#[tokio::test]
async fn a_change_that_fails_leaves_its_key_free() {
    let (_stores, platform) = start().await;
    drop(platform.begin(&keyed("retry", "7").proof::<can::WriteUsers>().unwrap()).await.unwrap());
    assert_eq!(add_keyed(&platform, "retry", 7).await.unwrap(), 7);
}

#[tokio::test]
async fn a_later_refusal_does_not_replace_the_first_answer() {
    let (_stores, platform) = start().await;
    add_keyed(&platform, "first", 7).await.unwrap();
    let key = keyed("first", "7").idempotency_key.unwrap();
    let outcome = platform.remember_refusal(&key, &Problem::invalid("value", "too late")).await;
    assert!(matches!(outcome, Err(Error::Replayed(answer)) if answer.status == 200));
}

#[tokio::test]
async fn keys_are_forgotten_after_seven_days() {
    let (_stores, platform) = start().await;
    add_keyed(&platform, "old", 1).await.unwrap();
    platform.clock().advance(TimeDelta::days(1));
    add_keyed(&platform, "recent", 2).await.unwrap();
    platform.clock().advance(TimeDelta::days(6) + TimeDelta::seconds(1));
    let _workers = TestWorkers::start(Background::new(platform.clone()));
    eventually(async || add_keyed(&platform, "old", 1).await.is_ok()).await;
    assert!(matches!(add_keyed(&platform, "recent", 2).await, Err(Error::Replayed(_))));
}

#[tokio::test]
async fn a_counter_has_no_gaps_despite_rollbacks() {
    let (_stores, platform) = start().await;
    join_all((0..12).map(async |turn| {
        let mut transaction = platform.db().begin().await.unwrap();
        let number = counter::advance(&mut transaction, "test", 1).await.unwrap();
        add_number(&mut *transaction, number).await.unwrap();
        if turn % 2 == 0 {
            transaction.commit().await.unwrap();
        }
    }))
    .await;
    assert_eq!(numbers(&platform).await, [1, 2, 3, 4, 5, 6]);
}

#[tokio::test]
async fn the_edit_log_admits_to_a_gap() {
    let (_stores, platform) = start().await;
    let mut db = platform.db().acquire().await.unwrap();
    for key in [10, 20] {
        edit_log::record(&mut db, "user", &[key]).await.unwrap();
    }
    sqlx::query("delete from edit_log where position = 1").execute(&mut *db).await.unwrap();
    assert_eq!(edit_log::since(&mut *db, 1, 2).await.unwrap().unwrap()[0].keys, [20]);
    assert!(edit_log::since(&mut *db, 0, 2).await.unwrap().is_none());
}
