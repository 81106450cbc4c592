//! Posts, follows and accounts that come and go. Every feed equals its definition.

mod check;
mod load;
mod model;

use std::cell::RefCell;

use rand::RngExt;
use serde_json::json;

use self::model::Model;
use crate::fact::Fact;
use crate::run::Run;

const USERS: usize = 24;
/// The first so many users change their follows. The others' cached feeds live long, and keep any damage.
const RESTLESS_USERS: usize = 12;
/// Accounts that are deleted and restored again and again. With their followers, one is pushed and one pulled.
const BLINKERS: [(&str, f64); 2] = [("blinker", 0.3), ("famous-blinker", 0.9)];

pub struct Feeds<'a> {
    run: &'a Run,
    model: RefCell<Model>,
}

fn user(number: usize) -> String {
    format!("user{number}")
}

impl<'a> Feeds<'a> {
    /// Authors have from few followers to nearly all, so that some keep crossing the threshold.
    pub async fn prepare(run: &'a Run) -> Self {
        let (mut model, mut rng, web) = (Model::default(), run.rng("follows"), &run.webs[0]);
        let authors = (0..USERS).map(|number| (user(number), 0.1 + 0.6 * number as f64 / USERS as f64));
        for (author, share) in authors.chain(BLINKERS.map(|(id, share)| (id.to_owned(), share))) {
            let followers = (0..USERS).filter(|_| rng.random_bool(share));
            model.follows.extend(followers.map(|follower| ((user(follower), author.clone()), Fact::now(true))));
            model.accounts.insert(author, Fact::now(true));
        }
        let users = model.accounts.keys().map(String::as_str).chain(["loner"]).map(|id| json!({"id": id}));
        let follows =
            model.follows.keys().map(|(follower, followee)| json!({"follower": follower, "followee": followee}));
        web.patch("/v1/settings/feed", json!({"vip_threshold": 14, "cached_posts": 30})).await.success();
        web.post("/v1/users", json!({"users": Vec::from_iter(users)})).await.success();
        web.post("/v1/follows", json!({"follows": Vec::from_iter(follows)})).await.success();
        Self { run, model: RefCell::new(model) }
    }
}
