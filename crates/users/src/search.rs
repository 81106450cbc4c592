use fanfare_platform::Result;
use fanfare_types::{Page, PageRequest, limits, page::Position, users::MAX_NAME_CHARS};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;

/// The keys of users whose id, name or last word of the name starts with `text`, best match first and on one page.
/// With no text, all users, the latest first.
pub async fn search(db: impl PgExecutor<'_>, text: &str, page: &PageRequest) -> Result<Page<i64>> {
    limits::check_text("query", text, MAX_NAME_CHARS)?;
    let limit = page.limit()?;
    if text.trim().is_empty() {
        let before = page.after()?.map_or(i64::MAX, |Registered(key)| key);
        let keys = sqlx::query_scalar!(
            "select key from users where key < $1 order by key desc limit $2",
            before,
            limit as i64 + 1
        );
        return Ok(Page::from_rows(keys.fetch_all(db).await?, limit, |key| Registered(*key), |key| key));
    }
    let keys = sqlx::query_file_scalar!("src/search.sql", text.trim(), limit as i64);
    Ok(Page { items: keys.fetch_all(db).await?, next_cursor: None })
}

#[derive(Serialize, Deserialize)]
struct Registered(i64);

impl Position for Registered {
    const KIND: &'static str = "users1";
}
