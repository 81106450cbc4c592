//! How client commands find a server and send it their work.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use fanfare_servers::default_data_directory;
use fanfare_types::Problem;
use reqwest::redirect::Policy;
use reqwest::{RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;

use crate::running_server::RunningServer;
use crate::variables;

#[derive(clap::Args)]
pub struct ServerArguments {
    /// Use the server that runs on this directory, unless FANFARE_URL and FANFARE_API_KEY name one
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    url: String,
    key: String,
}

/// The server's answer to a request that it did not carry out.
#[derive(Debug, thiserror::Error)]
#[error("the server answered {status}: {problem}")]
pub struct Refusal {
    pub status: StatusCode,
    pub problem: Problem,
    pub retry_after: Option<Duration>,
}

impl Client {
    pub fn find(arguments: ServerArguments) -> Result<Self> {
        let http = reqwest::Client::builder()
            .connect_timeout(Duration::from_secs(10))
            .timeout(Duration::from_secs(300))
            .redirect(Policy::none());
        let key = variables::read("FANFARE_API_KEY", variables::text)?;
        if let Some(url) = variables::read("FANFARE_URL", variables::server_url)? {
            let key = key.context("FANFARE_URL is set, so FANFARE_API_KEY must hold a key for that server")?;
            return Ok(Self { http: http.build()?, url, key });
        }

        let directory = variables::chosen_data_directory(arguments.data_dir)?.unwrap_or_else(default_data_directory);
        let Some(server) = RunningServer::find(&directory)? else {
            bail!(
                "no Fanfare server is running on {}: start one with `fanfare serve`, name its directory with \
                 --data-dir, or set FANFARE_URL and FANFARE_API_KEY",
                directory.display()
            );
        };
        if server.demo {
            eprintln!("The server on {} runs the demo, so this goes into the demo's data.", directory.display());
        }
        Ok(Self { http: http.no_proxy().build()?, url: server.url, key: key.unwrap_or(server.key) })
    }

    /// Safe to repeat: the server does the work once for each key. An answer other than success is a [`Refusal`].
    pub async fn post_once<Answer: DeserializeOwned>(&self, path: &str, key: &str, json: String) -> Result<Answer> {
        let request = self.http.post(format!("{}{path}", self.url)).header("idempotency-key", key);
        self.send(request.header("content-type", "application/json").body(json)).await
    }

    async fn send<Answer: DeserializeOwned>(&self, request: RequestBuilder) -> Result<Answer> {
        let response = request.bearer_auth(&self.key).send().await;
        let response = response.with_context(|| format!("no answer from the server at {}", self.url))?;
        let status = response.status();
        if !status.is_success() {
            let seconds = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
            let unknown = |_| Problem::new(status.as_u16(), "", format!("is {} a Fanfare server?", self.url));
            let problem = response.json().await.unwrap_or_else(unknown);
            bail!(Refusal { status, problem, retry_after: seconds.map(Duration::from_secs) });
        }
        response.json().await.with_context(|| format!("cannot read the answer of the server at {}", self.url))
    }
}
