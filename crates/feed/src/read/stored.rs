//! A feed by its definition, from the stored posts.

use fanfare_platform::Result;
use sqlx::PgExecutor;

use crate::cache::Entry;

/// The newest live posts of `authors`, whatever has become of those.
pub(crate) async fn newest(db: impl PgExecutor<'_>, authors: &[i64], limit: usize) -> Result<Vec<Entry>> {
    select(db, authors, true, Entry::END, Entry::BEGINNING, limit).await
}

/// The newest live posts between two entries, of those `authors` who are neither deleted nor suspended.
pub(crate) async fn newest_visible(
    db: impl PgExecutor<'_>,
    authors: &[i64],
    below: Entry,
    above: Entry,
    limit: usize,
) -> Result<Vec<Entry>> {
    select(db, authors, false, below, above, limit).await
}

async fn select(
    db: impl PgExecutor<'_>,
    authors: &[i64],
    with_hidden_authors: bool,
    below: Entry,
    above: Entry,
    limit: usize,
) -> Result<Vec<Entry>> {
    let rows = sqlx::query_file!(
        "src/read/newest.sql",
        authors,
        with_hidden_authors,
        below.time(),
        below.post,
        above.time(),
        limit as i64,
    );
    let entries = rows.fetch_all(db).await?.into_iter().map(|row| Entry::new(row.created_at, row.key));
    Ok(entries.take_while(|entry| *entry > above).collect())
}
