use std::sync::Arc;

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
};
use fanfare_platform::Proof;
use fanfare_testing::eventually;
use fanfare_types::{PageRequest, mail::*};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::game::*;

/// A game's server on loopback. Each answer names another path, as a redirect would.
#[derive(Clone)]
struct Receiver {
    url: String,
    status: Arc<Mutex<StatusCode>>,
    calls: Arc<Mutex<Vec<(Uri, HeaderMap, String)>>>,
}

impl Receiver {
    async fn answering(status: StatusCode) -> Self {
        #[expect(deprecated, reason = "ring is the provider that the binary uses")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://localhost:{}/hook", listener.local_addr().unwrap().port());
        let receiver = Self { url, status: Arc::new(Mutex::new(status)), calls: Arc::default() };
        let shared = receiver.clone();
        let router = Router::new().fallback(async move |uri: Uri, headers: HeaderMap, body: String| {
            shared.calls.lock().push((uri, headers, body));
            (*shared.status.lock(), [("location", "/elsewhere")])
        });
        tokio::spawn(axum::serve(listener, router).into_future());
        receiver
    }

    async fn call(&self, number: usize) -> (HeaderMap, Value) {
        let (_, headers, body) = eventually("a call", async || self.calls.lock().get(number).cloned()).await;
        (headers, serde_json::from_str(&body).unwrap())
    }
}

async fn after_attempts(game: &Game, attempts: i32) -> WebhookDelivery {
    eventually("the attempt is logged", async || {
        game.platform.wake("claim_webhook");
        let log = game.mail.webhook_log(Proof::system(), false, PageRequest::default()).await.unwrap();
        log.items.into_iter().map(|row| row.delivery).next().filter(|delivery| delivery.attempts == attempts)
    })
    .await
}

#[tokio::test]
async fn a_claim_is_retried_under_one_id_until_the_game_takes_it() {
    let (game, receiver) =
        (Game::with_users(&["ann"]).await, Receiver::answering(StatusCode::TEMPORARY_REDIRECT).await);
    game.change_settings(|settings| settings.claim_webhook_url = Some(receiver.url.clone())).await.unwrap();
    let gift = game.publish("gift", json!({})).await;
    let claim = game.claim("ann", "common0").await.unwrap();
    let failed = after_attempts(&game, 1).await;
    assert_eq!((failed.outcome.as_deref(), failed.delivered_at), (Some("307 Temporary Redirect"), None));

    *receiver.status.lock() = StatusCode::NO_CONTENT;
    game.pass_hours(1).await;
    let taken = after_attempts(&game, 2).await;
    assert_eq!((taken.delivered_at, taken.next_attempt_at), (Some(game.clock.now()), None));
    assert!(matches!(game.why("ann", &gift).await, WhyNot::Claimed { webhook: Some(shown), .. } if shown == taken));
    for number in 0..2 {
        let (headers, body) = receiver.call(number).await;
        assert_eq!(headers["webhook-id"], claim.claim_id.to_string());
        assert_eq!((&body["type"], &body["data"]), (&json!("mail.claimed"), &json!(game.ledger().await[0])));
    }
    assert!(receiver.calls.lock().iter().all(|(uri, ..)| uri == "/hook"), "a redirect was followed");
}

#[tokio::test]
async fn what_was_given_up_or_never_sent_can_be_replayed() {
    let (game, receiver) =
        (Game::with_users(&["early", "ann"]).await, Receiver::answering(StatusCode::BAD_GATEWAY).await);
    game.publish("gift", json!({})).await;
    game.claim("early", "common0").await.unwrap();
    game.workers.settle().await;
    assert_eq!(refusal(game.mail.replay(Proof::system(), Replay::From(1)).await), "no_webhook");
    game.change_settings(|settings| settings.claim_webhook_url = Some(receiver.url.clone())).await.unwrap();
    game.claim("ann", "common0").await.unwrap();
    let mut attempts = 1;
    while let Some(retry) = after_attempts(&game, attempts).await.next_attempt_at {
        game.clock.set(retry);
        attempts += 1;
    }
    assert_eq!(attempts, 11);

    *receiver.status.lock() = StatusCode::OK;
    game.mail.renew_signing_secret(Proof::system()).await.unwrap();
    assert_eq!(game.mail.replay(Proof::system(), Replay::Undelivered).await.unwrap(), 1);
    let (headers, body) = receiver.call(11).await;
    assert_eq!(body["data"]["user"], "ann");
    assert_eq!(headers["webhook-signature"].to_str().unwrap().split(' ').count(), 2, "the old secret signs for a day");
    game.mail.replay(Proof::system(), Replay::One(1)).await.unwrap();
    assert_eq!(receiver.call(12).await.1["data"]["user"], "early");
}

#[tokio::test]
async fn a_chat_hears_of_mail_that_waits_and_titles_stay_text() {
    let (game, chat) = (Game::with_users(&[]).await, Receiver::answering(StatusCode::OK).await);
    game.change_settings(|settings| settings.chat_webhook_url = Some(chat.url.clone())).await.unwrap();
    game.mail.publish(live_ops(1), letter("<!channel>", json!({"actions": gems(600)}))).await.unwrap();
    let text = "Staff 1 asks for approval of broadcast 1, “&lt;!channel&gt;” (gem × 600).";
    assert_eq!(chat.call(0).await.1["text"], text);
    assert_eq!(game.count("select count(*) from audit_entries where after::text like '%/hook%'").await, 0);
}
