//! Sends one batch, and finds out what became of each of its rows.
//!
//! Some operations judge each entry. Others refuse a batch whole and name the entry at fault; it is then left out
//! and the rest sent again, in halves, so that many bad entries do not each cost a whole batch.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::Context;
use fanfare_types::{Problem, limits::MAX_BATCH_ENTRIES};
use serde::Deserialize;
use serde_json::json;

use crate::{Batch, Fault, Kind};

/// Where batches go: to a server's API from the command line, and straight to the engines from the console.
pub trait Destination: Sync {
    type Error: From<anyhow::Error> + Send;

    fn post(&self, request: Request) -> impl Future<Output = Result<Answer, Self::Error>> + Send;

    /// The problem, if the error is a refusal of the request.
    fn refusal(error: &Self::Error) -> Option<&Problem>;
}

pub struct Request {
    pub kind: Kind,
    /// The body that the API takes for a batch of this kind.
    pub json: String,
    /// Tells it apart from an equal request elsewhere in the file.
    pub place: String,
}

/// What the batch operations answer, under their several names.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    #[serde(alias = "created", alias = "changed")]
    accepted: u64,
    updated: u64,
    rejected: Vec<Rejection>,
}

#[derive(Deserialize)]
struct Rejection {
    index: usize,
    code: String,
    detail: String,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub taken: u64,
    pub duplicates: u64,
    /// In the file's order.
    pub refused: Vec<RefusedRow>,
}

#[derive(Debug)]
pub struct RefusedRow {
    pub number: u64,
    pub written: Vec<String>,
    pub fault: Fault,
}

pub async fn deliver<D: Destination>(destination: &D, kind: Kind, batch: Batch) -> Result<Outcome, D::Error> {
    let sender = Sender { destination, first_row: batch.rows.first().map_or(0, |row| row.number) };
    let unusable_users = sender.register_users(&batch).await?;
    let (mut faults, mut places, mut texts) = (HashMap::new(), Vec::new(), Vec::new());
    for (place, row) in batch.rows.iter().enumerate() {
        let Ok(entry) = &row.value else { continue };
        if let Some(fault) = entry.users.iter().find_map(|user| unusable_users.get(user)) {
            faults.insert(place, fault.clone());
        } else {
            places.push(place);
            texts.push(entry.json.as_str());
        }
    }
    let answer = sender.post_all(kind, &texts).await?;
    let taken = answer.accepted + answer.updated;
    let duplicates = (texts.len() as u64).saturating_sub(taken + answer.rejected.len() as u64);
    faults.extend(answer.rejected.iter().map(|rejection| (places[rejection.index], rejection.fault())));
    let refused = batch.rows.into_iter().enumerate().filter_map(|(place, row)| {
        let fault = row.value.err().or_else(|| faults.remove(&place))?;
        Some(RefusedRow { number: row.number, written: row.written, fault })
    });
    Ok(Outcome { taken, duplicates, refused: refused.collect() })
}

struct Sender<'a, D> {
    destination: &'a D,
    first_row: u64,
}

impl<D: Destination> Sender<'_, D> {
    /// Gives the users who cannot be registered, each with the cause.
    async fn register_users(&self, batch: &Batch) -> Result<HashMap<String, Fault>, D::Error> {
        let entries = batch.rows.iter().filter_map(|row| row.value.as_ref().ok());
        let users = Vec::from_iter(entries.flat_map(|entry| &entry.users).collect::<BTreeSet<_>>());
        let mut unusable = HashMap::new();
        for users in users.chunks(MAX_BATCH_ENTRIES) {
            let texts: Vec<String> = users.iter().map(|id| format!("{{\"id\":{}}}", json!(id))).collect();
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            let answer = self.post_all(Kind::Users, &texts).await?;
            unusable
                .extend(answer.rejected.iter().map(|rejection| (users[rejection.index].clone(), rejection.fault())));
        }
        Ok(unusable)
    }

    /// The rejections count from the first of `entries`.
    async fn post_all(&self, kind: Kind, entries: &[&str]) -> Result<Answer, D::Error> {
        let (list, mut total) = (kind.word(), Answer::default());
        let mut waiting: Vec<Range<usize>> = std::iter::once(0..entries.len()).collect();
        while let Some(part) = waiting.pop() {
            if part.is_empty() {
                continue;
            }
            let json = format!("{{\"{list}\":[{}]}}", entries[part.clone()].join(","));
            let place = format!("{} {}", self.first_row, part.start);
            let placed = |rejection: Rejection| {
                let index = part.clone().nth(rejection.index).context("the server refused an entry that was not sent");
                index.map(|index| Rejection { index, ..rejection })
            };
            let error = match self.destination.post(Request { kind, json, place }).await {
                Ok(answer) => {
                    total.accepted += answer.accepted;
                    total.updated += answer.updated;
                    total.rejected.extend(answer.rejected.into_iter().map(placed).collect::<anyhow::Result<Vec<_>>>()?);
                    continue;
                }
                Err(error) => error,
            };
            let Some(problem) = D::refusal(&error).filter(|problem| problem.status < 500) else { return Err(error) };
            // What Postgres itself refuses, such as a NUL deep inside some JSON, names no entry.
            let is_some_entry = (problem.status, problem.code.as_str()) == (422, "invalid_input");
            match named_entry(problem, list).or((is_some_entry && part.len() == 1).then_some(0)) {
                Some(index) => {
                    let rejection =
                        placed(Rejection { index, code: problem.code.clone(), detail: problem.detail.clone() })?;
                    waiting.extend(halves(rejection.index + 1..part.end));
                    waiting.push(part.start..rejection.index);
                    total.rejected.push(rejection);
                }
                None if is_some_entry => waiting.extend(halves(part)),
                None => return Err(error),
            }
        }
        Ok(total)
    }
}

impl Rejection {
    fn fault(&self) -> Fault {
        Fault::refusal(&self.code, &self.detail)
    }
}

/// The later one first, as a stack wants them.
fn halves(part: Range<usize>) -> [Range<usize>; 2] {
    let middle = part.start.midpoint(part.end);
    [middle..part.end, part.start..middle]
}

/// Reads the 3 in a refusal's `users[3].name`.
fn named_entry(problem: &Problem, list: &str) -> Option<usize> {
    problem.field.as_ref()?.strip_prefix(list)?.strip_prefix('[')?.split_once(']')?.0.parse().ok()
}
