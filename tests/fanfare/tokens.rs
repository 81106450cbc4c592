//! An app or a page that calls the API itself. The access walk tries its token on every operation.

use std::time::{SystemTime, UNIX_EPOCH};

use fanfare_backend::Backend;
use fanfare_platform::Proof;
use fanfare_testing::{Answer, ApiClient, eventually};
use fanfare_types::keys::ClientSettings;
use jsonwebtoken::{EncodingKey, Header};
use reqwest::Method;
use serde_json::json;

use crate::keys::{assert_stops_within_a_second, first_refusal, start};

const GAME: &str = "https://game.example";

pub fn token_for(user: &str, secret: &str) -> String {
    let claims = json!({"sub": user, "exp": SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() + 600});
    jsonwebtoken::encode(&Header::default(), &claims, &EncodingKey::from_secret(secret.as_bytes()).unwrap()).unwrap()
}

async fn save_settings(backend: &Backend, origins: &[&str], user_requests_per_second: i32) {
    let revision = backend.platform.client_settings(Proof::system()).await.unwrap().revision;
    let origins = origins.iter().map(|&origin| origin.to_owned()).collect();
    let settings = ClientSettings { origins, user_requests_per_second, revision };
    backend.platform.save_client_settings(Proof::system(), settings).await.unwrap();
}

#[tokio::test]
async fn a_token_reads_its_users_mail_and_no_stored_answer() {
    let (_stores, server, backend) = start().await;
    save_settings(&backend, &[], 10_000).await;
    let secret = backend.platform.create_signing_secret(Proof::system(), "login").await.unwrap();
    let [ann, bob] = ["ann", "bob"].map(|user| server.with_key(&token_for(user, &secret.secret)));
    server.post("/v1/users", json!({"users": [{"id": "ann"}, {"id": "bob"}]})).await.success();
    server.post("/v1/broadcasts", json!({"title": "Hello", "content": ""})).await.success();

    assert_eq!(ann.get("/v1/users/ann/mail").await.success()["items"][0]["title"], "Hello");
    assert_eq!(ann.get("/v1/users/ann/mail-counts").await.success()["unread"], 1);
    ann.post("/v1/users/ann/mail/common0/read", json!({})).await.success();
    assert_eq!(ann.get("/v1/users/ann/mail-counts").await.success()["unread"], 0);
    assert_eq!(ann.post("/v1/users/ann/mail/common0/read", json!("x".repeat(5000))).await.status, 413);

    let keyed = async |client: &ApiClient, path: &str| {
        let answer = Answer::to(client.request(Method::POST, path).header("Idempotency-Key", "same")).await;
        (answer.status, answer.headers.contains_key("idempotent-replayed"))
    };
    let (read, claim) = ("/v1/users/ann/mail/common0/read", "/v1/users/ann/mail/common0/claim");
    for path in [read, claim] {
        assert_eq!([keyed(&server, path).await, keyed(&server, path).await], [(200, false), (200, true)]);
        assert_eq!(keyed(&bob, path).await, (403, false));
    }
    assert_eq!([keyed(&ann, read).await, keyed(&ann, claim).await], [(200, false), (403, false)]);
    let early = "/v1/users/ann/mail/common1/read";
    assert_eq!([keyed(&ann, early).await, keyed(&server, early).await], [(404, false); 2]);

    server.delete("/v1/users/ann").await.success();
    for path in ["/v1/users/ann/feed", "/v1/users/ann/mail", "/v1/users/ann/mail-counts", "/v1/common-mail?user=ann"] {
        assert_eq!(ann.get(path).await.body["code"], "user_not_found", "{path}");
    }

    let revoke = async { backend.platform.revoke_signing_secret(Proof::system(), secret.id).await.unwrap() };
    assert_stops_within_a_second(&bob, "/v1/users/bob/feed", revoke).await;
}

#[tokio::test]
async fn each_user_has_a_rate_limit_of_their_own() {
    let (_stores, server, backend) = start().await;
    save_settings(&backend, &[], 1).await;
    let secret = backend.platform.create_signing_secret(Proof::system(), "login").await.unwrap().secret;
    server.post("/v1/users", json!({"users": [{"id": "ann"}, {"id": "bob"}]})).await.success();
    let refusal = first_refusal(&server.with_key(&token_for("ann", &secret)), "/v1/users/ann/feed").await;
    assert_eq!((refusal.status, refusal.headers["retry-after"].to_str().unwrap()), (429, "1"));
    server.with_key(&token_for("bob", &secret)).get("/v1/users/bob/feed").await.success();
}

#[tokio::test]
async fn only_listed_origins_may_read_answers_and_only_from_the_api() {
    let (_stores, server, backend) = start().await;
    let ask = async |method: Method, path: &str, origin: &str| {
        let answer = Answer::to(server.anonymous_request(method, path).header("origin", origin)).await;
        assert!(!answer.headers.contains_key("access-control-allow-credentials"));
        (answer.status, answer.headers.get("access-control-allow-origin").map(|it| it.to_str().unwrap().to_owned()))
    };
    let becomes = async |allowed: Option<&str>| {
        let has_become = async || ask(Method::OPTIONS, "/v1/status", GAME).await == (200, allowed.map(str::to_owned));
        eventually("the list reaches the server", async || has_become().await.then_some(())).await;
    };
    assert_eq!(ask(Method::OPTIONS, "/v1/status", GAME).await.1, None);
    save_settings(&backend, &[GAME], 20).await;
    becomes(Some(GAME)).await;
    assert_eq!(ask(Method::GET, "/v1/status", GAME).await, (401, Some(GAME.to_owned())));
    assert_eq!(ask(Method::GET, "/v1/status", "https://other.example").await, (401, None));
    for path in ["/sign-in", "/console/keys/list", "/readyz"] {
        for method in [Method::OPTIONS, Method::GET] {
            assert_eq!(ask(method, path, GAME).await.1, None, "{path}");
        }
    }
    save_settings(&backend, &[], 20).await;
    becomes(None).await;
}
