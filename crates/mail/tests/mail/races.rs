//! Two processes on one database, with many requests in flight.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use fanfare_mail::Mail;
use fanfare_platform::{Proof, Result};
use fanfare_testing::eventually;
use fanfare_types::{MailId, mail::*};
use futures::future::join_all;
use serde_json::json;
use tokio::task::JoinHandle;

use crate::game::*;

const USERS: usize = 300;

async fn crowd() -> (Game, [Mail; 2]) {
    let game = Game::with_users(&[]).await;
    game.register((0..USERS).map(|number| json!({"id": number})).collect()).await;
    let processes = [game.mail.clone(), game.other_process().await];
    (game, processes)
}

/// Twenty clients claim `common0` for one user after another.
fn rush(processes: &[Mail; 2]) -> Vec<JoinHandle<Vec<Result<Claim>>>> {
    let client = |first: usize| {
        let mail = processes[first % 2].clone();
        tokio::spawn(async move {
            let mut outcomes = Vec::new();
            for number in (first..USERS).step_by(20) {
                outcomes.push(mail.claim(Proof::system(), &user(&number.to_string()), MailId::of_broadcast(0)).await);
            }
            outcomes
        })
    };
    (0..20).map(client).collect()
}

/// The ids of the claims that were paid. All others must have been refused as one of `codes`.
async fn paid(clients: Vec<JoinHandle<Vec<Result<Claim>>>>, codes: &[&str]) -> Vec<uuid::Uuid> {
    let outcomes = join_all(clients).await.into_iter().flat_map(Result::unwrap);
    let expected =
        |error: &fanfare_platform::Error| assert!(codes.contains(&error.code().unwrap_or_default()), "{error}");
    outcomes.filter_map(|outcome| Some(outcome.inspect_err(expected).ok()?.claim_id)).collect()
}

async fn until_claims_begin(game: &Game) {
    eventually("claims begin", async || (game.count("select count(*) from claims").await > 0).then_some(())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_claims_pay_once_and_a_reader_of_the_ledger_misses_none() {
    let (game, processes) = crowd().await;
    let gift = game.publish("gift", json!({})).await;
    let swapped = [processes[1].clone(), processes[0].clone()];
    let clients = [rush(&processes), rush(&swapped), rush(&processes)].into_iter().flatten().collect();
    let mut seen = Vec::<LedgerEntry>::new();
    eventually("the reader has every claim", async || {
        let request = LedgerRequest { after: seen.last().map(|last| last.position), limit: Some(70), cursor: None };
        seen.extend(game.mail.ledger(Proof::system(), request).await.unwrap().items);
        (seen.len() >= USERS).then_some(())
    })
    .await;
    let paid = paid(clients, &["already_claimed"]).await;
    assert_eq!(paid.len(), USERS);
    assert_eq!(BTreeSet::from_iter(seen.iter().map(|claim| claim.claim_id)), BTreeSet::from_iter(paid));
    assert!(seen.iter().map(|claim| claim.position).eq(1..=USERS as i64));
    let all = USERS as i64;
    assert_eq!(game.broadcast(gift.id).await.stats, BroadcastStats { delivered: all, read: all, claimed: all });
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_delivered_or_paid_after_a_recall_returns() {
    let (game, processes) = crowd().await;
    let mistake = game.publish("mistake", json!({})).await;
    let clients = rush(&processes);
    until_claims_begin(&game).await;
    let reported = game.mail.recall(Proof::system(), mistake.id).await.unwrap().stats;
    assert_eq!(paid(clients, &["mail_not_found"]).await.len() as i64, reported.claimed);
    assert_eq!(game.ledger().await.len() as i64, reported.claimed);
    assert_eq!(game.count("select count(*) from receipts").await, reported.delivered);
}

#[tokio::test(flavor = "multi_thread")]
async fn no_claim_is_dated_after_the_expiry() {
    let (game, processes) = crowd().await;
    let expiry = game.in_hours(1);
    game.publish("brief", json!({"expires_at": expiry})).await;
    join_all((0..USERS).map(async |number| game.titles(&number.to_string()).await)).await;
    game.clock.set(expiry - TimeDelta::microseconds(1));
    let clients = rush(&processes);
    until_claims_begin(&game).await;
    game.clock.set(expiry);
    let paid = paid(clients, &["mail_expired"]).await;
    let ledger = game.ledger().await;
    assert_eq!(ledger.len(), paid.len());
    assert!(ledger.iter().all(|claim| claim.claimed_at < expiry));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_mail_is_either_taken_back_or_claimed() {
    let (game, [_, other]) = crowd().await;
    for id in (0..30).map(|number| user(&number.to_string())) {
        let mail = game.send(id.as_str(), "grant", json!({})).await;
        let (claim, taking) =
            tokio::join!(other.claim(Proof::system(), &id, mail.clone()), game.mail.take_back(live_ops(1), &id, mail));
        assert_ne!(claim.is_ok(), taking.is_ok());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn readers_skip_no_broadcast_while_others_are_published() {
    let (game, processes) = crowd().await;
    let publish =
        async |number: usize| processes[number % 2].publish(Proof::system(), letter("gift", json!({}))).await.unwrap();
    let read = async |number: usize| {
        let mut indexes = Vec::new();
        while indexes.len() < 40 {
            let request = MailboxRequest { limit: Some(100), ..MailboxRequest::default() };
            let page = processes[number % 2].mailbox(Proof::system(), &user(&(number / 2).to_string()), request).await;
            indexes = page.unwrap().items.iter().rev().map(|mail| mail.common_mail_index.unwrap()).collect();
            assert!(indexes.iter().copied().eq(0..indexes.len() as i64), "a gap in {indexes:?}");
        }
    };
    let (published, _) = tokio::join!(join_all((0..40).map(publish)), join_all((0..6).map(read)));
    for broadcast in published {
        assert_eq!(game.broadcast(broadcast.id).await.stats.delivered, 3);
    }
}

#[tokio::test]
async fn reads_that_share_a_query_each_get_their_own_mailbox() {
    let (game, _) = crowd().await;
    let known = |number: &usize| !number.is_multiple_of(3);
    for number in (0..40).filter(known) {
        game.send(&number.to_string(), &number.to_string(), json!({})).await;
    }
    let read = async |number: usize| {
        let id = if known(&number) { number.to_string() } else { format!("stranger{number}") };
        let page = game.mail.mailbox(Proof::system(), &user(&id), MailboxRequest::default()).await;
        match known(&number) {
            true => assert_eq!(page.unwrap().items[0].title, id),
            false => assert_eq!(refusal(page), "user_not_found"),
        }
    };
    join_all((0..40).map(read)).await;
}
