use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::{
    Caller, Platform, Proof,
    audit::{self, Entry},
    can,
};
use fanfare_types::{PageRequest, access::Role, audit::AuditFilter, staff::StaffMember};
use serde_json::json;

use crate::start;

fn minute(number: i64) -> DateTime<Utc> {
    DateTime::from_timestamp(1_800_000_000, 0).unwrap() + TimeDelta::minutes(number)
}

async fn record(platform: &Platform, at: i64, (id, name): (i64, &str), entry: Entry) {
    platform.clock().set(minute(at));
    let member =
        StaffMember { id, email: format!("{id}@example.com"), name: name.into(), role: Role::Admin, must_enrol: false };
    let proof = Caller::staff(member).proof::<can::ManageKeys>().unwrap();
    platform.begin(&proof).await.unwrap().commit(entry, ()).await.unwrap();
}

/// The ids of the entries, read in pages of two.
async fn found(platform: &Platform, filter: AuditFilter) -> Vec<i64> {
    let (mut ids, mut page) = (Vec::new(), PageRequest::first(2));
    loop {
        let read = platform.audit_log(Proof::system(), filter.clone(), page.clone()).await.unwrap();
        ids.extend(read.items.iter().map(|entry| entry.id));
        page.cursor = read.next_cursor;
        if page.cursor.is_none() {
            return ids;
        }
    }
}

#[tokio::test]
async fn filters_combine_and_an_entry_shows_under_both_its_objects() {
    let (_stores, platform) = start().await;
    record(&platform, 1, (1, "Ann"), Entry::new("user.suspend", "7")).await;
    record(&platform, 2, (2, "Ann"), Entry::new("user.hide_post", "7").also_about("post", Some("7"))).await;
    record(&platform, 2, (1, "Ann"), Entry::new("board.save", "7")).await;
    record(&platform, 3, (1, "Anna"), Entry::new("user.suspend", "8")).await;
    record(&platform, 0, (1, "Ann"), Entry::new("user.hide_post", "8").also_about("post", Some("p"))).await;

    let (all, text) = (AuditFilter::default, |text: &str| Some(text.to_owned()));
    let cases: [(_, &[i64]); 9] = [
        (all(), &[4, 3, 2, 1, 5]),
        (AuditFilter { actor: text("staff:1"), ..all() }, &[4, 3, 1, 5]),
        (AuditFilter { action: text("user.suspend"), ..all() }, &[4, 1]),
        (AuditFilter { object_id: text("7"), ..all() }, &[3, 2, 1]),
        (AuditFilter::about("user", text("7")), &[2, 1]),
        (AuditFilter::about("post", None), &[2, 5]),
        (AuditFilter::about("post", text("8")), &[]),
        (AuditFilter { from: Some(minute(1)), until: Some(minute(3)), ..all() }, &[3, 2, 1]),
        (AuditFilter { actor: text("staff:1"), from: Some(minute(1)), ..AuditFilter::about("user", None) }, &[4, 1]),
    ];
    for (filter, expected) in cases {
        assert_eq!(found(&platform, filter.clone()).await, expected, "{filter:?}");
    }

    let choices = platform.audit_choices(Proof::system()).await.unwrap();
    assert_eq!(json!(choices.actors), json!([["staff:1", "Anna"], ["staff:2", "Ann"]]));
    assert_eq!(choices.actions, ["board.save", "user.hide_post", "user.suspend"]);
    assert_eq!(choices.object_kinds, ["board", "post", "user"]);

    audit::anonymise(&mut platform.db().acquire().await.unwrap(), "user", "8").await.unwrap();
    assert_eq!(found(&platform, AuditFilter::about("post", None)).await, [2]);
}

#[tokio::test]
async fn a_secret_that_an_operation_forgets_to_leave_out_is_not_kept() {
    let (_stores, platform) = start().await;
    let state =
        json!({"providers": [{"client_secret": "s", "name": "n"}], "password_hash": "h", "ceilings": {"token": 5}});
    record(&platform, 0, (1, "Ann"), Entry::new("settings.save", "").after(state)).await;
    let log = platform.audit_log(Proof::system(), AuditFilter::default(), PageRequest::default()).await.unwrap();
    let kept =
        json!({"providers": [{"client_secret": "•••", "name": "n"}], "password_hash": "•••", "ceilings": {"token": 5}});
    assert_eq!(log.items[0].after, Some(kept));
}
