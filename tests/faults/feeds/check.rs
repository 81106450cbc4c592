//! Reads feeds and the graph, for the model to judge.

use std::collections::BTreeSet;
use std::time::Instant;

use serde_json::Value;

use super::model::Reading;
use super::{Feeds, USERS, user};
use crate::caller::{Call, Caller, text};
use crate::fact::Fact;

impl Feeds<'_> {
    pub async fn read_all(&self, caller: &mut Caller<'_>) {
        for number in 0..USERS {
            self.read_first_page(caller, &user(number)).await;
        }
    }

    pub(super) async fn read_first_page(&self, caller: &mut Caller<'_>, reader: &str) {
        let (began, settled) = (Instant::now(), self.run.settled.get());
        let page = caller.insist(&Call::get(format!("/v1/users/{reader}/feed"))).await.success();
        let (posts, is_whole) = (times(page["items"].as_array().unwrap()), page["next_cursor"].is_null());
        self.model.borrow().judge(self.run, &Reading { reader, began, settled, posts, is_whole });
    }

    /// With every doubt resolved by asking for the one post or follow, each whole feed has one right content.
    pub async fn check(&self) {
        let mut caller = self.run.caller("feed check");
        self.run.settle().await;
        self.resolve_posts(&mut caller).await;
        self.check_graph(&mut caller).await;
        self.run.settle().await;
        for reader in (0..USERS).map(user) {
            let (began, settled) = (Instant::now(), self.run.settled.get());
            let posts = times(&caller.list(&format!("/v1/users/{reader}/feed")).await);
            self.run.count("posts in whole feeds", posts.len());
            self.model.borrow().judge(self.run, &Reading { reader: &reader, began, settled, posts, is_whole: true });
        }
    }

    async fn resolve_posts(&self, caller: &mut Caller<'_>) {
        let in_doubt = Vec::from_iter(
            self.model.borrow().posts.iter().filter(|(_, it)| it.is_live.known().is_none()).map(|(time, _)| *time),
        );
        for time in in_doubt {
            let is_owed = self.model.borrow().posts[&time].went_by_kafka;
            let is_live = is_owed || caller.insist(&Call::get(format!("/v1/posts/{time}"))).await.status == 200;
            self.model.borrow_mut().posts.get_mut(&time).unwrap().is_live = Fact::now(is_live);
        }
    }

    /// Both sides of the graph and the counts agree with the record, and so with each other.
    async fn check_graph(&self, caller: &mut Caller<'_>) {
        const RULE: &str = "the graph holds the acknowledged follows";
        let live = Vec::from_iter(
            self.model.borrow().accounts.iter().filter(|(_, it)| it.known() == Some(true)).map(|(id, _)| id.clone()),
        );
        for side in ["following", "followers"] {
            for id in &live {
                let listed = BTreeSet::from_iter(
                    caller.list(&format!("/v1/users/{id}/{side}")).await.iter().map(|other| text(&other["id"])),
                );
                let counted = &caller.insist(&Call::get(format!("/v1/users/{id}"))).await.success()[side];
                let mut wanted = BTreeSet::new();
                for other in &live {
                    let pair =
                        if side == "following" { (id.clone(), other.clone()) } else { (other.clone(), id.clone()) };
                    let mut model = self.model.borrow_mut();
                    let follow = model.follows.entry(pair).or_default();
                    *follow = Fact::now(follow.known().unwrap_or(listed.contains(other)));
                    wanted.extend((follow.known() == Some(true)).then(|| other.clone()));
                }
                let evidence = || format!("{id} {side} {listed:?}, counted as {counted}, and not {wanted:?}");
                self.run.require(listed == wanted && *counted == wanted.len(), RULE, evidence);
            }
        }
    }
}

fn times(items: &[Value]) -> Vec<i64> {
    items.iter().map(|post| text(&post["id"]).parse().unwrap()).collect()
}
