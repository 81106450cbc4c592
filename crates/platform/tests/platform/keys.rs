use std::time::Instant;

use chrono::TimeDelta;
use fanfare_platform::{Caller, Clock, Platform, Proof, can};
use fanfare_types::{
    Problem,
    access::Scope,
    keys::{ClientSettings, Issued, KeyLimits, KeyStatus, NewApiKey},
};

use crate::{eventually, start};

async fn create(platform: &Platform, limits: KeyLimits) -> Issued {
    let new = NewApiKey { limits, ..NewApiKey::new("shop", &[Scope::RankingsWrite]) };
    platform.create_key(Proof::system(), new).await.unwrap()
}

async fn refusal(platform: &Platform, key: &Issued) -> Option<Problem> {
    platform.authenticate(&key.secret).await.err().map(Problem::from)
}

#[tokio::test]
async fn a_key_has_its_scopes_until_it_is_revoked_and_is_not_stored() {
    let (stores, platform) = start().await;
    let other = stores.platform(&Clock::default()).await;
    other.authenticate("ff_wrong").await.unwrap_err();
    let key = create(&platform, KeyLimits::default()).await;

    let caller = Caller::new(other.authenticate(&key.secret).await.unwrap());
    assert!(caller.proof::<can::WriteEvents>().is_ok());
    assert_eq!(caller.proof::<can::PublishMail>().err().unwrap().code(), Some("forbidden"));

    let everything = "select (select json_agg(k) from api_keys k)::text || (select json_agg(a) from audit_entries a)";
    let stored: String = sqlx::query_scalar(everything).fetch_one(platform.db()).await.unwrap();
    assert!(stored.contains(&key.secret[..9]) && !stored.contains(&key.secret));

    platform.revoke_key(Proof::system(), key.id).await.unwrap();
    assert_eq!(refusal(&platform, &key).await.unwrap().code, "unauthenticated");
    assert_eq!(platform.revoke_key(Proof::system(), key.id).await.unwrap_err().code(), Some("key_not_found"));
}

#[tokio::test]
async fn a_key_stops_at_its_expiry_which_can_be_moved() {
    let (_stores, platform) = start().await;
    let in_a_day = || KeyLimits { expires_at: Some(platform.now() + TimeDelta::days(1)), requests_per_second: None };
    platform.clock().set(platform.now());
    let first = in_a_day();
    let key = create(&platform, first).await;
    platform.clock().advance(TimeDelta::days(1) - TimeDelta::microseconds(1));
    assert_eq!(refusal(&platform, &key).await, None);
    platform.clock().advance(TimeDelta::microseconds(1));
    assert_eq!(refusal(&platform, &key).await.unwrap().code, "key_expired");
    assert_eq!(platform.key(Proof::system(), key.id).await.unwrap().status, KeyStatus::Expired);

    let limit = |limits| platform.limit_key(Proof::system(), key.id, 1, limits);
    assert_eq!(limit(first).await.unwrap_err().code(), Some("deadline_passed"));
    let no_requests = KeyLimits { requests_per_second: Some(0), ..in_a_day() };
    assert_eq!(limit(no_requests).await.unwrap_err().code(), Some("invalid_rate"));
    limit(in_a_day()).await.unwrap();
    assert_eq!(refusal(&platform, &key).await, None);
    assert_eq!(limit(in_a_day()).await.unwrap_err().code(), Some("edit_conflict"));
}

