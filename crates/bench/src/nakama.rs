//! The same work on a Nakama server: a leaderboard stands for a ranking, and notifications for mail.

use std::cell::RefCell;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hyper::header::{AUTHORIZATION, HeaderValue};
use serde_json::{Value, json};
use tokio::sync::OnceCell;
use url::Url;

use crate::bench::{Bench, CLIENTS};
use crate::http::{Call, Target, bearer};
use crate::mail::{CONTENT, TITLE, gems};
use crate::report::{Figure, Reference, against};

/// Nakama's default.
const HTTP_KEY: &str = "defaulthttpkey";

pub struct Nakama {
    server: Target,
    board: String,
    /// Of as many users as there are products, each of whom has a score.
    tokens: OnceCell<Vec<HeaderValue>>,
}

/// The benchmark floods the server and empties its notifications, so it must be one's own.
pub fn loopback_url(text: &str) -> Result<Url> {
    let url = Url::parse(text)?;
    let address = url.host_str().and_then(|host| host.trim_matches(['[', ']']).parse::<IpAddr>().ok());
    let is_loopback = url.scheme() == "http" && url.port().is_some() && address.is_some_and(|it| it.is_loopback());
    ensure!(is_loopback, "it must be a loopback address, such as http://127.0.0.1:7350");
    Ok(url)
}

pub fn write(bench: &Bench, target: f64) -> Option<Reference<'_>> {
    reference(bench, "Nakama's leaderboard write", target, async |nakama| {
        let tokens = nakama.players(bench).await?;
        nakama.rate(bench, || nakama.score(&tokens[bench.zipf(tokens.len() as u64) as usize], 1)).await
    })
}

pub fn top(bench: &Bench, target: f64) -> Option<Reference<'_>> {
    reference(bench, "Nakama's top 20", target, async |nakama| {
        let token = &nakama.players(bench).await?[0];
        let top = || Call::get(format!("/v2/leaderboard/{}?limit=20", nakama.board)).with(AUTHORIZATION, token.clone());
        nakama.expect_items(top(), "records", 20).await?;
        nakama.rate(bench, top).await
    })
}

pub fn rank(bench: &Bench, target: f64) -> Option<Reference<'_>> {
    reference(bench, "Nakama's rank of one owner", target, async |nakama| {
        let tokens = nakama.players(bench).await?;
        let rank = || {
            let owner = format!("00000000-0000-4000-8000-{:012}", bench.below(tokens.len() as u64));
            Call::get(format!("/v2/leaderboard/{}?owner_ids={owner}", nakama.board))
                .with(AUTHORIZATION, tokens[0].clone())
        };
        nakama.expect_items(rank(), "owner_records", 1).await?;
        nakama.rate(bench, rank).await
    })
}

/// Call [`fill_mailboxes`] first.
pub fn list(bench: &Bench, target: f64) -> Option<Reference<'_>> {
    reference(bench, "Nakama's list of 20", target, async |nakama| {
        let tokens = nakama.players(bench).await?;
        let token = || tokens[bench.below(bench.sizes.mail_readers) as usize].clone();
        let list = || Call::get("/v2/notification?limit=20").with(AUTHORIZATION, token());
        nakama.expect_items(list(), "notifications", 20).await?;
        nakama.rate(bench, list).await
    })
}

pub fn broadcast(bench: &Bench, target: f64) -> Option<Reference<'_>> {
    reference(bench, "Nakama's send to all", target, async |nakama| {
        nakama.players(bench).await?;
        nakama.call("clear_mail", json!({})).await?;
        let started = Instant::now();
        nakama.call("broadcast", letter()).await?;
        while nakama.call("last_user_has_mail", json!({})).await? != true {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        let (elapsed, sent) = (started.elapsed(), nakama.call("count_mail", json!({})).await?);
        ensure!(sent.as_f64() >= Some(bench.sizes.users as f64), "Nakama reached only {sent} users");
        nakama.call("clear_mail", json!({})).await?;
        Ok(Figure::time(elapsed))
    })
}

pub async fn fill_mailboxes(bench: &Bench) -> Result<()> {
    let Some(nakama) = &bench.nakama else { return Ok(()) };
    nakama.players(bench).await?;
    nakama.call("clear_mail", json!({})).await?;
    let mut asked = letter();
    asked["count"] = 20.into();
    nakama.call_for_users("fill_mailboxes", asked, bench.sizes.mail_readers, 200).await?;
    nakama.call("analyze", json!({})).await.map(drop)
}

fn reference<'a>(
    bench: &'a Bench,
    name: &'a str,
    target: f64,
    measure: impl AsyncFn(&Nakama) -> Result<Figure> + 'a,
) -> Option<Reference<'a>> {
    bench.nakama.as_ref().map(|nakama| against(name, async move || measure(nakama).await).target(target))
}

fn letter() -> Value {
    json!({"title": TITLE, "content": {"text": CONTENT, "actions": gems()}})
}

impl Nakama {
    pub fn new(url: &Url) -> Result<Self> {
        let board = format!("bench{}", std::process::id());
        Ok(Self { server: Target::new(url.as_str(), None)?, board, tokens: OnceCell::new() })
    }

    async fn players(&self, bench: &Bench) -> Result<&Vec<HeaderValue>> {
        let prepare = async || {
            self.call_for_users("add_users", json!({}), bench.sizes.users, 20_000).await?;
            self.call("add_board", json!({"id": self.board})).await?;
            let answers = self.call_for_users("sign_in", json!({}), bench.sizes.products, 2000).await?;
            let tokens = answers.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str);
            let tokens = tokens.map(bearer).collect::<Result<Vec<_>>>()?;
            let unranked = RefCell::new(tokens.iter());
            let first_score = || unranked.borrow_mut().next().map(|token| self.score(token, bench.below(1_000_000)));
            self.server.load(CLIENTS, None, first_score).await?;
            self.call("analyze", json!({})).await?;
            Ok(tokens)
        };
        self.tokens.get_or_try_init(prepare).await
    }

    fn score(&self, token: &HeaderValue, points: u64) -> Call {
        let path = format!("/v2/leaderboard/{}", self.board);
        Call::post(path, format!(r#"{{"score":"{points}"}}"#)).with(AUTHORIZATION, token.clone())
    }

    async fn rate(&self, bench: &Bench, next: impl Fn() -> Call) -> Result<Figure> {
        Ok(self.server.load(CLIENTS, Some(bench.deadline()), || Some(next())).await?.rate(1))
    }

    async fn expect_items(&self, call: Call, list: &str, count: usize) -> Result<()> {
        let answer = self.server.connect().await?.json(call).await?;
        ensure!(answer[list].as_array().map(Vec::len) == Some(count), "Nakama did not list {count}: {answer}");
        Ok(())
    }

    /// In steps that stay within Nakama's limits on the time and size of an answer.
    async fn call_for_users(&self, function: &str, mut asked: Value, users: u64, step: u64) -> Result<Vec<Value>> {
        let mut answers = Vec::new();
        for first in (0..users).step_by(step as usize) {
            (asked["first"], asked["past"]) = (first.into(), users.min(first + step).into());
            answers.push(self.call(function, asked.clone()).await?);
        }
        Ok(answers)
    }

    async fn call(&self, function: &str, asked: Value) -> Result<Value> {
        let call = Call::post(format!("/v2/rpc/bench_{function}?unwrap&http_key={HTTP_KEY}"), asked);
        Ok(self.server.connect().await?.json(call).await?["answer"].take())
    }
}
