//! Broadcasts, recalls, and players who claim each reward from two devices at once.

mod check;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use chrono::{DateTime, TimeDelta, Utc};
use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::caller::{Call, Caller, text};
use crate::fact::Fact;
use crate::run::Run;

const PLAYERS: usize = 8;

pub struct Mail<'a> {
    run: &'a Run,
    /// By title.
    broadcasts: RefCell<BTreeMap<String, Broadcast>>,
    /// By player and mail id.
    claims: RefCell<BTreeMap<(String, String), Claims>>,
    last_start: Cell<DateTime<Utc>>,
}

#[derive(Clone, Debug, Default)]
struct Broadcast {
    /// None while its sending is in doubt.
    id: Option<String>,
    is_recalled: Fact,
}

/// What the game was told about one player's reward.
#[derive(Debug, Default)]
struct Claims {
    payments: usize,
    calls_in_doubt: usize,
    claim_ids: BTreeSet<String>,
}

fn player(number: usize) -> String {
    format!("player{number}")
}

impl<'a> Mail<'a> {
    pub async fn prepare(run: &'a Run) -> Self {
        let players = Vec::from_iter((0..PLAYERS).map(|number| json!({"id": player(number)})));
        run.webs[0].post("/v1/users", json!({"users": players})).await.success();
        run.webs[0].put("/v1/reward-items/gem", json!({"name": "Gem", "max_per_mail": 10})).await.success();
        Self { run, broadcasts: RefCell::default(), claims: RefCell::default(), last_start: Cell::new(Utc::now()) }
    }

    pub async fn load(&self) {
        tokio::join!(self.publish(), self.play());
    }

    /// Some are scheduled, and so go live in a worker. Some are recalled while they are being claimed.
    async fn publish(&self) {
        let mut caller = self.run.caller("live-ops");
        while caller.rest(1000).await {
            let title = format!("Gift {}", self.broadcasts.borrow().len());
            let mut mail =
                json!({"title": title, "content": "", "actions": [{"type": "reward", "item": "gem", "quantity": 1}]});
            let is_scheduled = caller.rng.random_bool(0.4);
            if is_scheduled {
                self.last_start.set(Utc::now() + TimeDelta::seconds(2));
                mail["starts_at"] = json!(self.last_start.get());
            }
            let record = |broadcast| drop(self.broadcasts.borrow_mut().insert(title.clone(), broadcast));
            record(Broadcast::default());
            let Some(answer) = caller.attempt(&Call::post("/v1/broadcasts", mail)).await else { continue };
            let id = text(&answer.success()["id"]);
            let sent = |is_recalled| Broadcast { id: Some(id.clone()), is_recalled };
            record(sent(Fact::Never));
            if !is_scheduled && caller.rng.random_bool(0.3) {
                caller.rest(400).await;
                record(sent(Fact::InDoubt));
                if let Some(answer) =
                    caller.attempt(&Call::post(format!("/v1/broadcasts/{id}/recall"), json!({}))).await
                {
                    answer.success();
                    record(sent(Fact::now(true)));
                }
            }
        }
    }

    async fn play(&self) {
        let (mut phone, mut tablet) = (self.run.caller("player's phone"), self.run.caller("player's tablet"));
        while phone.rest(120).await {
            let (player, began) = (player(phone.rng.random_range(0..PLAYERS)), Instant::now());
            let page = phone.insist(&Call::get(format!("/v1/users/{player}/mail"))).await.success();
            let mailbox = page["items"].as_array().unwrap();
            self.judge_mailbox(&player, mailbox, began);
            let unclaimed = Vec::from_iter(mailbox.iter().filter(|mail| mail["claimed_at"].is_null()).take(3));
            if let Some(mail) = unclaimed.choose(&mut phone.rng) {
                tokio::join!(self.claim(&mut phone, &player, mail), self.claim(&mut tablet, &player, mail));
            }
        }
    }

    async fn claim(&self, caller: &mut Caller<'_>, player: &str, mail: &Value) {
        let (id, began) = (text(&mail["id"]), Instant::now());
        let answer = caller.attempt(&Call::post(format!("/v1/users/{player}/mail/{id}/claim"), json!({}))).await;
        let was_recalled = self.broadcasts.borrow()[&text(&mail["title"])].is_recalled;
        let mut all_claims = self.claims.borrow_mut();
        let claims = all_claims.entry((player.to_owned(), id)).or_default();
        let Some(answer) = answer else { return claims.calls_in_doubt += 1 };
        let is_in_order = match answer.status {
            200 => was_recalled.since(began) != Some(true),
            409 => answer.body["code"] == "already_claimed",
            404 | 410 => was_recalled.known() != Some(false),
            _ => false,
        };
        self.run.require(is_in_order, "a reward can be claimed until its recall", || format!("{mail}: {answer:?}"));
        claims.payments += usize::from(answer.status == 200);
        claims.claim_ids.extend(answer.body["claim_id"].as_str().map(str::to_owned));
    }
}
