//! The rows that an import refused, kept so that they can be mended and imported again.

use fanfare_import::{RefusedFile, RefusedRow};
use fanfare_platform::{Error, Proof, Result, audit::Entry, can};
use fanfare_types::imports::{Cause, RowProblem};
use futures::{Stream, StreamExt, stream};
use sqlx::PgConnection;

use super::{Uploads, find_allowed, gone};

const SHOWN_PROBLEMS: usize = 20;

/// A row's cells, and why it was refused.
type KeptRow = (Vec<String>, RowProblem);

pub struct Download<Pieces> {
    pub extension: &'static str,
    pub content_type: &'static str,
    pub pieces: Pieces,
}

impl Uploads {
    /// A file in pieces of bounded size. `words` picks the language of the causes.
    pub async fn refused_rows(
        &self,
        proof: Proof<can::ImportFiles>,
        id: i64,
        words: fn(&Cause) -> &str,
    ) -> Result<Download<impl Stream<Item = Result<Vec<u8>>> + use<>>> {
        let db = self.platform.db().clone();
        let upload = find_allowed(&db, &proof, id).await?;
        let file: RefusedFile = serde_json::from_str(&upload.refused_file.ok_or_else(gone)?)?;
        self.platform.audit_look(&proof, Entry::new("upload.download", id)).await?;
        let ((extension, content_type), start) = (file.format(), file.start().map_err(anyhow::Error::from)?);
        let rest = stream::try_unfold((db, file, -1), move |(db, file, after): (_, _, i64)| async move {
            let batch = sqlx::query!(
                "select start, rows from upload_refusals where upload = $1 and start > $2 order by start limit 1",
                id,
                after,
            );
            let Some(batch) = batch.fetch_optional(&db).await? else { return Ok::<_, Error>(None) };
            let rows: Vec<KeptRow> = serde_json::from_str(&batch.rows)?;
            let lines = rows.iter().map(|(cells, problem)| (problem.row, cells.as_slice(), words(&problem.cause)));
            let piece = file.rows(lines).map_err(anyhow::Error::from)?;
            Ok(Some((piece, (db, file, batch.start))))
        });
        Ok(Download { extension, content_type, pieces: stream::iter([Ok(start)]).chain(rest) })
    }
}

/// `start` is the number of rows before their batch.
pub(super) async fn keep(db: &mut PgConnection, upload: i64, start: i64, refused: Vec<RefusedRow>) -> Result<()> {
    if refused.is_empty() {
        return Ok(());
    }
    let kept = |row: RefusedRow| (row.written, RowProblem { row: row.number, cause: row.fault.into() });
    let rows: Vec<KeptRow> = refused.into_iter().map(kept).collect();
    let shown =
        sqlx::query_scalar!("select first_problems from uploads where id = $1", upload).fetch_one(&mut *db).await?;
    let mut shown: Vec<RowProblem> = serde_json::from_str(&shown)?;
    shown.extend(rows.iter().take(SHOWN_PROBLEMS - shown.len()).map(|(_, problem)| problem.clone()));
    sqlx::query!(
        "with kept as (insert into upload_refusals values ($1, $2, $3))
         update uploads set first_problems = $4 where id = $1",
        upload,
        start,
        serde_json::to_string(&rows)?,
        serde_json::to_string(&shown)?,
    )
    .execute(db)
    .await?;
    Ok(())
}
