//! Storing new posts, each in one commit with its fan-out.

use chrono::{DateTime, Utc};
use fanfare_platform::{Change, Proof, Result, audit::Entry, background::Follower, can, monitor::Meter};
use fanfare_types::{
    PostId, Problem, UserId,
    feed::{NewPost, Post, PostBatch, PostData, PostsSaved, RejectedPost},
    limits,
};
use foldhash::HashMap;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;

use super::find;
use crate::{Feed, fan_out::FanOuts, plan_for};

impl Feed {
    /// The same id and content again changes nothing, and gives the post as it is now.
    pub async fn publish(&self, proof: Proof<can::WriteFeeds>, post: NewPost) -> Result<Post> {
        self.publish_one(self.platform.begin(&proof).await?, post).await
    }

    /// Staff post as an account that an admin has marked as official.
    pub async fn publish_officially(&self, proof: Proof<can::PostOfficially>, post: NewPost) -> Result<Post> {
        limits::check_required_text("body", &post.body, fanfare_types::feed::MAX_BODY_CHARS)?;
        let mut change = self.platform.begin(&proof).await?;
        let author = fanfare_users::hold_active(change.db(), &post.author).await?;
        if !fanfare_users::profile(change.db(), author).await?.official {
            return Err(Problem::conflict("not_official", "staff can post only as an official account").into());
        }
        self.publish_one(change, post).await
    }

    /// One bad post does not stop the others.
    pub async fn publish_batch(&self, proof: Proof<can::WriteFeeds>, batch: PostBatch) -> Result<PostsSaved> {
        limits::check_batch("posts", batch.posts.len())?;
        let mut change = self.platform.begin(&proof).await?;
        let mut saved = PostsSaved::default();
        for (index, outcome) in store(&mut change, &batch.posts).await?.into_iter().enumerate() {
            match outcome {
                Ok(Stored { is_new: true, .. }) => saved.accepted += 1,
                Ok(_) => saved.duplicates += 1,
                Err(Problem { code, detail, .. }) => saved.rejected.push(RejectedPost { index, code, detail }),
            }
        }
        let entry = Entry::new("posts.add", "").after(json!({"accepted": saved.accepted}));
        let saved = change.commit(entry, saved).await?;
        self.platform.count(Meter::Posts, saved.accepted);
        self.platform.wake(FanOuts::NAME);
        Ok(saved)
    }

    async fn publish_one(&self, mut change: Change, post: NewPost) -> Result<Post> {
        let Stored { id, is_new } = store(&mut change, std::slice::from_ref(&post)).await?.swap_remove(0)?;
        let stored = find(change.db(), &id).await?.post;
        let stored = change.commit(Entry::new("user.post", &post.author).also_about("post", Some(&id)), stored).await?;
        self.platform.count(Meter::Posts, is_new);
        self.platform.wake(FanOuts::NAME);
        Ok(stored)
    }
}

struct Stored {
    id: PostId,
    is_new: bool,
}

/// A post that has passed its checks.
struct Draft<'a> {
    index: usize,
    post: &'a NewPost,
    id: PostId,
    author: i64,
    created_at: Option<DateTime<Utc>>,
    hash: Vec<u8>,
}

