use chrono::TimeDelta;
use fanfare_platform::Proof;
use fanfare_types::{access::Role, staff::Join};

use crate::start;

const PASSWORD: &str = "a long enough password";

fn join(token: &str, email: &str) -> Join {
    let time_zone = Some("Asia/Seoul".into());
    Join { token: token.into(), name: "Admin".into(), email: email.into(), password: PASSWORD.into(), time_zone }
}

#[tokio::test]
async fn only_one_setup_link_makes_an_admin() {
    let (_stores, platform) = start().await;
    let (one, other) = (platform.setup_token().await.unwrap().unwrap(), platform.setup_token().await.unwrap().unwrap());
    let (one, other) =
        tokio::join!(platform.join(join(&one, "a@example.com")), platform.join(join(&other, "b@example.com")));
    assert_ne!(one.is_ok(), other.is_ok());
    assert_eq!(one.or(other).unwrap().0.role, Role::Admin);
    assert_eq!(platform.setup_token().await.unwrap(), None);
    assert_eq!(platform.installation().await.unwrap().time_zone, "Asia/Seoul");
}

#[tokio::test]
async fn an_invitation_survives_a_mistake_but_not_its_use_or_a_week() {
    let (_stores, platform) = start().await;
    let invite = async || platform.invite(Proof::system(), Role::Support).await.unwrap().token;
    let refusal = async |join| platform.join(join).await.unwrap_err().code().unwrap().to_owned();
    let (first, second) = (invite().await, invite().await);

    assert_eq!(refusal(Join { password: "short".into(), ..join(&first, "a@example.com") }).await, "password_too_short");
    assert_eq!(refusal(join(&first, "nobody")).await, "invalid_email");
    assert_eq!(platform.join(join(&first, "a@example.com")).await.unwrap().0.role, Role::Support);
    assert_eq!(platform.installation().await.unwrap().time_zone, "UTC");
    assert_eq!(refusal(join(&first, "b@example.com")).await, "invitation_gone");

    assert_eq!(refusal(join(&second, "A@example.com ")).await, "email_taken");
    assert!(platform.invitation(&second).await.is_ok());
    platform.clock().advance(TimeDelta::days(7));
    assert_eq!(refusal(join(&second, "b@example.com")).await, "invitation_gone");
}

#[tokio::test]
async fn guessing_a_password_is_throttled() {
    let (_stores, platform) = start().await;
    platform.join(join(&platform.setup_token().await.unwrap().unwrap(), "a@example.com")).await.unwrap();
    let attempt = async |email, password: &str| platform.sign_in(email, password.into()).await;

    assert_eq!(attempt("b@example.com", PASSWORD).await.unwrap_err().code(), Some("wrong_credentials"));
    for _ in 0..10 {
        assert_eq!(attempt("a@example.com", "guess").await.unwrap_err().code(), Some("wrong_credentials"));
    }
    assert_eq!(attempt("a@example.com", PASSWORD).await.unwrap_err().code(), Some("too_many_requests"));
    platform.clock().advance(TimeDelta::minutes(5));
    assert_eq!(attempt("A@Example.com", PASSWORD).await.unwrap().role, Role::Admin);
}
