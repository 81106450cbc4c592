//! Support's view into feeds: why a post shows or not, and whether a cache tells the truth.

use fanfare_platform::{Proof, Result, audit, can};
use fanfare_types::{
    PostId, UserId,
    feed::{
        CacheState, Explanation, FanOutState, FeedCheck, FeedSummary, MAX_POSITION, PostReport, PostStatus, Verdict,
        Via,
    },
};
use foldhash::HashSet;

use crate::{
    Feed,
    cache::{self, Delivery, Entry, Kind},
    fan_out, posts,
    read::{Reader, Visit, stored},
};

impl Feed {
    /// Gives the most lasting of the reasons that keep a post from a user's feed, or else its place there.
    pub async fn explain(&self, proof: Proof<can::InspectFeeds>, user: &UserId, post: &PostId) -> Result<Explanation> {
        let db = self.platform.db();
        let reader = self.look_at(&proof, user).await?;
        let stored = posts::find(db, post).await?;
        let entry = stored.entry();
        let follows_author = self.graph.contains(db, reader.key, stored.author_key).await?;
        // Before the cache is read: a fan-out that ends in between must not make the post seem lost.
        let fan_out = fan_out::progress(db, stored.key).await?;
        let is_under_way = fan_out.as_ref().is_some_and(|fan_out| fan_out.state == FanOutState::UnderWay);
        let (mut via, mut position) = (None, None);
        let (verdict, cause) = match stored.post.status {
            PostStatus::Deleted => (Verdict::PostDeleted, stored.removed),
            _ if stored.author_deleted.is_some() => (Verdict::AuthorDeleted, stored.author_deleted),
            PostStatus::Hidden => (Verdict::PostHidden, stored.removed),
            _ if stored.author_suspended.is_some() => (Verdict::AuthorSuspended, stored.author_suspended),
            _ if !follows_author => (Verdict::NotFollowing, None),
            PostStatus::Live => match self.way_of(&reader, entry).await? {
                None if is_under_way => (Verdict::FanOutUnderWay, None),
                None => (Verdict::MissingFromCache, None),
                found => {
                    (via, position) = (found, self.position_of(&reader, entry).await?);
                    (Verdict::Shown, None)
                }
            },
        };
        Ok(Explanation { verdict, cause, position, via, follows_author, post: stored.post, fan_out })
    }

    /// A post in any state, with its fan-out.
    pub async fn post_report(&self, proof: Proof<can::InspectFeeds>, id: &PostId) -> Result<PostReport> {
        let stored = posts::find(self.platform.db(), id).await?;
        self.look_at(&proof, &stored.post.author.id).await?;
        let fan_out = fan_out::progress(self.platform.db(), stored.key).await?;
        Ok(PostReport { post: stored.post, removed: stored.removed, fan_out })
    }

    /// Compares the cache with storage. Posts keep coming meanwhile, so what the cache must not have is judged on
    /// a reading from before storage is asked, and what it must have on one from after.
    pub async fn check(&self, proof: Proof<can::InspectFeeds>, id: &UserId) -> Result<FeedCheck> {
        let db = self.platform.db();
        let reader = self.look_at(&proof, id).await?;
        let Some(before) = self.cached_if_available(&reader, Visit::Look).await? else {
            return Ok(self.nothing_to_check());
        };
        let authors = self.graph.all_followees(db, reader.key).await?;
        let most = before.clone().count() + reader.cached_posts;
        let truth = stored::newest_visible(db, &authors, Entry::END, before.floor, most).await?;
        let keys: Vec<_> = truth.iter().map(|entry| entry.post).collect();
        let under_way =
            sqlx::query_scalar!("select post from fan_outs where post = any($1) and state = 'under_way'", &keys);
        let under_way: HashSet<_> = under_way.fetch_all(db).await?.into_iter().flatten().collect();
        let reader = self.readers.find(id).await?;
        let Some(after) = self.cached_if_available(&reader, Visit::Look).await? else {
            return Ok(self.nothing_to_check());
        };

        let compared_above = truth.get(most - 1).copied().unwrap_or(before.floor);
        let is_true: HashSet<_> = truth.iter().collect();
        let unexpected = before.filter(|(entry, _)| *entry > compared_above && !is_true.contains(entry));
        let unexpected = self.visible_ids(unexpected.map(|(entry, _)| entry).collect()).await?;
        let (floor, pulled_authors) = (after.floor, after.pulled_authors);
        let is_cached: HashSet<_> = after.map(|(entry, _)| entry).collect();
        let lacking = truth.iter().copied().filter(|entry| *entry > floor && !is_cached.contains(entry));
        let (arriving, missing) = lacking.partition(|entry| under_way.contains(&entry.post));
        let (arriving, missing) = (self.visible_ids(arriving).await?, self.visible_ids(missing).await?);
        let cache = if missing.is_empty() && unexpected.is_empty() { CacheState::Matches } else { CacheState::Differs };
        let cached_posts = truth.iter().filter(|entry| is_cached.contains(entry)).count() + unexpected.len();
        Ok(FeedCheck { cache, cached_posts, pulled_authors, arriving, missing, unexpected })
    }

