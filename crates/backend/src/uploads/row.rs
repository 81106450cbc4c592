//! An upload as it is stored.

use chrono::{DateTime, Utc};
use fanfare_platform::{Error, Result, tasks::TaskId};
use fanfare_types::imports::{Cause, Kind, Preview, RESULT_LIFETIME, Settings, Upload, UploadState};
use sqlx::{PgConnection, PgExecutor, PgPool};

#[derive(Clone)]
pub(super) struct UploadRow {
    pub id: i64,
    pub kind: String,
    pub name: String,
    pub bytes: i64,
    pub author: String,
    pub created_at: DateTime<Utc>,
    pub expires_at: DateTime<Utc>,
    pub state: String,
    pub settings: String,
    pub revision: i32,
    pub preview: Option<String>,
    pub started_by: Option<i64>,
    pub task: Option<i64>,
    pub import: Option<i64>,
    pub total_rows: Option<i64>,
    pub done_rows: i64,
    pub taken: i64,
    pub duplicates: i64,
    pub refused: i64,
    pub first_problems: String,
    pub refused_file: Option<String>,
    pub stopped_by: Option<String>,
}

impl UploadRow {
    pub async fn find(db: impl PgExecutor<'_>, id: i64) -> Result<Option<Self>> {
        let row = sqlx::query_as!(Self, "select * from uploads where id = $1 and state <> 'receiving'", id);
        Ok(row.fetch_optional(db).await?)
    }

    pub fn is(&self, state: UploadState) -> bool {
        self.state == state.as_str()
    }

    pub fn kind(&self) -> Result<Kind> {
        self.kind.parse().map_err(Error::internal)
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(serde_json::from_str(&self.settings)?)
    }

    pub fn preview(&self) -> Result<Preview> {
        Ok(self.preview.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub async fn summary(&self, db: &PgPool) -> Result<Upload> {
        let task = match self.task.filter(|_| self.is(UploadState::Importing)) {
            Some(task) => TaskId(task).find(db).await?,
            None => None,
        };
        Ok(Upload {
            id: self.id,
            kind: self.kind()?,
            name: self.name.clone(),
            bytes: self.bytes,
            author: self.author.clone(),
            created_at: self.created_at,
            expires_at: self.expires_at,
            state: self.state.parse()?,
            taken: self.taken,
            duplicates: self.duplicates,
            refused: self.refused,
            task,
        })
    }
}

/// Ends an import that is under way, and deletes its file.
pub(super) async fn end(
    db: &mut PgConnection,
    id: i64,
    state: UploadState,
    cause: Option<&Cause>,
    now: DateTime<Utc>,
) -> Result<()> {
    sqlx::query!(
        "with ended as (
           update uploads set state = $2, stopped_by = $3, expires_at = $4 where id = $1 and state = 'importing' returning id
         )
         delete from upload_chunks where upload in (select id from ended)",
        id,
        state.as_str(),
        cause.map(serde_json::to_string).transpose()?,
        now + RESULT_LIFETIME,
    )
    .execute(db)
    .await?;
    Ok(())
}
