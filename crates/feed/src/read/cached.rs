//! Fetching a reader's cached lists, and building those that are missing.

use fanfare_platform::{Result, cache::Link};
use futures::{StreamExt, TryStreamExt, stream};

use super::{Reader, Visit, stored};
use crate::{
    Feed,
    cache::{self, Claim, Found, Kind, List, MAX_PULLED_AUTHORS, Merged},
};

impl Feed {
    /// A look neither builds the reader's own list nor prolongs its life.
    pub(crate) async fn cached(&self, reader: &Reader, visit: Visit) -> Result<Option<Merged>> {
        let mut link = self.platform.cache().link()?.at_least(reader.generation);
        let key = Kind::Feed.key(&link, reader.key);
        let bytes = match visit {
            Visit::Own => cache::get_and_keep(&mut link, &key).await?,
            Visit::Look => cache::get_all(&mut link, std::slice::from_ref(&key)).await?.pop().flatten(),
        };
        let own = match Found::decode(bytes.as_deref(), reader.version(), reader.cached_posts) {
            Found::Usable(list) => Some(list),
            Found::ToBuild(_) if visit == Visit::Look => None,
            Found::ToBuild(under_way) => self.build_feed(&mut link, &key, reader, under_way).await?,
        };
        let Some(own) = own else { return Ok(None) };
        let pulled = self.timelines(&mut link, reader, &own.pulled_authors).await?;
        Ok(Some(Merged::new(own, pulled)))
    }

    /// The list also holds the posts of deleted and suspended authors, so that their return needs no fan-out.
    async fn build_feed(
        &self,
        link: &mut Link,
        key: &str,
        reader: &Reader,
        under_way: Option<Claim>,
    ) -> Result<Option<List>> {
        let claim = cache::claim(link, key, reader.version(), under_way).await?;
        let mut db = self.platform.db().acquire().await?;
        let mut authors = self.graph.all_followees(&mut *db, reader.key).await?;
        let start = sqlx::query!(
            r#"select array(select user_key from feed_accounts where is_vip and user_key = any($1) order by 1) as "vips!",
                      (select coalesce(max(key), 0) from posts) as "last_post!""#,
            &authors,
        )
        .fetch_one(&mut *db)
        .await?;
        if start.vips.len() > MAX_PULLED_AUTHORS {
            return Ok(None);
        }
        authors.retain(|author| start.vips.binary_search(author).is_err());
        let newest = stored::newest(&mut *db, &authors, reader.cached_posts + 1).await?;
        drop(db);
        let list = List::built(newest, reader.cached_posts, start.vips, start.last_post);
        cache::fill(link, key, claim, &list).await?;
        Ok(Some(list))
    }

    /// The lists of those `authors` who are neither deleted nor suspended. A missing key proves nothing: it is built.
    async fn timelines(&self, link: &mut Link, reader: &Reader, authors: &[i64]) -> Result<Vec<List>> {
        let authors = self.memory.live_authors(self.platform.db(), authors).await?;
        let keys: Vec<_> = authors.iter().map(|author| Kind::Timeline.key(link, *author)).collect();
        let values = cache::get_all(link, &keys).await?;
        let (mut lists, mut builds) = (Vec::with_capacity(keys.len()), Vec::new());
        for ((author, key), bytes) in authors.into_iter().zip(keys).zip(values) {
            match Found::decode(bytes.as_deref(), reader.epoch, reader.cached_posts) {
                Found::Usable(list) => lists.push(list),
                Found::ToBuild(under_way) => {
                    builds.push(self.build_timeline(link.clone(), key, author, reader, under_way))
                }
            }
        }
        lists.extend(stream::iter(builds).buffer_unordered(4).try_collect::<Vec<_>>().await?);
        Ok(lists)
    }

    async fn build_timeline(
        &self,
        mut link: Link,
        key: String,
        author: i64,
        reader: &Reader,
        under_way: Option<Claim>,
    ) -> Result<List> {
        let claim = cache::claim(&mut link, &key, reader.epoch, under_way).await?;
        let newest = stored::newest(self.platform.db(), &[author], reader.cached_posts + 1).await?;
        // Every push to an author's own list belongs there, so none is doubtful.
        let list = List::built(newest, reader.cached_posts, Vec::new(), 0);
        cache::fill(&mut link, &key, claim, &list).await?;
        Ok(list)
    }
}
