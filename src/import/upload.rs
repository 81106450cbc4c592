//! Sends one batch, and finds out what became of each of its rows.
//!
//! Some endpoints judge each entry. Others refuse a batch whole and name the entry at fault; it is then left out
//! and the rest sent again, in halves, so that many bad entries do not each cost a whole batch.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::{Context, Error, Result};
use fanfare_import::{Entry, Kind};
use fanfare_types::limits::MAX_BATCH_ENTRIES;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::batches::Batch;
use super::requests::Requests;
use crate::client::{Client, Refusal};

const MAX_IMPORT_NAME_CHARS: usize = 200;

pub struct Upload {
    requests: Requests,
    kind: Kind,
    file_name: String,
    /// Events and metrics belong to an import, by which they can be undone. It is made with the first of them.
    import_id: OnceCell<String>,
}

#[derive(Default)]
pub struct Outcome {
    pub taken: u64,
    pub duplicates: u64,
    /// Rows, each with its cause.
    pub refused: Vec<(u64, String)>,
}

/// What the batch endpoints answer, under their several names.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    #[serde(alias = "created", alias = "changed")]
    accepted: u64,
    updated: u64,
    rejected: Vec<Rejection>,
}

#[derive(Deserialize)]
struct Rejection {
    index: usize,
    detail: String,
}

impl Upload {
    pub fn new(client: Client, kind: Kind, file_name: String) -> Self {
        Self { requests: Requests::new(client), kind, file_name, import_id: OnceCell::new() }
    }

    /// Where a later row replaces an earlier one, batches must arrive in order.
    pub fn batches_in_flight(&self) -> usize {
        if matches!(self.kind, Kind::Users | Kind::Products) { 1 } else { 3 }
    }

    pub async fn send(&self, Batch { entries, mut refused, .. }: Batch) -> Result<Outcome> {
        let unusable_users = self.register_users(&entries).await?;
        let (mut rows, mut texts) = (Vec::new(), Vec::new());
        for (row, entry) in &entries {
            if let Some(cause) = entry.users.iter().find_map(|user| unusable_users.get(user.as_str())) {
                refused.push((*row, cause.clone()));
            } else {
                rows.push(*row);
                texts.push(entry.json.as_str());
            }
        }
        let answer = match texts.is_empty() {
            true => Answer::default(),
            false => self.post_all(&self.path().await?, self.kind.word(), &texts).await?,
        };
        let taken = answer.accepted + answer.updated;
        let duplicates = (rows.len() as u64).saturating_sub(taken + answer.rejected.len() as u64);
        refused.extend(answer.rejected.into_iter().map(|rejection| (rows[rejection.index], rejection.detail)));
        refused.sort_unstable();
        Ok(Outcome { taken, duplicates, refused })
    }

    /// Gives the users who cannot be registered, each with the cause.
    async fn register_users<'a>(&self, entries: &'a [(u64, Entry)]) -> Result<HashMap<&'a str, String>> {
        let users: BTreeSet<&str> = entries.iter().flat_map(|(_, entry)| &entry.users).map(String::as_str).collect();
        let mut unusable = HashMap::new();
        for users in Vec::from_iter(users).chunks(MAX_BATCH_ENTRIES) {
            let texts: Vec<String> = users.iter().map(|id| format!("{{\"id\":{}}}", json!(id))).collect();
            let answer = self.post_all("/v1/users", "users", &Vec::from_iter(texts.iter().map(String::as_str))).await?;
            unusable.extend(answer.rejected.into_iter().map(|rejection| (users[rejection.index], rejection.detail)));
        }
        Ok(unusable)
    }

    async fn path(&self) -> Result<String> {
        Ok(match self.kind {
            Kind::Events | Kind::Metrics => {
                let import = self.import_id.get_or_try_init(|| self.begin_import()).await?;
                format!("/v1/imports/{import}/{}", self.kind.word())
            }
            Kind::Products | Kind::Users | Kind::Follows => format!("/v1/{}", self.kind.word()),
            Kind::Posts => "/v1/posts/batch".to_owned(),
            Kind::Mail => "/v1/mail/import".to_owned(),
        })
    }

    async fn begin_import(&self) -> Result<String> {
        let name: String = self.file_name.chars().take(MAX_IMPORT_NAME_CHARS).collect();
        let import: Value = self.requests.post("/v1/imports", &json!({ "name": name }).to_string()).await?;
        let id = import.get("id").context("the server gave the import no id")?;
        Ok(id.as_str().map_or_else(|| id.to_string(), str::to_owned))
    }

    /// The rejections count from the first of `entries`.
    async fn post_all(&self, path: &str, list: &str, entries: &[&str]) -> Result<Answer> {
        let mut total = Answer::default();
        let mut waiting: Vec<Range<usize>> = std::iter::once(0..entries.len()).collect();
        while let Some(part) = waiting.pop() {
            if part.is_empty() {
                continue;
            }
            let body = format!("{{\"{list}\":[{}]}}", entries[part.clone()].join(","));
            let placed = |Rejection { index, detail }| {
                let index = part.clone().nth(index).context("the server refused an entry that was not sent");
                index.map(|index| Rejection { index, detail })
            };
            match self.requests.post::<Answer>(path, &body).await {
                Ok(answer) => {
                    total.accepted += answer.accepted;
                    total.updated += answer.updated;
                    total.rejected.extend(answer.rejected.into_iter().map(placed).collect::<Result<Vec<_>>>()?);
                }
                Err(error) => {
                    let rejection = placed(named_entry(&error, list).ok_or(error)?)?;
                    let middle = (rejection.index + 1).midpoint(part.end);
                    waiting.extend([middle..part.end, rejection.index + 1..middle, part.start..rejection.index]);
                    total.rejected.push(rejection);
                }
            }
        }
        Ok(total)
    }
}

/// Reads the 3 in a refusal's `users[3].name`.
fn named_entry(error: &Error, list: &str) -> Option<Rejection> {
    let refusal = error.downcast_ref::<Refusal>().filter(|refusal| refusal.status.is_client_error())?;
    let (index, _) = refusal.field.as_ref()?.strip_prefix(list)?.strip_prefix('[')?.split_once(']')?;
    Some(Rejection { index: index.parse().ok()?, detail: refusal.detail.clone() })
}
