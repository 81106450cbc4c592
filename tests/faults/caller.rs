//! A customer's server: it calls either web process, and repeats a call that got no answer, or gives it up.

use std::time::{Duration, Instant};

use fanfare_testing::{Answer, ApiClient};
use rand::{RngExt, rngs::StdRng};
use reqwest::Method;
use serde_json::Value;
use tokio::time::sleep;

use crate::run::Run;

/// Far longer than any fault lasts.
const PATIENCE: Duration = Duration::from_secs(300);
const SHARE_GIVEN_UP: f64 = 0.3;

pub struct Caller<'a> {
    pub run: &'a Run,
    pub rng: StdRng,
}

#[derive(Debug)]
pub struct Call {
    method: Method,
    path: String,
    body: Option<Value>,
    idempotency_key: Option<u64>,
}

impl Call {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        Self { method, path: path.into(), body: None, idempotency_key: None }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: impl Into<String>, body: Value) -> Self {
        Self { body: Some(body), idempotency_key: Some(rand::random()), ..Self::new(Method::POST, path) }
    }

    pub fn without_key(self) -> Self {
        Self { idempotency_key: None, ..self }
    }
}

impl Caller<'_> {
    /// Says whether the load goes on.
    pub async fn rest(&mut self, mean_milliseconds: u64) -> bool {
        sleep(Duration::from_millis(self.rng.random_range(0..=2 * mean_milliseconds))).await;
        self.run.is_loading()
    }

    pub async fn insist(&mut self, call: &Call) -> Answer {
        let began = Instant::now();
        loop {
            if let Some(answer) = self.send(call).await {
                return answer;
            }
            assert!(began.elapsed() < PATIENCE, "no process answers {call:?}");
            sleep(Duration::from_millis(250)).await;
        }
    }

    /// None if the call was given up, and so is in doubt.
    pub async fn attempt(&mut self, call: &Call) -> Option<Answer> {
        let gives_up = self.rng.random_bool(SHARE_GIVEN_UP);
        match self.send(call).await {
            None if gives_up => {
                self.run.count("calls given up in doubt", 1);
                None
            }
            None => Some(self.insist(call).await),
            answer => answer,
        }
    }

    /// Every item of a list.
    pub async fn list(&mut self, path: &str) -> Vec<Value> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.insist(&Call::get(format!("{path}?limit=100{cursor}"))).await.success();
            items.extend_from_slice(page["items"].as_array().unwrap());
            let Some(next) = page["next_cursor"].as_str() else { return items };
            cursor = format!("&cursor={next}");
        }
    }

    async fn send(&mut self, call: &Call) -> Option<Answer> {
        // Not from the seeded choices, which would then depend on how often calls fail.
        let web = &self.run.webs[rand::random_range(0..self.run.webs.len())];
        self.run.send_to(web, call).await.filter(|answer| answer.status != 429 && answer.status < 500)
    }
}

impl Run {
    /// None if the connection failed.
    pub async fn send_to(&self, web: &ApiClient, call: &Call) -> Option<Answer> {
        let mut request = web.request(call.method.clone(), &call.path).timeout(PATIENCE);
        if let Some(body) = &call.body {
            request = request.json(body);
        }
        if let Some(key) = call.idempotency_key {
            request = request.header("Idempotency-Key", key);
        }
        let outcome = Answer::try_to(request).await;
        self.count(outcome.as_ref().map_or("calls cut off".into(), |answer| format!("answers {}", answer.status)), 1);
        let is_orderly = match &outcome {
            Ok(Answer { status: 429 | 503, headers, .. }) => headers.contains_key("retry-after"),
            Ok(answer) => answer.status < 500,
            Err(error) => !error.is_timeout(),
        };
        self.require(is_orderly, "a call that fails says when to try again", || format!("{call:?}: {outcome:?}"));
        outcome.ok()
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text")).to_owned()
}
