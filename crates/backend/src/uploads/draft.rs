//! From a file's arrival to the start of its import.

use fanfare_import::Options;
use fanfare_platform::{Actor, Proof, Result, audit::Entry, background, background::Job, can, tasks::TaskId};
use fanfare_types::{
    Problem,
    imports::{DRAFT_LIFETIME, Kind, NewUpload, RESULT_LIFETIME, Settings, UploadState, name_of_import},
    limits,
};
use futures::Stream;
use serde_json::json;

use super::{Uploads, check_allowed, file::StoredFile, find_allowed, job::ImportUpload, row::UploadRow, started};

const MAX_SETTING_CHARS: usize = 10_000;

impl Uploads {
    /// Stores a file as a draft, and gives its id. Nothing is imported yet.
    pub async fn receive(
        &self,
        proof: Proof<can::ImportFiles>,
        upload: NewUpload,
        pieces: impl Stream<Item = Result<impl AsRef<[u8]>, Problem>>,
    ) -> Result<i64> {
        let (db, now, name) = (self.platform.db(), self.platform.now(), name_of_import(&upload.file_name));
        check_allowed(&proof, upload.kind)?;
        limits::check_required_text("file", &name, usize::MAX)?;
        let settings = match upload.mends {
            Some(earlier) => carried_over(&find_allowed(db, &proof, earlier).await?)?,
            None => Settings::default(),
        };
        let id = sqlx::query_scalar!(
            "insert into uploads (kind, name, author, created_at, expires_at, settings)
             values ($1, $2, $3, $4, $5, $6) returning id",
            upload.kind.word(),
            name,
            proof.actor().name(),
            now,
            now + DRAFT_LIFETIME,
            serde_json::to_string(&settings)?,
        );
        let id = id.fetch_one(db).await?;
        let stored = async {
            let file = StoredFile::store(db, id, pieces).await?;
            let preview = preview(&file, upload.kind, settings).await?;
            let mut change = self.platform.begin(&proof).await?;
            sqlx::query!(
                "update uploads set state = 'draft', bytes = $2, preview = $3 where id = $1",
                id,
                file.bytes,
                preview
            )
            .execute(change.db())
            .await?;
            let described = json!({"kind": upload.kind, "name": name, "bytes": file.bytes});
            change.commit(Entry::new("upload.receive", id).after(described), id).await
        };
        let stored = stored.await;
        if stored.is_err() {
            sqlx::query!("delete from uploads where id = $1 and state = 'receiving'", id).execute(db).await?;
        }
        stored
    }

    /// Reads the first rows again, under other settings.
    pub async fn configure(
        &self,
        proof: Proof<can::ImportFiles>,
        id: i64,
        based_on: i32,
        settings: Settings,
    ) -> Result<()> {
        let row = find_allowed(self.platform.db(), &proof, id).await?;
        if !row.is(UploadState::Draft) {
            return Err(started().into());
        }
        let settings = settings.without_blanks();
        check(&settings)?;
        let preview =
            preview(&StoredFile::new(self.platform.db(), id, row.bytes), row.kind()?, settings.clone()).await?;
        let mut change = self.platform.begin(&proof).await?;
        let saved = sqlx::query!(
            "update uploads set settings = $3, preview = $4, revision = revision + 1
             where id = $1 and revision = $2 and state = 'draft'",
            id,
            based_on,
            serde_json::to_string(&settings)?,
            preview,
        );
        if saved.execute(change.db()).await?.rows_affected() == 0 {
            return Err(Problem::conflict("edit_conflict", "a colleague has changed this upload meanwhile").into());
        }
        change.commit(Entry::new("upload.configure", id).before(row.settings()?).after(&settings), ()).await
    }

    /// `seen` are the settings before the person's eyes. They must be those that the preview was made with.
    pub async fn start(&self, proof: Proof<can::ImportFiles>, id: i64, seen: Settings) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        sqlx::query!("select from uploads where id = $1 for no key update", id).execute(change.db()).await?;
        let row = find_allowed(change.db(), &proof, id).await?;
        let settings = row.settings()?;
        if !row.is(UploadState::Draft) {
            return Err(started().into());
        } else if seen.without_blanks() != settings {
            return Err(Problem::conflict("preview_outdated", "the preview was made with other settings").into());
        } else if !row.preview()?.can_start() {
            return Err(Problem::conflict("nothing_to_import", "none of the file's first rows can be read").into());
        }
        let member = match proof.actor() {
            Actor::Staff(member) => Some(member.id),
            _ => None,
        };
        let task = TaskId::open(change.db(), ImportUpload::NAME, &row.name, None).await?;
        sqlx::query!(
            "update uploads set state = 'importing', started_by = $2, task = $3, expires_at = $4 where id = $1",
            id,
            member,
            task.0,
            change.now() + RESULT_LIFETIME,
        )
        .execute(change.db())
        .await?;
        background::enqueue(change.db(), &ImportUpload { upload: id, task }).await?;
        let described = json!({"kind": row.kind, "name": row.name, "settings": settings});
        change.commit(Entry::new("upload.start", id).after(described), ()).await
    }
}

/// As it is stored.
async fn preview(file: &StoredFile, kind: Kind, settings: Settings) -> Result<String> {
    let options = Options::try_from(settings)?;
    let preview = file.read(move |file| fanfare_import::preview(kind, || file.open(), &options)).await?;
    Ok(serde_json::to_string(&preview)?)
}

fn check(settings: &Settings) -> Result<(), Problem> {
    for (field, value) in &settings.fixed {
        let place = format!("fixed.{field}");
        limits::check_text(&place, value, MAX_SETTING_CHARS)?;
        if settings.columns.contains_key(field) {
            return Err(Problem::new(422, "column_and_value", "give a field a column or a value, not both").at(place));
        }
    }
    Ok(())
}

/// A few refused rows may not show what the whole file showed. Their own file is plain UTF-8, with one table.
fn carried_over(earlier: &UploadRow) -> Result<Settings> {
    let preview = earlier.preview()?;
    Ok(Settings {
        date_order: preview.date_order,
        decimal_mark: preview.decimal_mark,
        encoding: None,
        separator: None,
        sheet: None,
        ..earlier.settings()?
    })
}
