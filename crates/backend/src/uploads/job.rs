//! Imports an upload: one run checks the whole file, and the next ones each send batches for a turn.
//!
//! A run reads the file from its start and passes over the rows that are done, since a generated id depends on the rows
//! before it. A turn is long enough for that to be a small part of it.

use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use fanfare_import::{Fault, Options, Outcome, ROWS_IN_BATCH, RefusedFile, batches, count_rows, deliver, read_entries};
use fanfare_platform::{
    Error, Result,
    background::{self, Job, Lane},
    tasks::TaskId,
};
use fanfare_types::imports::{Cause, DRAFT_LIFETIME, Preview, RESULT_LIFETIME, UploadState};
use futures::StreamExt;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use super::{
    Uploads,
    engines::Engines,
    file::StoredFile,
    refusals,
    row::{self, UploadRow},
};

const SHORTEST_TURN: Duration = Duration::from_secs(10);
const TURN_PER_CATCHING_UP: u32 = 10;

#[derive(Serialize, Deserialize)]
pub(super) struct ImportUpload {
    pub upload: i64,
    pub task: TaskId,
}

impl Job for ImportUpload {
    const NAME: &'static str = "import_upload";
    const LANE: Lane = Lane::Slow;
    const CAN_CANCEL: bool = true;
    type Engine = Uploads;

    fn task(&self) -> Option<TaskId> {
        Some(self.task)
    }

    async fn run(&self, uploads: &Uploads) -> Result<()> {
        let db = uploads.platform.db();
        let upload = UploadRow::find(db, self.upload).await?;
        let Some(upload) = upload.filter(|row| row.is(UploadState::Importing) && row.task == Some(self.task.0)) else {
            return Ok(());
        };
        let (file, options) = (StoredFile::new(db, upload.id, upload.bytes), Options::try_from(upload.settings()?)?);
        if upload.total_rows.is_none() {
            return self.check(uploads, &upload, file, options).await;
        }
        match self.take_turn(uploads, &upload, file, options).await {
            // Events wait while another import is being undone.
            Err(Error::Refused(problem)) if problem.status == 429 => {
                background::enqueue_after(db, self, Duration::from_secs(problem.retry_after_seconds().unwrap_or(1)))
                    .await
            }
            Err(Error::Refused(problem)) => {
                let (mut transaction, cause) =
                    (db.begin().await?, Cause::from(Fault::refusal(&problem.code, &problem.detail)));
                stop(&mut transaction, uploads.platform.now(), upload.id, self.task, &cause).await?;
                Ok(transaction.commit().await?)
            }
            outcome => outcome,
        }
    }

    async fn abandon(&self, uploads: &Uploads, db: &mut PgConnection) -> Result<()> {
        row::end(db, self.upload, UploadState::Cancelled, None, uploads.platform.now()).await
    }
}

