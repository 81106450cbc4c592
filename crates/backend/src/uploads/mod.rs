//! Files that staff import in the console.
//!
//! A file is stored in Postgres in chunks, so that any process can go on with it. It is a draft while a person checks
//! its preview. Once started, a job reads the whole file for faults that would end it early, and then hands its rows
//! to the engines as the person who started it.

mod draft;
mod engines;
mod file;
mod job;
mod refusals;
mod row;
mod sweep;

use fanfare_feed::Feed;
use fanfare_mail::Mail;
use fanfare_platform::{Platform, Proof, Result, audit::Entry, background::Background, can, tasks::TaskId};
use fanfare_ranking::Ranking;
use fanfare_types::{
    Problem,
    imports::{Kind, Upload, UploadDetails, UploadState},
    jobs::TaskOrder,
};
use fanfare_users::Users;
use sqlx::PgExecutor;

pub use self::refusals::Download;
use self::row::UploadRow;

const LISTED_UPLOADS: i64 = 50;

#[derive(Clone)]
pub struct Uploads {
    pub(crate) platform: Platform,
    pub(crate) users: Users,
    pub(crate) feed: Feed,
    pub(crate) mail: Mail,
    pub(crate) ranking: Ranking,
}

impl Uploads {
    pub(crate) fn register(&self, background: &mut Background) {
        background.job::<job::ImportUpload>(self.clone()).follower(sweep::Sweeper(self.platform.clone()));
    }

    /// The latest, with those under way first. Nothing of their content shows.
    pub async fn list(&self, _: Proof<can::ReadJobs>) -> Result<Vec<Upload>> {
        let rows = sqlx::query_as!(
            UploadRow,
            "select * from uploads where state <> 'receiving' order by state = 'importing' desc, id desc limit $1",
            LISTED_UPLOADS,
        );
        let mut uploads = Vec::new();
        for row in rows.fetch_all(self.platform.db()).await? {
            uploads.push(row.summary(self.platform.db()).await?);
        }
        Ok(uploads)
    }

    pub async fn details(&self, proof: Proof<can::ImportFiles>, id: i64) -> Result<UploadDetails> {
        let row = find_allowed(self.platform.db(), &proof, id).await?;
        Ok(UploadDetails {
            upload: row.summary(self.platform.db()).await?,
            settings: row.settings()?,
            revision: row.revision,
            preview: row.preview()?,
            problems: serde_json::from_str(&row.first_problems)?,
            stopped_by: row.stopped_by.as_deref().map(serde_json::from_str).transpose()?,
        })
    }

    /// It holds from the next batch. The rows that were taken before a cancel stay.
    pub async fn order(&self, proof: Proof<can::ImportFiles>, id: i64, order: TaskOrder) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let row = find_allowed(change.db(), &proof, id).await?;
        let task = row.task.filter(|_| row.is(UploadState::Importing));
        let task = task.ok_or_else(|| Problem::conflict("upload_not_importing", "this import is not under way"))?;
        TaskId(task).order(change.db(), order).await?;
        let entry = match order {
            TaskOrder::Pause => Entry::new("upload.pause", id),
            TaskOrder::Cancel => Entry::new("upload.cancel", id),
            TaskOrder::Resume => Entry::new("upload.resume", id),
        };
        change.commit(entry, ()).await
    }

    /// Deletes a draft with its file, or a result with its refused rows. What was imported stays.
    pub async fn discard(&self, proof: Proof<can::ImportFiles>, id: i64) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let row = find_allowed(change.db(), &proof, id).await?;
        let deleted = sqlx::query!("delete from uploads where id = $1 and state <> 'importing'", id);
        if deleted.execute(change.db()).await?.rows_affected() == 0 {
            return Err(started().into());
        }
        change.commit(Entry::new("upload.discard", id).before(&row.name), ()).await
    }
}

async fn find_allowed(db: impl PgExecutor<'_>, proof: &Proof<can::ImportFiles>, id: i64) -> Result<UploadRow> {
    let row = UploadRow::find(db, id).await?.ok_or_else(gone)?;
    check_allowed(proof, row.kind()?)?;
    Ok(row)
}

/// A file is for those alone who could write its rows.
fn check_allowed(proof: &Proof<can::ImportFiles>, kind: Kind) -> Result<(), Problem> {
    if !proof.actor().may(kind.permission()) {
        return Err(Problem::new(403, "forbidden", format!("this role may not import {}", kind.word())));
    }
    Ok(())
}

fn gone() -> Problem {
    Problem::not_found("upload_not_found", "there is no such upload, or it was deleted")
}

fn started() -> Problem {
    Problem::conflict("upload_started", "this import has been started already")
}
