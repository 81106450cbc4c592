//! Every broadcast arrives once, and no reward is paid twice.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use chrono::Utc;
use fanfare_testing::eventually;
use serde_json::Value;

use super::{Mail, PLAYERS, player};
use crate::caller::{Call, Caller, text};

const ARRIVES_ONCE: &str = "every broadcast arrives once";
const PAID_ONCE: &str = "every reward that was claimed is paid once";

impl Mail<'_> {
    pub(super) fn judge_mailbox(&self, player: &str, mailbox: &[Value], began: Instant) {
        let mut seen = BTreeSet::new();
        for mail in mailbox {
            let (title, evidence) = (text(&mail["title"]), || format!("{player} has {mail}"));
            let was_recalled = self.broadcasts.borrow()[&title].is_recalled.since(began) == Some(true);
            let may_stay = !was_recalled || !mail["claimed_at"].is_null();
            self.run.require(may_stay, "nothing deleted is shown after its deletion returned", evidence);
            self.run.require(seen.insert(title), ARRIVES_ONCE, evidence);
        }
    }

    pub async fn check(&self) {
        let mut caller = self.run.caller("mail check");
        eventually("every broadcast is due", async || (Utc::now() > self.last_start.get()).then_some(())).await;
        self.run.settle().await;
        let (mut holders, mut marked_claimed) = (BTreeMap::<String, usize>::new(), BTreeSet::new());
        for player in (0..PLAYERS).map(player) {
            let began = Instant::now();
            let mailbox = caller.list(&format!("/v1/users/{player}/mail")).await;
            self.judge_mailbox(&player, &mailbox, began);
            for mail in mailbox {
                *holders.entry(text(&mail["title"])).or_default() += 1;
                marked_claimed.extend((!mail["claimed_at"].is_null()).then(|| (player.clone(), text(&mail["id"]))));
            }
        }
        self.run.settle().await;
        self.check_ledger(&caller.list("/v1/claims").await, &marked_claimed);
        self.check_broadcasts(&mut caller, &holders, &marked_claimed).await;
    }

    async fn check_broadcasts(
        &self,
        caller: &mut Caller<'_>,
        holders: &BTreeMap<String, usize>,
        claimed: &BTreeSet<(String, String)>,
    ) {
        let broadcasts = self.broadcasts.borrow().clone();
        for (title, broadcast) in broadcasts {
            let holders = holders.get(&title).copied().unwrap_or(0);
            let Some(id) = &broadcast.id else {
                self.run.require([0, PLAYERS].contains(&holders), ARRIVES_ONCE, || format!("{holders} have {title}"));
                continue;
            };
            let stored = caller.insist(&Call::get(format!("/v1/broadcasts/{id}"))).await.success();
            let claims = claimed.iter().filter(|(_, mail)| *mail == format!("common{}", stored["index"])).count();
            let evidence = || format!("{holders} have {broadcast:?} and {claims} claimed it: {stored}");
            let is_delivered = match broadcast.is_recalled.known().unwrap_or(stored["status"] == "recalled") {
                true => holders == claims,
                false => holders == PLAYERS && stored["stats"]["delivered"] == PLAYERS,
            };
            self.run.require(is_delivered, ARRIVES_ONCE, evidence);
            self.run.require(stored["stats"]["claimed"] == claims, PAID_ONCE, evidence);
            self.run.count("broadcasts acknowledged", 1);
        }
    }

    /// The answers, the ledger and the mailboxes must tell one story.
    fn check_ledger(&self, ledger: &[Value], marked_claimed: &BTreeSet<(String, String)>) {
        let (claims, mut entered) = (self.claims.borrow(), BTreeMap::new());
        for (index, entry) in ledger.iter().enumerate() {
            let reward = (text(&entry["user"]), text(&entry["mail"]));
            let was_asked_for = claims.contains_key(&reward);
            let is_first = entered.insert(reward, text(&entry["claim_id"])).is_none();
            let is_in_order = was_asked_for && is_first && entry["position"] == index + 1;
            self.run.require(is_in_order, PAID_ONCE, || format!("the ledger has {entry}"));
        }
        for (reward, told) in claims.iter() {
            let entry = entered.get(reward);
            let is_paid_once = match told.payments {
                0 => entry.is_none() || told.calls_in_doubt > 0,
                1 => entry.is_some(),
                _ => false,
            };
            let is_consistent =
                told.claim_ids.iter().all(|id| Some(id) == entry) && marked_claimed.contains(reward) == entry.is_some();
            let evidence = || format!("{reward:?}: the game was told {told:?}, and the ledger has {entry:?}");
            self.run.require(is_paid_once && is_consistent, PAID_ONCE, evidence);
        }
        self.run.count("rewards paid", ledger.len());
    }
}