impl ImportUpload {
    /// A file that cannot be read to its end becomes a draft again, with nothing imported.
    async fn check(&self, uploads: &Uploads, upload: &UploadRow, file: StoredFile, options: Options) -> Result<()> {
        let kind = upload.kind()?;
        let counted = file.read(move |file| count_rows(kind, file.open(), &options)).await?;
        let mut transaction = uploads.platform.db().begin().await?;
        if !self.hold(&mut transaction, upload, 0).await? {
            return Ok(());
        }
        match counted {
            Ok((rows, outline)) => {
                let (rows, refused_file) = (rows as i64, serde_json::to_string(&RefusedFile::of(&outline))?);
                sqlx::query!(
                    "update uploads set total_rows = $2, refused_file = $3 where id = $1",
                    upload.id,
                    rows,
                    refused_file
                )
                .execute(&mut *transaction)
                .await?;
                self.task.set_total(&mut *transaction, rows).await?;
                background::enqueue(&mut *transaction, self).await?;
            }
            Err(fault) => {
                self.task.fail(&mut *transaction, &fault.detail).await?;
                sqlx::query!(
                    "update uploads set state = 'draft', preview = $2, expires_at = $3 where id = $1",
                    upload.id,
                    serde_json::to_string(&Preview { fault: Some(fault.into()), ..upload.preview()? })?,
                    uploads.platform.now() + DRAFT_LIFETIME,
                )
                .execute(&mut *transaction)
                .await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    async fn take_turn(&self, uploads: &Uploads, upload: &UploadRow, file: StoredFile, options: Options) -> Result<()> {
        let (db, kind, began) = (uploads.platform.db(), upload.kind()?, Instant::now());
        // The file passed its check, so a fault now is this machine's, and worth another try.
        let failed = |fault: Fault| Error::internal(fault.detail);
        let reader = file.read(move |file| read_entries(kind, file.open(), &options)).await?.map_err(failed)?;
        let (mut done, mut turn) = (upload.done_rows, None);
        let left = reader.zip(0_i64..).filter_map(move |(row, index)| (index >= done || row.is_err()).then_some(row));
        let mut batches = batches(left, ROWS_IN_BATCH);
        while let Some(batch) = batches.next().await {
            // A batch that an outage cut short would not be the same one when it is sent again.
            let batch = file.check().and(batch.map_err(failed))?;
            let turn = *turn.get_or_insert(SHORTEST_TURN.max(began.elapsed() * TURN_PER_CATCHING_UP));
            let rows = batch.rows.len() as i64;
            let outcome = deliver(&Engines::new(uploads, upload).await?, kind, batch).await?;

            let mut transaction = db.begin().await?;
            if !self.hold(&mut transaction, upload, done).await? {
                return Ok(());
            }
            self.record(&mut transaction, uploads, done, rows, outcome).await?;
            done += rows;
            let is_finished = Some(done) == upload.total_rows;
            let is_turn_over = began.elapsed() >= turn;
            if is_finished {
                row::end(&mut transaction, upload.id, UploadState::Finished, None, uploads.platform.now()).await?;
                self.task.finish(&mut *transaction, done).await?;
            } else if is_turn_over {
                background::enqueue(&mut *transaction, self).await?;
            }
            transaction.commit().await?;
            if is_finished || is_turn_over {
                return Ok(());
            }
            self.task.stop_if_held(db).await?;
        }
        Err(Error::internal("the file has other rows than were counted"))
    }

    /// Locks the upload, unless a second run of this job has moved it on: then that one goes on alone.
    async fn hold(&self, db: &mut PgConnection, upload: &UploadRow, done: i64) -> Result<bool> {
        let held = sqlx::query!(
            "select id from uploads
             where id = $1 and state = 'importing' and task = $2 and total_rows is not distinct from $3 and done_rows = $4
             for no key update",
            upload.id,
            self.task.0,
            upload.total_rows,
            done,
        );
        Ok(held.fetch_optional(db).await?.is_some())
    }

    async fn record(
        &self,
        db: &mut PgConnection,
        uploads: &Uploads,
        done: i64,
        rows: i64,
        outcome: Outcome,
    ) -> Result<()> {
        sqlx::query!(
            "update uploads
             set done_rows = $2, taken = taken + $3, duplicates = duplicates + $4, refused = refused + $5, expires_at = $6
             where id = $1",
            self.upload,
            done + rows,
            outcome.taken as i64,
            outcome.duplicates as i64,
            outcome.refused.len() as i64,
            uploads.platform.now() + RESULT_LIFETIME,
        )
        .execute(&mut *db)
        .await?;
        refusals::keep(db, self.upload, done, outcome.refused).await?;
        self.task.save(db, &(), done + rows).await
    }
}

/// Ends an import for good, before its last row.
pub(super) async fn stop(
    db: &mut PgConnection,
    now: DateTime<Utc>,
    upload: i64,
    task: TaskId,
    cause: &Cause,
) -> Result<()> {
    row::end(db, upload, UploadState::Stopped, Some(cause), now).await?;
    task.fail(db, &cause.english).await
}
