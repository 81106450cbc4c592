#![allow(clippy::unwrap_used)]

use chrono::TimeDelta;
use fanfare_platform::{Clock, Platform, Proof};
use fanfare_testing::TestStores;
use fanfare_types::{
    PageRequest, UserId,
    deletions::{DeleteRequest, DeletionState},
    users::{UserBatch, UserStatus, UserUpdate},
};
use fanfare_users::Users;

fn batch(users: &[(&str, &str)]) -> UserBatch {
    let user =
        |(id, name): &(&str, &str)| UserUpdate { name: Some(name.to_string()), ..UserUpdate::new(id.parse().unwrap()) };
    UserBatch { users: users.iter().map(user).collect() }
}

async fn with_users(stores: &TestStores, named: &[(&str, &str)]) -> (Platform, Users) {
    let platform = stores.platform(&Clock::default()).await;
    let users = Users::new(platform.clone());
    users.register(Proof::system(), batch(named)).await.unwrap();
    (platform, users)
}

#[tokio::test]
async fn search_goes_by_the_start_of_an_id_a_name_or_its_last_word() {
    let stores = TestStores::start().await;
    let named = [("ava", "Zoe Chen"), ("avalon", "김서연"), ("u1", "Ava Émile"), ("u2", "Noah Avanti"), ("100%_", "x")];
    let (platform, _) = with_users(&stores, &named).await;
    let found = async |text| {
        let keys = fanfare_users::search(platform.db(), text, &PageRequest::default()).await.unwrap().items;
        let profiles = fanfare_users::profiles(platform.db(), &keys).await.unwrap();
        profiles.into_iter().map(|(_, profile)| profile.id.into_string()).collect::<Vec<_>>()
    };
    assert_eq!(found("ava").await, ["ava", "u1", "avalon", "u2"]);
    assert_eq!(found(" ZOE c ").await, ["ava"]);
    assert_eq!(found("émi").await, ["u1"]);
    assert_eq!(found("김").await, ["avalon"]);
    assert_eq!(found("100%").await, ["100%_"]);
    assert!(found("%").await.is_empty());
    assert_eq!(found("").await.len(), named.len());
}

#[tokio::test]
async fn a_deleted_user_can_be_restored_until_the_grace_time_ends() {
    let stores = TestStores::start().await;
    let (platform, users) = with_users(&stores, &[("a", "A")]).await;
    let id: UserId = "a".parse().unwrap();
    let delete = async |grace_seconds| users.delete(Proof::system(), &id, DeleteRequest { grace_seconds }).await;
    for grace in [-1, i64::MAX] {
        assert_eq!(delete(Some(grace)).await.unwrap_err().code(), Some("invalid_input"));
    }
    let deletion = delete(None).await.unwrap();
    assert_eq!(
        (deletion.state, deletion.purge_at - deletion.requested.at),
        (DeletionState::InGrace, TimeDelta::days(7))
    );
    assert_eq!(delete(None).await.unwrap_err().code(), Some("user_not_found"));
    assert_eq!(users.register(Proof::system(), batch(&[("a", "B")])).await.unwrap_err().code(), Some("user_deleted"));

    platform.clock().advance(TimeDelta::days(6));
    for _ in 0..2 {
        assert_eq!(users.restore(Proof::system(), &id).await.unwrap().status, UserStatus::Active);
    }
    delete(Some(60)).await.unwrap();
    platform.clock().advance(TimeDelta::seconds(60));
    assert_eq!(users.restore(Proof::system(), &id).await.unwrap_err().code(), Some("grace_time_over"));
}

#[tokio::test]
async fn notes_come_newest_first_and_go_with_the_purge() {
    let stores = TestStores::start().await;
    let (platform, users) = with_users(&stores, &[("a", "A")]).await;
    let id: UserId = "a".parse().unwrap();
    assert_eq!(users.add_note(Proof::system(), &id, " ").await.unwrap_err().code(), Some("required"));
    for text in ["first", "second"] {
        users.add_note(Proof::system(), &id, text).await.unwrap();
    }
    let texts = async || {
        let notes = users.notes(Proof::system(), &id, PageRequest::default()).await.unwrap();
        notes.items.into_iter().map(|note| note.text).collect::<Vec<_>>()
    };
    assert_eq!(texts().await, ["second", "first"]);
    let mut db = platform.db().acquire().await.unwrap();
    let key = fanfare_users::find(&mut *db, &id).await.unwrap().key;
    assert_eq!(fanfare_users::purge_notes_step(&mut db, key, 10).await.unwrap(), 2);
    assert!(texts().await.is_empty());
}
