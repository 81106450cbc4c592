use chrono::TimeDelta;
use fanfare_types::access::Role;
use futures::future::join_all;

use super::{PASSWORD, Person, holds, outcome, start};

#[tokio::test]
async fn guessing_is_throttled_without_locking_the_owner_out() {
    let (_stores, platform) = start().await;
    let admin = Person::join(&platform, "admin", Role::Admin).await;
    let other = Person::join(&platform, "other", Role::Viewer).await;
    let (own_browser, other_browser) = (admin.pass.stamp().to_string(), other.pass.stamp().to_string());
    let attempt = async |password: &str, browser: Option<&str>| {
        outcome(platform.sign_in("Admin@Example.com", password.into(), browser).await)
    };

    let guesses = join_all((0..14).map(|_| attempt("guess", None))).await;
    assert_eq!(guesses.iter().filter(|code| *code == "wrong_credentials").count(), 10);
    assert_eq!(attempt(PASSWORD, None).await, "too_many_requests");
    assert_eq!(attempt(PASSWORD, Some(&other_browser)).await, "too_many_requests");
    assert_eq!(attempt(PASSWORD, Some(&own_browser)).await, "ok");
    // The owner's success gives the guesser nothing back.
    assert_eq!(attempt("guess", None).await, "too_many_requests");

    for _ in 0..10 {
        assert_eq!(attempt("guess", Some(&own_browser)).await, "wrong_credentials");
    }
    assert_eq!(attempt(PASSWORD, Some(&own_browser)).await, "too_many_requests");
    platform.clock().advance(TimeDelta::minutes(5));
    assert_eq!(attempt(PASSWORD, None).await, "ok");
}

#[tokio::test]
async fn strangers_cause_a_bounded_number_of_hashes_and_rows() {
    let (_stores, platform) = start().await;
    let admin = Person::join(&platform, "admin", Role::Admin).await;
    for number in 0..70 {
        let refusal = outcome(platform.sign_in(&format!("{number}@example.com"), PASSWORD.into(), None).await);
        assert_eq!(refusal, if number < 50 { "wrong_credentials" } else { "too_many_requests" });
    }
    let rows: i64 = sqlx::query_scalar("select count(*) from sign_in_attempts").fetch_one(platform.db()).await.unwrap();
    assert_eq!(rows, 51);

    let browser = admin.pass.stamp().to_string();
    assert_eq!(outcome(platform.sign_in(&admin.email, PASSWORD.into(), Some(&browser)).await), "ok");
    platform.clock().advance(TimeDelta::seconds(10));
    assert_eq!(outcome(admin.sign_in().await), "ok");
}

#[tokio::test]
async fn a_new_password_ends_the_other_sessions_and_time_ends_the_last() {
    let (_stores, platform) = start().await;
    let person = Person::join(&platform, "person", Role::Viewer).await;
    let change = async |current: &str, new: &str| {
        platform.change_password(person.proof().await, current.into(), new.into()).await
    };
    assert_eq!(outcome(change("not the password", "a brand new password").await), "wrong_password");
    assert_eq!(outcome(change(PASSWORD, "short").await), "password_too_short");

    platform.clock().advance(TimeDelta::days(14) - TimeDelta::seconds(1));
    let kept = person.pass.clone().restamped(change(PASSWORD, "a brand new password").await.unwrap());
    assert!(holds(&platform, &kept).await);
    assert!(!holds(&platform, &person.pass).await);
    assert_eq!(outcome(person.sign_in().await), "wrong_credentials");
    assert_eq!(person.history().await, ["staff.join", "staff.change_password"]);

    platform.clock().advance(TimeDelta::seconds(1));
    assert!(!holds(&platform, &kept).await);
    assert_eq!(outcome(platform.sign_in(&person.email, "a brand new password".into(), None).await), "ok");
}
