use fanfare_platform::{Proof, Result, audit::Entry, background::Follower, can};
use fanfare_types::feed::{FeedSettings, FeedSettingsChange};
use sqlx::PgExecutor;

use crate::{Feed, vips::Review};

/// Every read fetches its lists whole, so a longer one would cost more than the storage reads that it saves.
const MAX_LIST_LENGTH: i64 = 5000;

impl Feed {
    pub async fn settings(&self, _: Proof<can::ReadFeedSettings>) -> Result<FeedSettings> {
        current(self.platform.db()).await
    }

    pub async fn change_settings(
        &self,
        proof: Proof<can::ManageFeeds>,
        given: FeedSettingsChange,
    ) -> Result<FeedSettings> {
        let mut change = self.platform.begin(&proof).await?;
        sqlx::query!("select only_row from feed_settings for update").fetch_one(change.db()).await?;
        let before = current(change.db()).await?;
        let after = given.applied_to(&before)?;
        sqlx::query!(
            "update feed_settings set vip_threshold = $1, cached_posts = $2, cleanup_rows_per_second = $3",
            after.vip_threshold,
            after.cached_posts,
            after.cleanup_rows_per_second,
        )
        .execute(change.db())
        .await?;
        let after = change.commit(Entry::new("feed_settings.change", "").before(before).after(&after), after).await?;
        self.platform.wake(Review::NAME);
        Ok(after)
    }

    /// For the purge, which no caller is behind.
    pub async fn cleanup_rows_per_second(&self, db: impl PgExecutor<'_>) -> Result<i64> {
        Ok(current(db).await?.cleanup_rows_per_second)
    }
}

pub(crate) async fn current(db: impl PgExecutor<'_>) -> Result<FeedSettings> {
    let settings =
        sqlx::query_as!(FeedSettings, "select vip_threshold, cached_posts, cleanup_rows_per_second from feed_settings");
    Ok(settings.fetch_one(db).await?)
}

pub(crate) fn list_length(cached_posts: i64) -> usize {
    cached_posts.min(MAX_LIST_LENGTH) as usize
}