    /// Builds the user's cached feed anew, and the lists of the VIPs that they follow.
    pub async fn rebuild(&self, proof: Proof<can::RepairFeeds>, id: &UserId) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let key = fanfare_users::hold_active(change.db(), id).await?;
        sqlx::query!(
            "insert into feed_accounts (user_key, follows_version) values ($1, 1)
             on conflict (user_key) do update set follows_version = feed_accounts.follows_version + 1",
            key,
        )
        .execute(change.db())
        .await?;
        let authors = self.graph.all_followees(change.db(), key).await?;
        let link = self.platform.cache().current_link(change.db()).await?;
        cache::deliver(&link, &[Delivery { kind: Kind::Timeline, owners: &authors, entries: &[] }], 0).await?;
        change.commit(audit::Entry::new("user.rebuild_feed", id), ()).await?;
        self.cached_if_available(&self.readers.find(id).await?, Visit::Own).await.map(drop)
    }

    pub async fn summary(&self, _: Proof<can::ReadStatus>) -> Result<FeedSummary> {
        let summary = sqlx::query_as!(
            FeedSummary,
            r#"select (select count(*) from feed_accounts where is_vip) as "vips!",
                      (select count(*) from (select from fan_outs where state = 'under_way' limit $1) as counted)
                        as "fan_outs_under_way!",
                      percentile_cont(0.5) within group (order by date_part('epoch', served_at - queued_at))
                        as median_fan_out_seconds
               from (select * from fan_outs order by id desc limit 1000) as latest
               where post is not null and state <> 'under_way'"#,
            fanfare_types::overview::MOST_COUNTED,
        );
        Ok(summary.fetch_one(self.platform.db()).await?)
    }

    /// How a read would come by a live post of a followed author. None if it would miss it.
    async fn way_of(&self, reader: &Reader, entry: Entry) -> Result<Option<Via>> {
        Ok(match self.cached_if_available(reader, Visit::Look).await? {
            Some(mut cached) if entry > cached.floor => cached.find(|(found, _)| *found == entry).map(|(_, via)| via),
            _ => Some(Via::Storage),
        })
    }

    async fn position_of(&self, reader: &Reader, entry: Entry) -> Result<Option<i64>> {
        let newer = sqlx::query_scalar!(
            r#"select count(*) as "count!" from (
                 select from users join posts on author = users.key
                 where users.key = any($1) and deleted_at is null and suspended_at is null
                   and status = 'live' and (posts.created_at, posts.key) > ($2, $3)
                 limit $4
               ) as newer"#,
            &self.graph.all_followees(self.platform.db(), reader.key).await?,
            entry.time(),
            entry.post,
            MAX_POSITION,
        );
        Ok(Some(newer.fetch_one(self.platform.db()).await? + 1).filter(|position| *position <= MAX_POSITION))
    }

    async fn visible_ids(&self, entries: Vec<Entry>) -> Result<Vec<PostId>> {
        let entries: Vec<_> = entries.into_iter().map(|entry| (entry, Via::Storage)).collect();
        let mut items = Vec::new();
        self.memory.add_visible(self.platform.db(), &entries, &mut items).await?;
        Ok(items.into_iter().map(|(_, item)| item.id).collect())
    }

    fn nothing_to_check(&self) -> FeedCheck {
        let cache = if self.platform.cache().link().is_ok() { CacheState::NotCached } else { CacheState::Unavailable };
        FeedCheck { cache, cached_posts: 0, pulled_authors: 0, arriving: vec![], missing: vec![], unexpected: vec![] }
    }
}
