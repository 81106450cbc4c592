//! A feed by its definition: every live post of every live account that the reader follows, newest first.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::fact::Fact;
use crate::run::Run;

#[derive(Default)]
pub struct Model {
    pub accounts: BTreeMap<String, Fact>,
    /// By follower and followee.
    pub follows: BTreeMap<(String, String), Fact>,
    /// By their time in milliseconds, which is also their id. No two share one.
    pub posts: BTreeMap<i64, Post>,
}

#[derive(Debug)]
pub struct Post {
    pub author: String,
    pub is_live: Fact,
    /// `idle` does not wait for Kafka, so such a post is in doubt until the topic has been consumed.
    pub went_by_kafka: bool,
}

/// The beginning of a feed, or all of it, as a web process gave it.
pub struct Reading<'a> {
    pub reader: &'a str,
    pub began: Instant,
    /// What `idle` had vouched for by then.
    pub settled: Instant,
    pub posts: Vec<i64>,
    pub is_whole: bool,
}

impl Model {
    pub fn follow(&self, follower: &str, followee: &str) -> Fact {
        self.follows.get(&(follower.to_owned(), followee.to_owned())).copied().unwrap_or_default()
    }

    /// What changed during the reading, or is in doubt, may show or not. Nothing else is left open.
    pub fn judge(&self, run: &Run, reading: &Reading<'_>) {
        let Reading { reader, began, settled, posts: shown, is_whole } = reading;
        let is_ordered = shown.is_sorted_by(|newer, older| newer > older);
        let is_known = shown.iter().all(|time| self.posts.contains_key(time));
        run.require(is_ordered && is_known, "a feed holds each post once, in order", || format!("{reader}: {shown:?}"));

        let took = began.elapsed();
        let oldest = shown.last().filter(|_| !is_whole).copied().unwrap_or(i64::MIN);
        for (time, post) in self.posts.range(oldest..) {
            let (account, follow) = (self.accounts[&post.author], self.follow(reader, &post.author));
            let evidence =
                || format!("{reader} read {took:.1?} ago: {time} {post:?}, account {account:?}, follow {follow:?}");
            if shown.binary_search_by(|other| time.cmp(other)).is_ok() {
                let was_gone = [post.is_live, account, follow].iter().any(|fact| fact.since(*began) == Some(false));
                run.require(!was_gone, "nothing deleted is shown after its deletion returned", evidence);
            } else {
                let was_due = [post.is_live.since(*settled), account.since(*began), follow.since(*began)];
                run.require(was_due != [Some(true); 3], "a feed lacks no post", evidence);
            }
        }
        run.count("feeds judged", 1);
    }
}
