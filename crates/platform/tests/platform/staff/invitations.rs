use chrono::TimeDelta;
use fanfare_platform::Proof;
use fanfare_types::{access::Role, staff::Join};

use super::{join, outcome, start};

#[tokio::test]
async fn only_one_setup_link_makes_an_admin() {
    let (_stores, platform) = start().await;
    let (one, other) = (platform.setup_token().await.unwrap().unwrap(), platform.setup_token().await.unwrap().unwrap());
    let (one, other) =
        tokio::join!(platform.join(join(&one, "a@example.com")), platform.join(join(&other, "b@example.com")));
    assert_ne!(one.is_ok(), other.is_ok());
    assert_eq!(one.or(other).unwrap().member.role, Role::Admin);
    assert_eq!(platform.setup_token().await.unwrap(), None);
    assert_eq!(platform.pending_invitations(Proof::system()).await.unwrap(), []);
    assert_eq!(platform.installation().await.unwrap().time_zone, "Asia/Seoul");
}

#[tokio::test]
async fn an_invitation_survives_a_mistake_but_not_its_use_or_a_week() {
    let (_stores, platform) = start().await;
    let invite = async || platform.invite(Proof::system(), Role::Support, None).await.unwrap().token;
    let attempt = async |join| outcome(platform.join(join).await);
    let (first, second) = (invite().await, invite().await);

    assert_eq!(attempt(Join { password: "short".into(), ..join(&first, "a@example.com") }).await, "password_too_short");
    assert_eq!(attempt(join(&first, "nobody")).await, "invalid_email");
    assert_eq!(platform.join(join(&first, "a@example.com")).await.unwrap().member.role, Role::Support);
    assert_eq!(platform.installation().await.unwrap().time_zone, "UTC");
    assert_eq!(attempt(join(&first, "b@example.com")).await, "invitation_gone");

    assert_eq!(attempt(join(&second, "A@example.com ")).await, "email_taken");
    assert!(platform.invitation(&second).await.is_ok());
    platform.clock().advance(TimeDelta::days(7));
    assert_eq!(attempt(join(&second, "b@example.com")).await, "invitation_gone");
}

#[tokio::test]
async fn an_invitation_can_name_its_email_and_be_replaced_or_revoked() {
    let (_stores, platform) = start().await;
    let invite = async |role, email| platform.invite(Proof::system(), role, email).await;
    let too_much = invite(Role::Admin, Some("a@example.com")).await.unwrap();
    let named = invite(Role::Viewer, Some("A@example.com")).await.unwrap();
    let open = invite(Role::Support, None).await.unwrap();
    let pending = platform.pending_invitations(Proof::system()).await.unwrap();
    assert_eq!(pending, [open.invitation.clone(), named.invitation]);

    platform.revoke_invitation(Proof::system(), open.invitation.id).await.unwrap();
    for gone in [open.token, too_much.token] {
        assert_eq!(outcome(platform.join(join(&gone, "a@example.com")).await), "invitation_gone");
    }
    assert_eq!(outcome(platform.join(join(&named.token, "b@example.com")).await), "other_email_invited");
    assert_eq!(platform.join(join(&named.token, "a@example.com")).await.unwrap().member.role, Role::Viewer);
    assert_eq!(outcome(invite(Role::Admin, Some("a@example.com")).await), "email_taken");
}
