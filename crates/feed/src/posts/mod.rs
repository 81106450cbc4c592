//! Stored posts: finding and listing them.

mod change;
mod publish;

use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    Page, PageRequest, PostId, Problem, UserId,
    feed::{Post, PostData, PostStatus},
    users::{Act, UserName},
};
use sqlx::PgExecutor;

use crate::{Feed, cache::Entry};

pub(crate) struct StoredPost {
    pub key: i64,
    pub author_key: i64,
    pub post: Post,
    /// Who hid or deleted it.
    pub removed: Option<Act>,
    pub author_suspended: Option<Act>,
    pub author_deleted: Option<Act>,
}

impl Feed {
    /// A post that no feed may show is not found, so that a link to it cannot get around moderation.
    pub async fn post(&self, _: Proof<can::ReadFeeds>, id: &PostId) -> Result<Post> {
        let StoredPost { post, author_suspended, .. } = find(self.platform.db(), id).await?.undeleted()?;
        if post.status == PostStatus::Live && author_suspended.is_none() { Ok(post) } else { Err(not_found(id).into()) }
    }

    /// An author's own timeline, newest first. Staff also see what is hidden; others only what feeds can show.
    pub async fn posts_by(
        &self,
        proof: Proof<can::InspectFeeds>,
        id: &UserId,
        page: PageRequest,
    ) -> Result<Page<Post>> {
        let (limit, below) = (page.limit()?, page.after()?.unwrap_or(Entry::END));
        let author = self.look_at(&proof, id).await?.key;
        let is_staff = proof.actor().is_staff();
        let statuses: &[&str] = if is_staff { &["live", "hidden"] } else { &["live"] };
        let rows = sqlx::query_file_as!(
            Row,
            "src/posts/by_author.sql",
            author,
            statuses as _,
            below.time(),
            below.post,
            limit as i64 + 1,
        );
        let mut posts =
            rows.fetch_all(self.platform.db()).await?.into_iter().map(Row::decode).collect::<Result<Vec<_>>>()?;
        posts.retain(|post| is_staff || post.author_suspended.is_none());
        Ok(Page::from_rows(posts, limit, StoredPost::entry, |stored| stored.post))
    }
}

impl StoredPost {
    pub fn entry(&self) -> Entry {
        Entry::new(self.post.created_at, self.key)
    }

    fn undeleted(self) -> Result<Self, Problem> {
        let is_deleted = self.post.status == PostStatus::Deleted || self.author_deleted.is_some();
        if is_deleted { Err(not_found(&self.post.id)) } else { Ok(self) }
    }
}

/// A post in any state, until its author is purged.
pub(crate) async fn find(db: impl PgExecutor<'_>, id: &PostId) -> Result<StoredPost> {
    let row = sqlx::query_file_as!(Row, "src/posts/by_id.sql", id.as_str()).fetch_optional(db).await?;
    row.ok_or_else(|| not_found(id))?.decode()
}

fn not_found(id: &PostId) -> Problem {
    Problem::not_found("post_not_found", format!("there is no post {:?}", id.as_str()))
}

struct Row {
    key: i64,
    id: String,
    body: String,
    data: Option<String>,
    created_at: DateTime<Utc>,
    edited_at: Option<DateTime<Utc>>,
    status: String,
    removed_at: Option<DateTime<Utc>>,
    removed_by: Option<String>,
    author: i64,
    author_id: String,
    name: Option<String>,
    suspended_at: Option<DateTime<Utc>>,
    suspended_by: Option<String>,
    deleted_at: Option<DateTime<Utc>>,
    deleted_by: Option<String>,
}

impl Row {
    fn decode(self) -> Result<StoredPost> {
        let post = Post {
            id: PostId::from_stored(self.id),
            author: UserName { id: UserId::from_stored(self.author_id), name: self.name },
            body: self.body,
            data: self.data.map(PostData::from_json).transpose()?,
            created_at: self.created_at,
            edited_at: self.edited_at,
            status: serde_json::from_value(self.status.into())?,
        };
        Ok(StoredPost {
            key: self.key,
            author_key: self.author,
            post,
            removed: Act::from_stored(self.removed_by, self.removed_at),
            author_suspended: Act::from_stored(self.suspended_by, self.suspended_at),
            author_deleted: self.deleted_at.map(|at| Act { by: self.deleted_by.unwrap_or_default(), at }),
        })
    }
}
