//! Editing, hiding and deleting posts. Each goes into the edit log, and so holds on return in every process.

use fanfare_platform::{Change, Proof, Result, audit::Entry, background::Follower, can, edit_log};
use fanfare_types::{
    PostId,
    feed::{Post, PostData, PostEdit, PostStatus},
};
use sqlx::PgConnection;

use super::{StoredPost, find};
use crate::{
    EDIT_SUBJECT, Feed,
    fan_out::{self, FanOuts},
};

impl Feed {
    pub async fn edit_post(&self, proof: Proof<can::WriteFeeds>, id: &PostId, edit: PostEdit) -> Result<Post> {
        edit.check()?;
        let mut change = self.platform.begin(&proof).await?;
        let StoredPost { key, post, .. } = lock(change.db(), id).await?.undeleted()?;
        let (body, data) = (edit.body.unwrap_or(post.body.clone()), edit.data.unwrap_or(post.data.clone()));
        if (&body, &data) != (&post.body, &post.data) {
            sqlx::query!(
                "update posts set body = $2, data = $3::text::json, edited_at = $4 where key = $1",
                key,
                body,
                data.as_ref().map(PostData::as_json),
                change.now(),
            )
            .execute(change.db())
            .await?;
        }
        self.announce(change, "user.edit_post", id).await
    }

    /// The text goes. The id stays taken, so that a late retry cannot bring the post back.
    pub async fn delete_post(&self, proof: Proof<can::WriteFeeds>, id: &PostId) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        sqlx::query!(
            "update posts set status = 'deleted', body = '', data = null, removed_at = $2, removed_by = $3
             where key = $1 and status <> 'deleted'",
            lock(change.db(), id).await?.key,
            change.now(),
            proof.actor().name(),
        )
        .execute(change.db())
        .await?;
        self.announce(change, "user.delete_post", id).await.map(drop)
    }

    pub async fn hide_post(&self, proof: Proof<can::ManageFeeds>, id: &PostId) -> Result<Post> {
        let mut change = self.platform.begin(&proof).await?;
        sqlx::query!(
            "update posts set status = 'hidden', removed_at = $2, removed_by = $3 where key = $1 and status = 'live'",
            lock(change.db(), id).await?.undeleted()?.key,
            change.now(),
            proof.actor().name(),
        )
        .execute(change.db())
        .await?;
        self.announce(change, "user.hide_post", id).await
    }

    /// Feeds that were built meanwhile lack the post, so it arrives again like a new one.
    pub async fn unhide_post(&self, proof: Proof<can::ManageFeeds>, id: &PostId) -> Result<Post> {
        let mut change = self.platform.begin(&proof).await?;
        let StoredPost { key, post, .. } = lock(change.db(), id).await?.undeleted()?;
        if post.status == PostStatus::Hidden {
            sqlx::query!("update posts set status = 'live', removed_at = null, removed_by = null where key = $1", key)
                .execute(change.db())
                .await?;
            fan_out::queue_again(change.db(), key).await?;
        }
        self.announce(change, "user.unhide_post", id).await
    }

    /// Harmless to feeds that have the post already.
    pub async fn fan_out_again(&self, proof: Proof<can::RepairFeeds>, id: &PostId) -> Result<Post> {
        let mut change = self.platform.begin(&proof).await?;
        let key = lock(change.db(), id).await?.undeleted()?.key;
        fan_out::queue_again(change.db(), key).await?;
        self.announce(change, "user.fan_out_post", id).await
    }

    /// The audit entry is about the author, so that a purge finds and anonymises it.
    async fn announce(&self, mut change: Change, action: &'static str, id: &PostId) -> Result<Post> {
        let StoredPost { key, post, .. } = find(change.db(), id).await?;
        edit_log::record(change.db(), EDIT_SUBJECT, &[key]).await?;
        let post = change.commit(Entry::new(action, &post.author.id).also_about("post", Some(id)), post).await?;
        self.platform.wake(FanOuts::NAME);
        Ok(post)
    }
}

async fn lock(db: &mut PgConnection, id: &PostId) -> Result<StoredPost> {
    sqlx::query!("select key from posts where id = $1 for update", id.as_str()).fetch_optional(&mut *db).await?;
    find(db, id).await
}
