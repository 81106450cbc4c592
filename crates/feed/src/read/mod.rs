//! Reading a feed.
//!
//! A read takes entries from the cache for as far back as that is complete, and from storage beyond. Both give the
//! same entries in the same order.

mod cached;
mod memory;
mod reader;
pub(crate) mod stored;

use fanfare_platform::{Error, Proof, Result, audit, can};
use fanfare_types::{
    Page, PageRequest, UserId,
    feed::{FeedItem, MAX_NEWER_COUNT, NewerPosts, NewerRequest, Via},
    page::Position,
};
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    memory::Memory,
    reader::{Reader, Readers},
};
use crate::{
    Feed,
    cache::{Entry, Merged},
    posts,
};

/// Who is reading: the user, or someone on whose visit nothing of the user's may change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visit {
    Own,
    Look,
}

impl Feed {
    pub async fn read(&self, _: Proof<can::ReadFeeds>, id: &UserId, page: PageRequest) -> Result<Page<FeedItem>> {
        let (limit, from) = (page.limit()?, page.after()?.unwrap_or(Place::TOP));
        let reader = self.arrive(id).await?;
        let found = self.walk(&reader, Visit::Own, from, Entry::BEGINNING, limit + 1).await?;
        Ok(page_of(found, limit, Visit::Own))
    }

    /// The part of the feed that is newer than a post, for pull to refresh.
    pub async fn read_newer(&self, _: Proof<can::ReadFeeds>, id: &UserId, request: NewerRequest) -> Result<NewerPosts> {
        let (limit, from) = (request.page().limit()?, request.page().after()?.unwrap_or(Place::TOP));
        let reader = self.arrive(id).await?;
        let above = posts::find(self.platform.db(), &request.than).await?.entry();
        let found = self.walk(&reader, Visit::Own, from, above, MAX_NEWER_COUNT).await?;
        let count = found.items.len();
        let Page { items, next_cursor } = page_of(found, limit, Visit::Own);
        Ok(NewerPosts { items, next_cursor, count })
    }

    /// The feed as the user would see it now, with the way that each post came.
    pub async fn preview(
        &self,
        proof: Proof<can::InspectFeeds>,
        id: &UserId,
        page: PageRequest,
    ) -> Result<Page<FeedItem>> {
        let (limit, from) = (page.limit()?, page.after()?.unwrap_or(Place::TOP));
        let reader = self.look_at(&proof, id).await?;
        let found = self.walk(&reader, Visit::Look, from, Entry::BEGINNING, limit + 1).await?;
        Ok(page_of(found, limit, Visit::Look))
    }

    /// Staff can also look at a deleted user, and their look is audited.
    pub(crate) async fn look_at(&self, proof: &Proof<can::InspectFeeds>, id: &UserId) -> Result<Reader> {
        let reader = self.readers.find(id).await?;
        if reader.is_deleted && !proof.actor().is_staff() {
            return Err(fanfare_users::not_found(id).into());
        }
        self.platform.audit_look(proof, audit::Entry::new("user.view_feed", id)).await?;
        Ok(reader)
    }

    /// None if the cache cannot serve this reader now.
    pub(crate) async fn cached_if_available(&self, reader: &Reader, visit: Visit) -> Result<Option<Merged>> {
        match self.cached(reader, visit).await {
            Err(Error::Unavailable(cause)) => {
                tracing::debug!(%cause, "a feed is read from storage");
                Ok(None)
            }
            outcome => outcome,
        }
    }

    async fn arrive(&self, id: &UserId) -> Result<Reader> {
        let reader = self.readers.find(id).await?;
        if reader.is_deleted {
            return Err(fanfare_users::not_found(id).into());
        }
        self.users.mark_seen(reader.key, reader.last_seen_at).await?;
        Ok(reader)
    }

    /// The newest `wanted` visible posts between two entries. It gives fewer only if there are no more.
    async fn walk(&self, reader: &Reader, visit: Visit, from: Place, above: Entry, wanted: usize) -> Result<Walked> {
        let (db, mut below, mut found) = (self.platform.db(), from.below, Vec::new());
        if !from.in_storage
            && let Some(cached) = self.cached_if_available(reader, visit).await?
        {
            let (floor, mut cached) = (cached.floor, cached.below(below));
            // The batches grow, so that a long run of hidden posts takes few queries.
            let mut size = wanted;
            while found.len() < wanted {
                let batch: Vec<_> = cached.by_ref().take(size).filter(|(entry, _)| *entry > above).collect();
                self.memory.add_visible(db, &batch, &mut found).await?;
                if batch.len() < size {
                    break;
                }
                size *= 2;
            }
            if found.len() >= wanted || floor <= above {
                found.truncate(wanted);
                return Ok(Walked { items: found, in_storage: false });
            }
            below = below.min(Entry { post: floor.post + 1, ..floor });
        }
        let authors = self.graph.all_followees(db, reader.key).await?;
        while found.len() < wanted {
            let size = wanted - found.len();
            let entries = stored::newest_visible(db, &authors, below, above, size).await?;
            let batch: Vec<_> = entries.iter().map(|entry| (*entry, Via::Storage)).collect();
            self.memory.add_visible(db, &batch, &mut found).await?;
            match entries.last() {
                Some(last) if entries.len() == size => below = *last,
                _ => break,
            }
        }
        Ok(Walked { items: found, in_storage: true })
    }
}

/// A feed's cursor.
#[derive(Serialize, Deserialize)]
struct Place {
    below: Entry,
    /// Paging that has reached storage stays there. Storage shows a post at once, so going back to a cache that is
    /// still waiting for it would skip it.
    in_storage: bool,
}

struct Walked {
    items: Vec<(Entry, FeedItem)>,
    in_storage: bool,
}

impl Place {
    const TOP: Self = Self { below: Entry::END, in_storage: false };
}

impl Position for Place {
    const KIND: &'static str = "feed1";
}

fn page_of(Walked { items, in_storage }: Walked, limit: usize, visit: Visit) -> Page<FeedItem> {
    let item = |(_, item): (_, FeedItem)| FeedItem { via: item.via.filter(|_| visit == Visit::Look), ..item };
    Page::from_rows(items, limit, |(entry, _)| Place { below: *entry, in_storage }, item)
}
