//! The operation for each kind of batch.

use fanfare_import::{Answer, Destination, Kind, Request};
use fanfare_platform::{Actor, Caller, Error, Result, idempotency::IdempotencyKey};
use fanfare_types::{
    Problem,
    ranking::{Import, NewImport},
};
use serde::{Serialize, de::DeserializeOwned};

use super::{Uploads, row::UploadRow};

/// Every request has an idempotency key that follows from its place in the upload. So a batch that is sent again after
/// a crash changes nothing, and gets the answer that it got before.
pub(super) struct Engines {
    uploads: Uploads,
    upload: UploadRow,
    actor: Actor,
}

impl Engines {
    /// For the person who started the import, as they are now: one who has lost the permission imports no more.
    pub async fn new(uploads: &Uploads, upload: &UploadRow) -> Result<Self> {
        let left = || Problem::new(403, "forbidden", "the member who started it can no longer sign in");
        let actor = match upload.started_by {
            Some(id) => Caller::staff(uploads.platform.staff_member(id).await?.ok_or_else(left)?).actor,
            None => Actor::System,
        };
        Ok(Self { uploads: uploads.clone(), upload: upload.clone(), actor })
    }

    fn caller(&self, request: &str) -> Result<Caller> {
        let key = IdempotencyKey::new(&format!("upload {} {request}", self.upload.id), b"batch", &[])?;
        Ok(Caller { idempotency_key: Some(key), ..Caller::new(self.actor.clone()) })
    }

    /// Events and metrics belong to an import, by which they can be undone.
    async fn import(&self) -> Result<i64> {
        if let Some(import) = self.upload.import {
            return Ok(import);
        }
        let (db, id) = (self.uploads.platform.db(), self.upload.id);
        let new = NewImport { name: self.upload.name.clone() };
        let begun: Import = answer(self.uploads.ranking.begin_import(self.caller("begin")?.proof()?, new).await)?;
        sqlx::query!("update uploads set import = $2 where id = $1", id, begun.id).execute(db).await?;
        Ok(begun.id)
    }
}

impl Destination for Engines {
    type Error = Error;

    async fn post(&self, Request { kind, json, place }: Request) -> Result<Answer> {
        let Uploads { users, feed, mail, ranking, .. } = &self.uploads;
        let caller = self.caller(&format!("{place} {json}"))?;
        match kind {
            Kind::Events => {
                let import = self.import().await?;
                answer(ranking.import_events(caller.proof()?, import, decoded(&json)?).await)
            }
            Kind::Metrics => {
                let import = self.import().await?;
                answer(ranking.import_metrics(caller.proof()?, import, decoded(&json)?).await)
            }
            Kind::Products => answer(ranking.save_products(caller.proof()?, decoded(&json)?).await),
            Kind::Users => answer(users.register(caller.proof()?, decoded(&json)?).await),
            Kind::Follows => answer(feed.follow_batch(caller.proof()?, decoded(&json)?).await),
            Kind::Posts => answer(feed.publish_batch(caller.proof()?, decoded(&json)?).await),
            Kind::Mail => answer(mail.import(caller.proof()?, decoded(&json)?).await),
        }
    }

    fn refusal(error: &Error) -> Option<&Problem> {
        match error {
            Error::Refused(problem) => Some(problem),
            _ => None,
        }
    }
}

fn decoded<Batch: DeserializeOwned>(json: &str) -> Result<Batch, Problem> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        // A decoder quotes the value at fault, which can be long.
        let cause = format!("{:.500}", error.inner().to_string());
        Problem::invalid(error.path().to_string(), cause)
    })
}

/// The answer as the API would send it, now or when the work was first done.
fn answer<Read: DeserializeOwned>(outcome: Result<impl Serialize>) -> Result<Read> {
    let json = match outcome {
        Ok(answer) => serde_json::to_string(&answer)?,
        Err(Error::Replayed(stored)) => stored.json,
        Err(error) => return Err(error),
    };
    Ok(serde_json::from_str(&json)?)
}