/// One outcome for each post, in order.
async fn store(change: &mut Change, posts: &[NewPost]) -> Result<Vec<Result<Stored, Problem>>> {
    let (now, db) = (change.now(), change.db());
    plan_for(db, posts.len()).await?;
    let authors = hold_authors(db, posts).await?;
    let (mut outcomes, mut drafts) = (Vec::with_capacity(posts.len()), Vec::new());
    for (index, post) in posts.iter().enumerate() {
        let author = post.check(now).and_then(|()| match authors.get(&post.author) {
            Some(author) => author.clone(),
            None => Err(fanfare_users::unknown(&post.author).at("author")),
        });
        outcomes.push(author.map(|author| {
            let id = post.id.clone().unwrap_or_else(|| PostId::from_stored(format!("{:032x}", rand::random::<u128>())));
            let created_at = post.created_at.and_then(|time| DateTime::from_timestamp_micros(time.timestamp_micros()));
            drafts.push(Draft { index, post, id: id.clone(), author, created_at, hash: content_hash(post) });
            Stored { id, is_new: true }
        }));
    }
    let inserted = insert(db, &drafts, now).await?;
    drafts.retain(|draft| inserted.binary_search(&(draft.index as i64)).is_err());
    if drafts.is_empty() {
        return Ok(outcomes);
    }

    let ids: Vec<_> = drafts.iter().map(|draft| draft.id.as_str()).collect();
    let earlier = sqlx::query!("select id, content_hash, created_at from posts where id = any($1)", &ids as _);
    let earlier = earlier.fetch_all(db).await?;
    let earlier: HashMap<_, _> = earlier.iter().map(|row| (row.id.as_str(), row)).collect();
    for Draft { index, id, created_at, hash, .. } in drafts {
        let is_repeat = earlier
            .get(id.as_str())
            .is_some_and(|row| row.content_hash == hash && created_at.is_none_or(|time| time == row.created_at));
        outcomes[index] = match is_repeat {
            true => Ok(Stored { id, is_new: false }),
            false => {
                Err(Problem::conflict("id_conflict", format!("post {:?} has other content", id.as_str())).at("id"))
            }
        };
    }
    Ok(outcomes)
}

/// The key of each author who is not deleted, or why they cannot post. The lock keeps a purge from passing by.
async fn hold_authors(db: &mut PgConnection, posts: &[NewPost]) -> Result<HashMap<UserId, Result<i64, Problem>>> {
    let ids: Vec<_> = posts.iter().map(|post| post.author.as_str()).collect();
    let rows = sqlx::query!(
        "select key, id, suspended_at from users
         where id = any((select $1::text[])::text[]) and deleted_at is null for key share",
        &ids as _,
    );
    let authors = rows.fetch_all(db).await?.into_iter().map(|row| {
        let author = match row.suspended_at {
            None => Ok(row.key),
            Some(_) => Err(Problem::conflict("user_suspended", format!("user {:?} is suspended", row.id)).at("author")),
        };
        (UserId::from_stored(row.id), author)
    });
    Ok(authors.collect())
}

/// Returns the indexes of the drafts whose id was free, in order.
async fn insert(db: &mut PgConnection, drafts: &[Draft<'_>], now: DateTime<Utc>) -> Result<Vec<i64>> {
    let indexes: Vec<_> = drafts.iter().map(|draft| draft.index as i64).collect();
    let ids: Vec<_> = drafts.iter().map(|draft| draft.id.as_str()).collect();
    let authors: Vec<_> = drafts.iter().map(|draft| draft.author).collect();
    let times: Vec<_> = drafts.iter().map(|draft| draft.created_at.unwrap_or(now)).collect();
    let hashes: Vec<_> = drafts.iter().map(|draft| draft.hash.as_slice()).collect();
    let bodies: Vec<_> = drafts.iter().map(|draft| draft.post.body.as_str()).collect();
    let data: Vec<_> = drafts.iter().map(|draft| draft.post.data.as_ref().map(PostData::as_json)).collect();
    let inserted = sqlx::query_file_scalar!(
        "src/posts/insert.sql",
        &indexes,
        &ids as _,
        &authors,
        &times,
        &hashes as _,
        &bodies as _,
        &data as _,
    );
    Ok(inserted.fetch_one(db).await?)
}

/// The spacing of `data` and the order of its keys are not content.
fn content_hash(post: &NewPost) -> Vec<u8> {
    let mut data =
        post.data.as_ref().and_then(|data| serde_json::from_str::<Value>(data.as_json()).ok()).unwrap_or_default();
    data.sort_all_objects();
    Sha256::digest([post.author.as_str(), &post.body, &data.to_string()].join("\0"))[..16].to_vec()
}
