use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use fanfare_platform::{Actor, Caller, Platform, Proof, can};
use fanfare_types::{Problem, UserId};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};

use crate::{eventually, start};

fn signed(algorithm: Algorithm, claims: &Value, secret: &str) -> String {
    let key = EncodingKey::from_secret(secret.as_bytes()).unwrap();
    jsonwebtoken::encode(&Header::new(algorithm), claims, &key).unwrap()
}

/// The user's id, or the refusal's code.
async fn outcome(platform: &Platform, token: &str) -> String {
    match platform.authenticate(token).await {
        Ok(Actor::User(user)) => user.to_string(),
        Ok(other) => panic!("a token let in {other:?}"),
        Err(error) => Problem::from(error).code,
    }
}

#[tokio::test]
async fn a_token_needs_the_algorithm_a_user_and_a_near_expiry() {
    let (_stores, platform) = start().await;
    let now = 2_000_000_000_i64;
    platform.clock().set(chrono::DateTime::from_timestamp(now, 0).unwrap());
    let secret = platform.create_signing_secret(Proof::system(), "login").await.unwrap().secret;
    let cases = [
        (json!({"sub": "ann", "exp": now + 1}), "ann"),
        (json!({"sub": 42, "exp": now as f64 + 0.5, "aud": "game", "iss": "login", "level": 7}), "42"),
        (json!({"sub": "앤", "exp": now + 3630, "iat": now + 30, "nbf": now + 30}), "앤"),
        (json!({"sub": "ann", "exp": now}), "token_expired"),
        (json!({"sub": "ann", "exp": -1}), "token_expired"),
        (json!({"sub": "ann", "exp": now + 3661}), "unauthenticated"),
        (json!({"sub": "ann", "exp": now * 1000}), "unauthenticated"),
        (json!({"sub": "ann", "exp": now + 86_400, "iat": now + 86_000}), "unauthenticated"),
        (json!({"sub": "ann", "exp": now + 60, "iat": now - 86_400}), "unauthenticated"),
        (json!({"sub": "ann", "exp": now + 600, "nbf": now + 61}), "unauthenticated"),
        (json!({"sub": "ann", "exp": "soon"}), "unauthenticated"),
        (json!({"sub": "ann"}), "unauthenticated"),
        (json!({"sub": "", "exp": now + 1}), "unauthenticated"),
        (json!({"exp": now + 1}), "unauthenticated"),
        (json!({"sub": "ann", "exp": now + 1, "padding": "x".repeat(4096)}), "unauthenticated"),
    ];
    for (claims, expected) in cases {
        assert_eq!(outcome(&platform, &signed(Algorithm::HS256, &claims, &secret)).await, expected, "{claims}");
    }

    let claims = json!({"sub": "ann", "exp": now + 1});
    let [none, payload] =
        [&json!({"alg": "none"}), &claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
    let others = signed(Algorithm::HS256, &json!({"sub": "bob", "exp": now + 1}), &secret);
    let others: Vec<_> = others.split('.').collect();
    let wrong = [
        signed(Algorithm::HS512, &claims, &secret),
        signed(Algorithm::HS256, &claims, "another secret"),
        format!("{none}.{payload}."),
        format!("{}.{payload}.", others[0]),
        format!("{}.{payload}.{}", others[0], others[2]),
        "a.b".to_owned(),
        secret,
    ];
    for token in wrong {
        assert_eq!(outcome(&platform, &token).await, "unauthenticated", "{token}");
    }
}

#[tokio::test]
async fn several_secrets_are_valid_at_once_and_revoking_one_erases_it() {
    let (_stores, platform) = start().await;
    let create = || platform.create_signing_secret(Proof::system(), "login");
    let (old, new) = (create().await.unwrap(), create().await.unwrap());
    let claims = json!({"sub": "ann", "exp": platform.now().timestamp() + 600});
    let [old_token, new_token] = [&old, &new].map(|it| signed(Algorithm::HS256, &claims, &it.secret));
    assert_eq!([outcome(&platform, &old_token).await, outcome(&platform, &new_token).await], ["ann", "ann"]);
    let secrets = async || platform.signing_secrets(Proof::system()).await.unwrap();
    eventually(async || secrets().await.iter().all(|secret| secret.last_used_at.is_some())).await;

    let more = futures::future::join_all((0..5).map(|_| create())).await;
    let refused: Vec<_> = more.iter().filter_map(|outcome| outcome.as_ref().err()?.code()).collect();
    assert_eq!(refused, ["too_many_secrets"; 2]);

    platform.revoke_signing_secret(Proof::system(), old.id).await.unwrap();
    assert_eq!(
        [outcome(&platform, &old_token).await, outcome(&platform, &new_token).await],
        ["unauthenticated", "ann"]
    );
    let everything =
        "select (select json_agg(s) from signing_secrets s)::text || (select json_agg(a) from audit_entries a)";
    let stored: String = sqlx::query_scalar(everything).fetch_one(platform.db()).await.unwrap();
    assert!(!stored.contains(&old.secret));
    create().await.unwrap();
}

#[test]
fn a_token_gets_a_proof_only_for_its_own_user() {
    let [ann, bob] = ["ann", "bob"].map(|id| UserId::new(id).unwrap());
    let caller = Caller::new(Actor::User(ann.clone().into()));
    assert!(caller.proof_for::<can::ReadFeeds>(&ann).is_ok());
    assert!(caller.proof_for::<can::ReadFeeds>(&bob).is_err());
    assert!(caller.proof::<can::ReadFeeds>().is_err());
    assert!(caller.proof_for::<can::SendPersonalMail>(&ann).is_err());
}
