//! What staff write down about a user.

use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    Page, PageRequest, UserId, limits,
    page::Position,
    users::{Act, MAX_NOTE_CHARS, Note},
};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use crate::{Users, find, not_found};

impl Users {
    /// Also on a deleted user, until the purge takes the notes with it.
    pub async fn add_note(&self, proof: Proof<can::UseNotes>, id: &UserId, text: &str) -> Result<()> {
        limits::check_required_text("text", text, MAX_NOTE_CHARS)?;
        let mut change = self.platform.begin(&proof).await?;
        let note = sqlx::query_scalar!(
            "insert into user_notes (user_key, written_at, written_by, text)
             select key, $2, $3, $4 from users where id = $1 for key share
             returning id",
            id.as_str(),
            change.now(),
            proof.actor().name(),
            text.trim(),
        );
        note.fetch_optional(change.db()).await?.ok_or_else(|| not_found(id))?;
        change.commit(Entry::new("user.add_note", id), ()).await
    }

    /// Newest first.
    pub async fn notes(&self, _: Proof<can::UseNotes>, id: &UserId, page: PageRequest) -> Result<Page<Note>> {
        let limit = page.limit()?;
        let rows = sqlx::query!(
            "select id, written_at, written_by, text from user_notes
             where user_key = $1 and id < $2 order by id desc limit $3",
            find(self.platform.db(), id).await?.key,
            page.after()?.map_or(i64::MAX, |NotePosition(id)| id),
            limit as i64 + 1,
        )
        .fetch_all(self.platform.db())
        .await?;
        Ok(Page::from_rows(
            rows,
            limit,
            |row| NotePosition(row.id),
            |row| Note { id: row.id, written: Act { by: row.written_by, at: row.written_at }, text: row.text },
        ))
    }
}

/// Removes up to `max_rows` notes about a user, and says how many.
pub async fn purge_notes_step(db: &mut PgConnection, user_key: i64, max_rows: i64) -> Result<u64> {
    let notes = sqlx::query!(
        "delete from user_notes where id = any(array(select id from user_notes where user_key = $1 limit $2))",
        user_key,
        max_rows,
    );
    Ok(notes.execute(db).await?.rows_affected())
}

#[derive(Serialize, Deserialize)]
struct NotePosition(i64);

impl Position for NotePosition {
    const KIND: &'static str = "notes1";
}