#[tokio::test]
async fn neither_right_nor_wrong_keys_cost_a_query_each() {
    let (_stores, platform) = start().await;
    let key = create(&platform, KeyLimits::default()).await;
    assert_eq!(platform.key(Proof::system(), key.id).await.unwrap().last_used_at, None);
    let count_reads_and_writes = "
        create sequence reads; create sequence writes;
        alter table client_settings rename to uncounted;
        create view client_settings as select uncounted.* from uncounted where nextval('reads') > 0;
        create function count_write() returns trigger language plpgsql as $$ begin perform nextval('writes'); return new; end $$;
        create trigger counted before insert on credential_uses for each row execute function count_write()";
    sqlx::raw_sql(count_reads_and_writes).execute(platform.db()).await.unwrap();

    let (began, began_at) = (Instant::now(), platform.now());
    for attempt in 0..5000 {
        platform.authenticate(&key.secret).await.unwrap();
        assert_eq!(platform.authenticate(&format!("ff_{attempt}")).await.unwrap_err().code(), Some("unauthenticated"));
    }
    eventually(async || platform.key(Proof::system(), key.id).await.unwrap().last_used_at >= Some(began_at)).await;
    let counts = sqlx::query_as("select nextval('reads') - 1, nextval('writes') - 1");
    let (reads, writes): (i64, i64) = counts.fetch_one(platform.db()).await.unwrap();
    let seconds = began.elapsed().as_secs() as i64 + 1;
    assert!((1..=10 + 13 * seconds).contains(&reads), "{reads} reads in {seconds} s");
    assert!((1..=1 + seconds / 30).contains(&writes), "{writes} writes in {seconds} s");
}

#[tokio::test]
async fn processes_pay_for_each_others_use_of_a_rate_limit() {
    let (stores, first) = start().await;
    let key = create(&first, KeyLimits { expires_at: None, requests_per_second: Some(1) }).await;
    // As if other processes had let through too much, and used up the next hour.
    sqlx::query("insert into credential_uses values ('key', $1, now(), now() + interval '1 hour')")
        .bind(key.id)
        .execute(first.db())
        .await
        .unwrap();
    let mut admitted = 0;
    for platform in [&first, &stores.platform(&Clock::default()).await] {
        eventually(async || {
            let refusal = refusal(platform, &key).await;
            admitted += i64::from(refusal.is_none());
            refusal.is_some_and(|refusal| refusal.status == 429 && refusal.retry_after_seconds() > Some(3000))
        })
        .await;
    }
    let owed = "select round(extract(epoch from spent_until - (select created_at from api_keys)))::bigint from credential_uses";
    eventually(async || sqlx::query_scalar::<_, i64>(owed).fetch_one(first.db()).await.unwrap() >= 3600 + admitted)
        .await;

    first.limit_key(Proof::system(), key.id, 1, KeyLimits::default()).await.unwrap();
    assert_eq!(refusal(&first, &key).await, None);
}

#[tokio::test]
async fn origins_are_kept_as_browsers_send_them() {
    let (_stores, platform) = start().await;
    let save = |origins: &[&str]| {
        let origins = origins.iter().map(|&origin| origin.to_owned()).collect();
        platform
            .save_client_settings(Proof::system(), ClientSettings { origins, user_requests_per_second: 5, revision: 1 })
    };
    let wrong = ["*", "null", "example.com", "localhost:3000", "https://*.a.example", "file:///game"];
    for origin in wrong.into_iter().chain(["https://a.example/play", "https://a.example?x", "https://me@a.example"]) {
        assert_eq!(Problem::from(save(&[origin]).await.unwrap_err()).field.as_deref(), Some("origins"), "{origin}");
    }
    assert!(!platform.allows_origin(b"https://a.example").await);

    save(&["HTTPS://A.example:443/", "https://a.example", "http://[::1]:8080", "capacitor://localhost"]).await.unwrap();
    let kept = platform.client_settings(Proof::system()).await.unwrap().origins;
    assert_eq!(kept, ["capacitor://localhost", "http://[::1]:8080", "https://a.example"]);
    assert!(platform.allows_origin(b"https://a.example").await);
    for other in ["http://a.example", "https://a.example:8443", "https://a.example.example", "null"] {
        assert!(!platform.allows_origin(other.as_bytes()).await, "{other}");
    }
    assert_eq!(save(&[]).await.unwrap_err().code(), Some("edit_conflict"));
}
