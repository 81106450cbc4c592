use std::{error::Error, time::Duration};

use reqwest::{
    RequestBuilder,
    dns::{Addrs, Name, Resolve, Resolving},
    header, redirect,
};
use tokio::sync::OnceCell;

use super::address;

/// Below the 14 seconds for which a follower's transaction may stand idle.
const TIMEOUT: Duration = Duration::from_secs(10);

/// Built on first use: that reads the system's certificates, which an installation without webhooks does not need.
#[derive(Default)]
pub(super) struct Client(OnceCell<reqwest::Client>);

/// How an attempt went, in words for the log.
pub(super) type Attempt = Result<String, String>;

impl Client {
    pub(super) async fn post(
        &self,
        url: &str,
        json: String,
        headers: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Attempt {
        let url = address::checked_url(url).map_err(|problem| problem.detail)?;
        let client = self.0.get_or_try_init(async || build()).await.map_err(cause_of)?;
        let request = headers(client.post(url)).header(header::CONTENT_TYPE, "application/json").body(json);
        let status = request.send().await.map_err(cause_of)?.status();
        if status.is_success() { Ok(status.to_string()) } else { Err(status.to_string()) }
    }
}

fn build() -> reqwest::Result<reqwest::Client> {
    reqwest::Client::builder()
        .user_agent("Fanfare")
        .timeout(TIMEOUT)
        .redirect(redirect::Policy::none())
        // A proxy would resolve the name itself, unchecked.
        .no_proxy()
        .dns_resolver(CheckedResolver)
        .build()
}

struct CheckedResolver;

impl Resolve for CheckedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            address::check_all(found.iter().map(|socket| socket.ip()))?;
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

/// The innermost cause says the most, and does not repeat the URL, which may hold a secret.
fn cause_of(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn Error = &error;
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    cause.to_string()
}
