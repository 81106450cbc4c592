use chrono::TimeDelta;
use fanfare_platform::{Proof, can};
use fanfare_types::access::Role;

use super::{Person, holds, outcome, start};

#[tokio::test]
async fn a_role_and_a_disabling_hold_at_once_in_another_process() {
    let (stores, platform) = start().await;
    let admin = Person::join(&platform, "admin", Role::Admin).await;
    let other_process = stores.platform(platform.clock()).await;
    let person = Person::join(&other_process, "person", Role::Viewer).await;
    assert_eq!(outcome(person.try_proof::<can::PublishMail>().await), "forbidden");

    platform.change_role(admin.proof().await, person.id, Role::Viewer, Role::LiveOps).await.unwrap();
    assert_eq!(outcome(person.try_proof::<can::PublishMail>().await), "ok");
    let stale = platform.change_role(admin.proof().await, person.id, Role::Viewer, Role::Admin).await;
    assert_eq!(outcome(stale), "edit_conflict");

    let link = platform.issue_reset_link(admin.proof().await, person.id).await.unwrap();
    platform.set_staff_disabled(admin.proof().await, person.id, true).await.unwrap();
    assert!(!holds(&other_process, &person.pass).await);
    assert_eq!(outcome(person.sign_in().await), "account_disabled");
    assert_eq!(outcome(platform.issue_reset_link(admin.proof().await, person.id).await), "account_disabled");

    platform.set_staff_disabled(admin.proof().await, person.id, false).await.unwrap();
    assert!(!holds(&other_process, &person.pass).await);
    assert_eq!(outcome(platform.reset_link_email(&link.token).await), "reset_link_gone");
    assert!(holds(&other_process, &person.sign_in().await.unwrap()).await);
    let actions = ["join", "change_role", "issue_reset_link", "disable", "enable", "sign_in"];
    assert_eq!(person.history().await, actions.map(|action| format!("staff.{action}")));
}

#[tokio::test]
async fn one_admin_is_left_when_two_step_down_together() {
    let (_stores, platform) = start().await;
    let (one, other) =
        (Person::join(&platform, "a", Role::Admin).await, Person::join(&platform, "b", Role::Admin).await);
    for _ in 0..10 {
        let proofs = (one.proof().await, other.proof().await);
        let (first, second) = tokio::join!(
            platform.change_role(proofs.0, one.id, Role::Admin, Role::Viewer),
            platform.change_role(proofs.1, other.id, Role::Admin, Role::Viewer),
        );
        let (demoted, last, refusal) = if first.is_ok() { (&one, &other, second) } else { (&other, &one, first) };
        assert_eq!(outcome(refusal), "last_admin");
        assert_eq!(outcome(platform.set_staff_disabled(last.proof().await, last.id, true).await), "last_admin");
        platform.change_role(last.proof().await, demoted.id, Role::Viewer, Role::Admin).await.unwrap();
    }

    let proofs = (one.proof().await, other.proof().await);
    let (first, second) = tokio::join!(
        platform.set_staff_disabled(proofs.0, other.id, true),
        platform.set_staff_disabled(proofs.1, one.id, true),
    );
    assert_ne!(first.is_ok(), second.is_ok());
    assert_ne!(holds(&platform, &one.pass).await, holds(&platform, &other.pass).await);
}

#[tokio::test]
async fn a_former_admin_keeps_no_way_back() {
    let (_stores, platform) = start().await;
    let (stays, goes) =
        (Person::join(&platform, "a", Role::Admin).await, Person::join(&platform, "b", Role::Admin).await);
    let invitation = platform.invite(goes.proof().await, Role::Admin, None).await.unwrap();
    let link = platform.issue_reset_link(goes.proof().await, stays.id).await.unwrap();
    let under_way = (goes.proof().await, goes.proof().await);

    platform.change_role(stays.proof().await, goes.id, Role::Admin, Role::Viewer).await.unwrap();

    assert_eq!(outcome(platform.invitation(&invitation.token).await), "invitation_gone");
    assert_eq!(outcome(platform.reset_link_email(&link.token).await), "reset_link_gone");
    assert_eq!(outcome(platform.change_role(under_way.0, goes.id, Role::Viewer, Role::Admin).await), "forbidden");
    assert_eq!(outcome(platform.invite(under_way.1, Role::Admin, None).await), "forbidden");
}

#[tokio::test]
async fn a_reset_link_works_once_within_a_day_and_ends_sessions() {
    let (_stores, platform) = start().await;
    let admin = Person::join(&platform, "admin", Role::Admin).await;
    let person = Person::join(&platform, "person", Role::Support).await;
    let issue = async || platform.issue_reset_link(admin.proof().await, person.id).await.unwrap().token;
    let reset = async |token: &str, password: &str| platform.reset_password(token, password.into()).await;
    assert_eq!(outcome(platform.issue_reset_link(admin.proof().await, admin.id).await), "own_account");

    let expired = issue().await;
    platform.clock().advance(TimeDelta::hours(24));
    assert_eq!(outcome(reset(&expired, "a brand new password").await), "reset_link_gone");
    let (replaced, token) = (issue().await, issue().await);
    assert_eq!(outcome(reset(&replaced, "a brand new password").await), "reset_link_gone");
    assert_eq!(outcome(reset(&token, "short").await), "password_too_short");
    assert!(holds(&platform, &person.pass).await);

    let (first, second) = tokio::join!(reset(&token, "a brand new password"), reset(&token, "a brand new password"));
    assert_ne!(first.is_ok(), second.is_ok());
    assert!(holds(&platform, &first.or(second).unwrap()).await);
    assert!(!holds(&platform, &person.pass).await);
    assert_eq!(outcome(person.sign_in().await), "wrong_credentials");
}

#[tokio::test]
async fn the_time_zone_changes_unless_a_colleague_was_first() {
    let (_stores, platform) = start().await;
    let set = async |was, zone| outcome(platform.set_time_zone(Proof::system(), was, zone).await);
    assert_eq!(set("UTC", "Mars/Olympus").await, "unknown_time_zone");
    assert_eq!(set("UTC", "Asia/Seoul").await, "ok");
    assert_eq!(set("UTC", "Europe/Paris").await, "edit_conflict");
    assert_eq!(platform.installation().await.unwrap().time_zone, "Asia/Seoul");
}
