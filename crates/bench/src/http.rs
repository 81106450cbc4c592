//! Bare HTTP/1.1 connections. A pooling client would spend more time per request than the server does.

use std::time::Instant;

use anyhow::{Result, ensure};
use bytes::Bytes;
use futures::future::try_join_all;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::header::{AUTHORIZATION, HOST, HeaderName, HeaderValue};
use hyper::{Method, Request, Response};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

use crate::sample::{Sample, timed};

const ENTRIES_PER_BATCH: usize = 10_000;

pub struct Call {
    method: Method,
    path: String,
    body: Bytes,
    header: Option<(HeaderName, HeaderValue)>,
}

impl Call {
    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path, "")
    }

    /// `body` is JSON: a `Value`, or text where building one would slow the load.
    pub fn post(path: impl Into<String>, body: impl ToString) -> Self {
        Self::new(Method::POST, path, body)
    }

    pub fn new(method: Method, path: impl Into<String>, body: impl ToString) -> Self {
        Self { method, path: path.into(), body: body.to_string().into(), header: None }
    }

    pub fn with(self, name: HeaderName, value: HeaderValue) -> Self {
        Self { header: Some((name, value)), ..self }
    }
}

/// The entries, which are JSON, in calls of the largest size.
pub fn batches(
    path: &'static str,
    list: &'static str,
    mut entries: impl Iterator<Item = String>,
) -> impl Iterator<Item = Call> {
    std::iter::from_fn(move || {
        let batch: Vec<_> = entries.by_ref().take(ENTRIES_PER_BATCH).collect();
        (!batch.is_empty()).then(|| Call::post(path, format!(r#"{{"{list}":[{}]}}"#, batch.join(","))))
    })
}

pub struct Target {
    address: String,
    authorization: Option<HeaderValue>,
}

impl Target {
    pub fn new(url: &str, key: Option<&str>) -> Result<Self> {
        let address = url.trim_start_matches("http://").trim_end_matches('/').to_owned();
        Ok(Self { address, authorization: key.map(bearer).transpose()? })
    }

    pub async fn connect(&self) -> Result<Connection> {
        let stream = TcpStream::connect(&self.address).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Connection { sender, authorization: self.authorization.clone() })
    }

    /// Sends calls from each of `clients` connections, until the deadline or until `next` has no more.
    /// An answer that is no success is an error.
    pub async fn load(
        &self,
        clients: usize,
        deadline: Option<Instant>,
        next: impl Fn() -> Option<Call>,
    ) -> Result<Sample> {
        let started = Instant::now();
        let client = async |_| {
            let (mut connection, mut latencies) = (self.connect().await?, Vec::new());
            while deadline.is_none_or(|deadline| Instant::now() < deadline)
                && let Some(call) = next()
            {
                latencies.push(timed(connection.send(call)).await?);
            }
            anyhow::Ok(latencies)
        };
        Ok(Sample::new(try_join_all((0..clients).map(client)).await?.concat(), started.elapsed()))
    }
}

pub fn bearer(secret: &str) -> Result<HeaderValue> {
    Ok(format!("Bearer {secret}").try_into()?)
}

pub struct Connection {
    sender: SendRequest<Full<Bytes>>,
    authorization: Option<HeaderValue>,
}

impl Connection {
    pub async fn json(&mut self, call: Call) -> Result<Value> {
        Ok(serde_json::from_slice(&self.send(call).await?)?)
    }

    pub async fn send(&mut self, call: Call) -> Result<Bytes> {
        let path = call.path.clone();
        let (answer, body) = self.exchange(call).await?.into_parts();
        ensure!(answer.status.is_success(), "{path} answered {}: {}", answer.status, String::from_utf8_lossy(&body));
        Ok(body)
    }

    /// Whatever the status.
    pub async fn exchange(&mut self, Call { method, path, body, header }: Call) -> Result<Response<Bytes>> {
        let mut request =
            Request::builder().method(method).uri(path).header(HOST, "localhost").body(Full::new(body))?;
        request.headers_mut().extend(self.authorization.clone().map(|value| (AUTHORIZATION, value)));
        request.headers_mut().extend(header);
        self.sender.ready().await?;
        let (answer, body) = self.sender.send_request(request).await?.into_parts();
        Ok(Response::from_parts(answer, body.collect().await?.to_bytes()))
    }
}
