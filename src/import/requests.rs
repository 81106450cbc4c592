//! A request, repeated under one idempotency key until the server answers it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Error, Result};
use serde::de::DeserializeOwned;

use crate::client::{Client, Refusal};

const ATTEMPTS: u32 = 12;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_OWN_PAUSE: Duration = Duration::from_secs(15);
const LONGEST_ASKED_PAUSE: Duration = Duration::from_secs(120);

pub struct Requests {
    client: Client,
    /// Silence from a server that has answered before is a restart. Before that, it is a wrong address.
    has_answered: AtomicBool,
}

impl Requests {
    pub fn new(client: Client) -> Self {
        Self { client, has_answered: AtomicBool::new(false) }
    }

    pub async fn post<Answer: DeserializeOwned>(&self, path: &str, json: &str) -> Result<Answer> {
        let key = format!("import-{:032x}", rand::random::<u128>());
        let mut attempt = 0;
        loop {
            let error = match self.client.post_once(path, &key, json.to_owned()).await {
                Ok(answer) => {
                    self.has_answered.store(true, Ordering::Relaxed);
                    return Ok(answer);
                }
                Err(error) => error,
            };
            let pause = self.pause_after(&error, attempt);
            attempt += 1;
            match pause.filter(|_| attempt < ATTEMPTS) {
                Some(pause) => tokio::time::sleep(pause).await,
                None => return Err(error),
            }
        }
    }

    /// `None` where trying again cannot help.
    fn pause_after(&self, error: &Error, attempt: u32) -> Option<Duration> {
        let own_pause = (FIRST_PAUSE * 2_u32.pow(attempt)).min(LONGEST_OWN_PAUSE);
        match error.downcast_ref::<Refusal>() {
            Some(refusal) => matches!(refusal.status.as_u16(), 429 | 502..=504)
                .then(|| refusal.retry_after.unwrap_or_default().clamp(own_pause, LONGEST_ASKED_PAUSE)),
            None => self.has_answered.load(Ordering::Relaxed).then_some(own_pause),
        }
    }
}
