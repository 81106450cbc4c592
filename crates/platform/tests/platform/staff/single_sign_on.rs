//! Whose account an identity is. The browser tests cover the way to a provider and back.

use chrono::TimeDelta;
use fanfare_platform::{Proof, staff::Identity};
use fanfare_types::access::Role;

use super::{PASSWORD, Person, holds, outcome, start};

fn identity(subject: &str, email: &str) -> Identity {
    Identity {
        issuer: "https://id.example".into(),
        subject: subject.into(),
        verified_email: Some(email.into()),
        name: None,
    }
}

#[tokio::test]
async fn the_email_finds_an_account_once_and_the_subject_from_then_on() {
    let (_stores, platform) = start().await;
    let kim = Person::join(&platform, "kim", Role::Support).await;
    let attempt = async |identity| outcome(platform.sign_in_as(identity, None).await);
    assert_eq!(attempt(Identity { verified_email: None, ..identity("1", "") }).await, "sso_email_unverified");
    assert_eq!(attempt(identity("2", "\u{212a}im@example.com")).await, "sso_not_invited");

    assert_eq!(attempt(identity("1", "Kim@example.com")).await, "ok");
    assert_eq!(attempt(identity("2", "kim@example.com")).await, "sso_other_identity");
    let pass = platform.sign_in_as(identity("1", "renamed@example.com"), None).await.unwrap();
    assert_eq!(platform.signed_in_member(&pass).await.unwrap().unwrap().id, kim.id);
    platform.clock().advance(TimeDelta::hours(12));
    assert!(!holds(&platform, &pass).await);

    let link = platform.issue_reset_link(Proof::system(), kim.id).await.unwrap();
    platform.reset_password(&link.token, PASSWORD.into()).await.unwrap();
    assert_eq!(attempt(identity("2", "kim@example.com")).await, "ok");
    let elsewhere = |subject, email| Identity { issuer: "https://new.example".into(), ..identity(subject, email) };
    assert_eq!(attempt(elsewhere("2", "stranger@example.com")).await, "sso_not_invited");
    assert_eq!(attempt(elsewhere("7", "kim@example.com")).await, "ok");

    platform.set_staff_disabled(Proof::system(), kim.id, true).await.unwrap();
    assert_eq!(attempt(elsewhere("7", "kim@example.com")).await, "account_disabled");
}

#[tokio::test]
async fn only_an_invitation_makes_an_account() {
    let (_stores, platform) = start().await;
    let attempt = async |name: &str, token: Option<&str>| {
        outcome(platform.sign_in_as(identity(name, &format!("{name}@example.com")), token).await)
    };
    let setup = platform.setup_token().await.unwrap().unwrap();
    let open = platform.invite(Proof::system(), Role::Viewer, None).await.unwrap().token;
    let named = platform.invite(Proof::system(), Role::Product, Some("a@example.com")).await.unwrap().token;

    assert_eq!(attempt("b", None).await, "sso_not_invited");
    assert_eq!(attempt("b", Some(&setup)).await, "sso_not_invited");
    assert_eq!(attempt("b", Some(&named)).await, "other_email_invited");
    assert_eq!(attempt("b", Some(&open)).await, "ok");
    assert_eq!(attempt("c", Some(&open)).await, "invitation_gone");
    assert_eq!(attempt("a", None).await, "ok");

    let staff = platform.staff(Proof::system()).await.unwrap();
    let joined: Vec<_> = staff.iter().map(|account| (account.member.role, account.has_password)).collect();
    assert_eq!(joined, [(Role::Product, false), (Role::Viewer, false)]);
    assert_eq!(outcome(platform.sign_in("a@example.com", String::new(), None).await), "wrong_credentials");
}

#[tokio::test]
async fn it_replaces_the_password_and_not_the_second_factor() {
    let (_stores, platform) = start().await;
    let mut person = Person::join(&platform, "person", Role::Viewer).await;
    platform.require_two_factor(Proof::system(), true).await.unwrap();
    let sign_in = async || platform.sign_in_as(identity("1", "person@example.com"), None).await.unwrap();
    assert!(platform.signed_in_member(&sign_in().await).await.unwrap().unwrap().must_enrol);
    person.enrol().await;
    assert!(sign_in().await.awaits_code());
}
