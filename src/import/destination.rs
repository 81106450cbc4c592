//! The API's endpoint for each kind of batch.

use anyhow::{Context, Error, Result};
use fanfare_import::{Answer, Destination, Kind, Request};
use fanfare_types::{Problem, imports::name_of_import};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::requests::Requests;
use crate::client::{Client, Refusal};

pub struct Api {
    requests: Requests,
    file_name: String,
    /// Events and metrics belong to an import, by which they can be undone. It is made with the first of them.
    import_id: OnceCell<String>,
}

impl Api {
    pub fn new(client: Client, file_name: String) -> Self {
        Self { requests: Requests::new(client), file_name, import_id: OnceCell::new() }
    }

    async fn begin_import(&self) -> Result<String> {
        let body = json!({ "name": name_of_import(&self.file_name) }).to_string();
        let import: Value = self.requests.post("/v1/imports", &body).await?;
        let id = import.get("id").context("the server gave the import no id")?;
        Ok(id.as_str().map_or_else(|| id.to_string(), str::to_owned))
    }
}

impl Destination for Api {
    type Error = Error;

    async fn post(&self, Request { kind, json, .. }: Request) -> Result<Answer> {
        let path = match kind {
            Kind::Events | Kind::Metrics => {
                let import = self.import_id.get_or_try_init(|| self.begin_import()).await?;
                format!("/v1/imports/{import}/{}", kind.word())
            }
            Kind::Products | Kind::Users | Kind::Follows => format!("/v1/{}", kind.word()),
            Kind::Posts => "/v1/posts/batch".to_owned(),
            Kind::Mail => "/v1/mail/import".to_owned(),
        };
        self.requests.post(&path, &json).await
    }

    fn refusal(error: &Error) -> Option<&Problem> {
        error.downcast_ref::<Refusal>().map(|refusal| &refusal.problem)
    }
}
