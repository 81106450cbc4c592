//! Posts and authors in this process's memory, kept true by the edit log.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use fanfare_platform::{Result, edit_log};
use fanfare_types::{
    PostId, UserId,
    feed::{FeedItem, PostData, Via},
    users::UserName,
};
use foldhash::HashMap;
use parking_lot::RwLock;
use quick_cache::{Weighter, sync::Cache};
use sqlx::{PgConnection, PgPool};

use crate::cache::Entry;

const POST_BYTES: u64 = 128 << 20;
const AUTHOR_BYTES: u64 = 32 << 20;
/// What a remembered row costs besides its text.
const ROW_BYTES: usize = 250;

pub(crate) struct Memory {
    /// The position in the edit log up to which edited rows have been forgotten.
    seen: RwLock<i64>,
    posts: Rows<LivePost>,
    authors: Rows<UserName>,
}

/// None for a row that must not be shown.
type Row<T> = Option<Arc<T>>;
type Rows<T> = Cache<i64, Row<T>, BySize>;

struct LivePost {
    id: PostId,
    author: i64,
    body: String,
    data: Option<PostData>,
    edited_at: Option<DateTime<Utc>>,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            seen: RwLock::new(0),
            posts: Cache::with_weighter(200_000, POST_BYTES, BySize),
            authors: Cache::with_weighter(100_000, AUTHOR_BYTES, BySize),
        }
    }

    /// Forgets what was edited up to `head`. One task calls this, so no two calls overlap.
    pub async fn catch_up(&self, db: &mut PgConnection, head: i64) -> Result<()> {
        let seen = *self.seen.read();
        if seen == head {
            return Ok(());
        }
        let edits = edit_log::since(db, seen, head).await?;
        let mut seen = self.seen.write();
        *seen = head;
        let Some(edits) = edits else {
            self.posts.clear();
            self.authors.clear();
            return Ok(());
        };
        for edit in edits {
            match edit.subject.as_str() {
                crate::EDIT_SUBJECT => edit.keys.iter().for_each(|key| drop(self.posts.remove(key))),
                fanfare_users::EDIT_SUBJECT => edit.keys.iter().for_each(|key| drop(self.authors.remove(key))),
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds those of the entries to `items` whose post and author are live.
    pub async fn add_visible(
        &self,
        db: &PgPool,
        entries: &[(Entry, Via)],
        items: &mut Vec<(Entry, FeedItem)>,
    ) -> Result<()> {
        let keys: Vec<_> = entries.iter().map(|(entry, _)| entry.post).collect();
        let posts = self.recall(&self.posts, &keys, |keys| load_posts(db, keys)).await?;
        let mut live = Vec::with_capacity(entries.len());
        live.extend(entries.iter().zip(posts).filter_map(|(entry, post)| Some((*entry, post?))));
        let keys: Vec<_> = live.iter().map(|(_, post)| post.author).collect();
        let authors = self.recall(&self.authors, &keys, |keys| load_authors(db, keys)).await?;
        items.reserve(live.len());
        for (((entry, via), post), author) in live.into_iter().zip(authors) {
            let Some(author) = author else { continue };
            let item = FeedItem {
                author: UserName::clone(&author),
                id: post.id.clone(),
                body: post.body.clone(),
                data: post.data.clone(),
                created_at: entry.time(),
                edited_at: post.edited_at,
                via: Some(via),
            };
            items.push((entry, item));
        }
        Ok(())
    }

    pub async fn live_authors(&self, db: &PgPool, keys: &[i64]) -> Result<Vec<i64>> {
        let authors = self.recall(&self.authors, keys, |keys| load_authors(db, keys)).await?;
        Ok(keys.iter().zip(authors).filter_map(|(key, author)| author.map(|_| *key)).collect())
    }

    /// One row for each key: from memory, or else loaded in one batch.
    async fn recall<T, F>(&self, rows: &Rows<T>, keys: &[i64], load: impl FnOnce(Vec<i64>) -> F) -> Result<Vec<Row<T>>>
    where
        BySize: Weighter<i64, Row<T>>,
        F: Future<Output = Result<HashMap<i64, Arc<T>>>>,
    {
        let known: Vec<_> = keys.iter().map(|key| rows.get(key)).collect();
        let missing: Vec<_> = keys.iter().zip(&known).filter(|(_, row)| row.is_none()).map(|(key, _)| *key).collect();
        if missing.is_empty() {
            return Ok(known.into_iter().map(Option::flatten).collect());
        }
        let seen_before = *self.seen.read();
        let loaded = load(missing.clone()).await?;
        // If the log was followed meanwhile, these rows may be from before an edit that nothing will announce again.
        let seen = self.seen.read();
        if *seen == seen_before {
            missing.into_iter().for_each(|key| rows.insert(key, loaded.get(&key).cloned()));
        }
        Ok(keys.iter().zip(known).map(|(key, row)| row.unwrap_or_else(|| loaded.get(key).cloned())).collect())
    }
}

async fn load_posts(db: &PgPool, keys: Vec<i64>) -> Result<HashMap<i64, Arc<LivePost>>> {
    let rows = sqlx::query!(
        "select key, id, author, body, data::text, edited_at from posts where key = any($1) and status = 'live'",
        &keys,
    );
    let posts = rows.fetch_all(db).await?.into_iter().map(|row| {
        let (id, data) = (PostId::from_stored(row.id), row.data.map(PostData::from_json).transpose()?);
        Ok((row.key, Arc::new(LivePost { id, author: row.author, body: row.body, data, edited_at: row.edited_at })))
    });
    posts.collect()
}

async fn load_authors(db: &PgPool, keys: Vec<i64>) -> Result<HashMap<i64, Arc<UserName>>> {
    let rows = sqlx::query!(
        "select key, id, name from users where key = any($1) and deleted_at is null and suspended_at is null",
        &keys,
    );
    let rows = rows.fetch_all(db).await?.into_iter();
    Ok(rows.map(|row| (row.key, Arc::new(UserName { id: UserId::from_stored(row.id), name: row.name }))).collect())
}

#[derive(Clone)]
struct BySize;

impl Weighter<i64, Row<LivePost>> for BySize {
    fn weight(&self, _: &i64, post: &Row<LivePost>) -> u64 {
        let text = |post: &LivePost| post.body.len() + post.data.as_ref().map_or(0, |data| data.as_json().len());
        (ROW_BYTES + post.as_deref().map_or(0, text)) as u64
    }
}

impl Weighter<i64, Row<UserName>> for BySize {
    fn weight(&self, _: &i64, author: &Row<UserName>) -> u64 {
        (ROW_BYTES + author.as_deref().map_or(0, |author| author.label().len())) as u64
    }
}
