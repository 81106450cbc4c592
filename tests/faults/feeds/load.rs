//! Those who write and read. No two of them change the same thing, so any refusal fails the test.

use chrono::{DateTime, Utc};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use reqwest::Method;
use serde_json::{Value, json};

use super::model::{Model, Post};
use super::{BLINKERS, Feeds, RESTLESS_USERS, USERS, user};
use crate::caller::{Call, Caller};
use crate::fact::Fact;

impl Feeds<'_> {
    pub async fn load(&self) {
        let writers = async { tokio::join!(self.post(), self.produce(), self.delete_posts(), self.change_follows()) };
        tokio::join!(writers, self.blink(), self.pass_through(), self.read("phone"), self.read("browser"));
    }

    async fn post(&self) {
        let mut caller = self.run.caller("poster");
        while caller.rest(120).await {
            let author = user(caller.rng.random_range(0..USERS));
            self.post_as(&mut caller, &author).await;
        }
    }

    async fn produce(&self) {
        let Some(kafka) = &self.run.kafka else { return };
        let mut caller = self.run.caller("outbox");
        while caller.rest(1000).await {
            let author = user(caller.rng.random_range(0..USERS));
            let (time, post) = self.draft(&mut caller.rng, &author, true);
            kafka.send(&kafka.posts, &time.to_string(), &post).await;
        }
    }

    async fn delete_posts(&self) {
        let mut caller = self.run.caller("moderator");
        while caller.rest(500).await {
            let is_candidate = |post: &Post| post.author.starts_with("user") && post.is_live.known() == Some(true);
            let newest = Vec::from_iter(
                self.model
                    .borrow()
                    .posts
                    .iter()
                    .rev()
                    .filter(|(_, it)| is_candidate(it))
                    .map(|(time, _)| *time)
                    .take(20),
            );
            let Some(&time) = newest.choose(&mut caller.rng) else { continue };
            let call = Call::new(Method::DELETE, format!("/v1/posts/{time}"));
            self.change(&mut caller, call, false, |model| &mut model.posts.get_mut(&time).unwrap().is_live).await;
        }
    }

    async fn change_follows(&self) {
        let mut caller = self.run.caller("follower");
        while caller.rest(250).await {
            let pair = (user(caller.rng.random_range(0..RESTLESS_USERS)), user(caller.rng.random_range(0..USERS)));
            // One that is in doubt could still overtake a later change.
            let Some(follows) = self.model.borrow().follow(&pair.0, &pair.1).known() else { continue };
            self.set_follow(&mut caller, pair, !follows).await;
        }
    }

    async fn blink(&self) {
        let mut caller = self.run.caller("blinker");
        while caller.rest(700).await {
            let (id, _) = BLINKERS.choose(&mut caller.rng).unwrap();
            self.post_as(&mut caller, id).await;
            caller.rest(300).await;
            self.delete_account(&mut caller, id, 86_400).await;
            caller.rest(700).await;
            self.set_account(id, Fact::InDoubt);
            caller.insist(&Call::post(format!("/v1/users/{id}/restore"), json!({}))).await.success();
            self.set_account(id, Fact::now(true));
        }
    }

    /// Accounts that register, are followed, post, and are purged.
    async fn pass_through(&self) {
        let mut caller = self.run.caller("guest");
        for number in 0.. {
            if !caller.rest(1000).await {
                return;
            }
            let id = format!("guest{number}");
            caller.insist(&Call::post("/v1/users", json!({"users": [{"id": id}]}))).await.success();
            self.set_account(&id, Fact::now(true));
            let first = caller.rng.random_range(0..RESTLESS_USERS - 1);
            for fan in [first, first + 1] {
                self.set_follow(&mut caller, (user(fan), id.clone()), true).await;
                self.post_as(&mut caller, &id).await;
            }
            self.set_follow(&mut caller, (id.clone(), user(first)), true).await;
            caller.rest(1000).await;
            self.delete_account(&mut caller, &id, 0).await;
        }
    }

    async fn read(&self, name: &str) {
        let mut caller = self.run.caller(name);
        while caller.rest(100).await {
            let reader = user(caller.rng.random_range(0..USERS));
            self.read_first_page(&mut caller, &reader).await;
        }
    }

    async fn post_as(&self, caller: &mut Caller<'_>, author: &str) {
        let (time, post) = self.draft(&mut caller.rng, author, false);
        let call = Call::post("/v1/posts", post).without_key();
        self.change(caller, call, true, |model| &mut model.posts.get_mut(&time).unwrap().is_live).await;
    }

    /// Some posts are dated back.
    fn draft(&self, rng: &mut StdRng, author: &str, went_by_kafka: bool) -> (i64, Value) {
        let posts = &mut self.model.borrow_mut().posts;
        let wanted = Utc::now().timestamp_millis() - if rng.random_bool(0.2) { rng.random_range(0..20_000) } else { 0 };
        let time = (wanted..).find(|time| !posts.contains_key(time)).unwrap();
        posts.insert(time, Post { author: author.to_owned(), is_live: Fact::InDoubt, went_by_kafka });
        (
            time,
            json!({"id": time, "author": author, "body": "Hello", "created_at": DateTime::from_timestamp_millis(time)}),
        )
    }

    async fn set_follow(&self, caller: &mut Caller<'_>, pair: (String, String), follows: bool) {
        let method = if follows { Method::PUT } else { Method::DELETE };
        let call = Call::new(method, format!("/v1/users/{}/following/{}", pair.0, pair.1));
        self.change(caller, call, follows, |model| model.follows.entry(pair.clone()).or_default()).await;
    }

    async fn delete_account(&self, caller: &mut Caller<'_>, id: &str, grace_seconds: u32) {
        self.set_account(id, Fact::InDoubt);
        let answer =
            caller.insist(&Call::new(Method::DELETE, format!("/v1/users/{id}?grace_seconds={grace_seconds}"))).await;
        // A repeat finds the account gone.
        assert!([200, 404].contains(&answer.status), "{answer:?}");
        self.set_account(id, Fact::now(false));
        self.run.count("accounts deleted", 1);
    }

    fn set_account(&self, id: &str, fact: Fact) {
        self.model.borrow_mut().accounts.insert(id.to_owned(), fact);
    }

    async fn change(&self, caller: &mut Caller<'_>, call: Call, to: bool, fact: impl Fn(&mut Model) -> &mut Fact) {
        *fact(&mut self.model.borrow_mut()) = Fact::InDoubt;
        if let Some(answer) = caller.attempt(&call).await {
            answer.success();
            *fact(&mut self.model.borrow_mut()) = Fact::now(to);
            self.run.count("changes of posts and follows acknowledged", 1);
        }
    }
}
