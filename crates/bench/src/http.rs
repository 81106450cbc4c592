//! A bare HTTP/1.1 connection. A pooling client would spend more time per request than the server does.

use anyhow::{Result, ensure};
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::header::{AUTHORIZATION, HOST, HeaderValue};
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

pub struct Call {
    method: Method,
    path: String,
    body: Bytes,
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
        Self { method, path: path.into(), body: body.to_string().into() }
    }
}

pub struct Connection {
    sender: SendRequest<Full<Bytes>>,
    authorization: HeaderValue,
}

impl Connection {
    pub async fn open(url: &str, key: &str) -> Result<Self> {
        let stream = TcpStream::connect(url.trim_start_matches("http://")).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { sender, authorization: format!("Bearer {key}").try_into()? })
    }

    pub async fn send(&mut self, Call { method, path, body }: Call) -> Result<Bytes> {
        let request = Request::builder().method(method).uri(&path).header(HOST, "localhost");
        let request = request.header(AUTHORIZATION, &self.authorization).body(Full::new(body))?;
        self.sender.ready().await?;
        let response = self.sender.send_request(request).await?;
        let (status, body) = (response.status(), response.collect().await?.to_bytes());
        ensure!(status.is_success(), "{path} answered {status}: {}", String::from_utf8_lossy(&body));
        Ok(body)
    }

    pub async fn json(&mut self, call: Call) -> Result<Value> {
        Ok(serde_json::from_slice(&self.send(call).await?)?)
    }
}
