//! The engine on real stores, with short ways to say what a test does.

use std::ops::Deref;

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_feed::{
    Feed,
    cache::Kind,
    graph::{CqlSettings, Graph},
};
use fanfare_platform::{Caller, Clock, Platform, Proof, Result, background::Background, cache::Link};
use fanfare_testing::{TestStores, TestWorkers};
use fanfare_types::{
    PageRequest, PostId, UserId,
    access::Role,
    deletions::DeleteRequest,
    feed::{FeedSettingsChange, Follow, FollowBatch, NewPost, Via},
    staff::StaffMember,
    users::{UserBatch, UserUpdate},
};
use fanfare_users::Users;

pub struct World {
    workers: Option<TestWorkers>,
    first: Process,
    graph: Option<CqlSettings>,
    pub clock: Clock,
    pub stores: TestStores,
}

#[derive(Clone)]
pub struct Process {
    pub platform: Platform,
    pub feed: Feed,
    pub users: Users,
}

pub fn user(id: &str) -> UserId {
    id.parse().unwrap()
}

pub fn post_id(id: &str) -> PostId {
    id.parse().unwrap()
}

pub fn hours_ago(hours: i64) -> DateTime<Utc> {
    Utc::now() - TimeDelta::hours(hours)
}

pub fn staff(role: Role) -> Caller {
    Caller::staff(StaffMember {
        id: 1,
        email: "staff@example.com".into(),
        name: "On Call".into(),
        role,
        must_enrol: false,
    })
}

pub fn code<T: std::fmt::Debug>(outcome: Result<T>) -> String {
    outcome.unwrap_err().code().unwrap().to_owned()
}

impl World {
    pub async fn start() -> Self {
        let mut world = Self::without_workers(TestStores::start().await).await;
        world.start_workers();
        world
    }

    pub async fn without_workers(stores: TestStores) -> Self {
        Self::on(stores, crate::graph_settings().await).await
    }

    pub async fn on(stores: TestStores, graph: Option<CqlSettings>) -> Self {
        let clock = Clock::default();
        let first = Process::on(stores.platform(&clock).await, graph.as_ref()).await;
        Self { workers: None, first, graph, clock, stores }
    }

    pub fn start_workers(&mut self) {
        let mut background = Background::new(self.platform.clone());
        self.feed.register(&mut background);
        self.workers = Some(TestWorkers::start(background));
    }

    pub async fn another_process(&self) -> Process {
        Process::on(self.stores.platform(&self.clock).await, self.graph.as_ref()).await
    }

    pub async fn settle(&self) {
        self.workers.as_ref().unwrap().settle().await;
    }
}

impl Deref for World {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.first
    }
}

impl Process {
    async fn on(platform: Platform, graph: Option<&CqlSettings>) -> Self {
        let graph = Graph::open(&platform, graph).await.unwrap();
        Self { feed: Feed::new(platform.clone(), graph), users: Users::new(platform.clone()), platform }
    }

    pub async fn register(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) {
        let users: Vec<_> = ids.into_iter().map(|id| UserUpdate::new(user(id.as_ref()))).collect();
        for users in users.chunks(10_000) {
            self.users.register(Proof::system(), UserBatch { users: users.to_vec() }).await.unwrap();
        }
    }

    /// Registers both ends of each follow, and adds it.
    pub async fn connect(&self, edges: &[(impl AsRef<str>, impl AsRef<str>)]) {
        let edges: Vec<_> = edges.iter().map(|(follower, followee)| (follower.as_ref(), followee.as_ref())).collect();
        self.register(edges.iter().flat_map(|(follower, followee)| [follower, followee])).await;
        for edges in edges.chunks(10_000) {
            let follows = edges.iter().map(|(from, to)| Follow { follower: user(from), followee: user(to) }).collect();
            self.feed.follow_batch(Proof::system(), FollowBatch { follows }).await.unwrap();
        }
    }

    pub async fn unfollow(&self, follower: &str, followee: &str) {
        self.feed.unfollow(Proof::system(), &user(follower), &user(followee)).await.unwrap();
    }

    /// How many follow the user, and how many they follow.
    pub async fn counts(&self, id: &str) -> (i64, i64) {
        let standing = self.feed.standings(&Proof::system(), &[self.key_of(id).await]).await.unwrap().remove(0);
        (standing.followers, standing.following)
    }

    pub async fn followers_of(&self, id: &str, limit: usize) -> Vec<String> {
        let (mut ids, mut cursor) = (Vec::new(), None);
        loop {
            let request = PageRequest { limit: Some(limit), cursor };
            let page = self.feed.followers(Proof::system(), &user(id), request).await.unwrap();
            ids.extend(page.items.into_iter().map(|follower| follower.id.into_string()));
            cursor = page.next_cursor;
            if cursor.is_none() {
                return ids;
            }
        }
    }

    /// Says how many follows went. The step that finds none ends the purge. Each is first tried and rolled back.
    pub async fn purge_step(&self, id: &str, max_rows: i64) -> u64 {
        let key = self.key_of(id).await;
        let mut db = self.platform.db().begin().await.unwrap();
        self.feed.purge_follows_step(&mut db, key, max_rows).await.unwrap();
        db.rollback().await.unwrap();
        let mut db = self.platform.db().begin().await.unwrap();
        let removed = self.feed.purge_follows_step(&mut db, key, max_rows).await.unwrap();
        if removed == 0 {
            self.feed.finish_purge(&mut db, key).await.unwrap();
        }
        db.commit().await.unwrap();
        removed
    }

    pub async fn post(&self, author: &str, id: &str) {
        self.post_at(author, id, Utc::now()).await;
    }

    pub async fn post_at(&self, author: &str, id: &str, time: DateTime<Utc>) {
        let post = NewPost { id: Some(post_id(id)), created_at: Some(time), ..NewPost::new(user(author), id) };
        self.feed.publish(Proof::system(), post).await.unwrap();
    }

    pub async fn delete_user(&self, id: &str) {
        self.users.delete(Proof::system(), &user(id), DeleteRequest::default()).await.unwrap();
    }

    pub async fn configure(&self, vip_threshold: i64, cached_posts: i64) {
        let (vip_threshold, cached_posts) = (Some(vip_threshold), Some(cached_posts));
        let change = FeedSettingsChange { vip_threshold, cached_posts, ..Default::default() };
        self.feed.change_settings(Proof::system(), change).await.unwrap();
    }

    pub async fn feed_of(&self, reader: &str) -> Vec<String> {
        self.paged(reader, 20).await
    }

    /// The ids of the whole feed. Only its last page may be short, and only a first page empty.
    pub async fn paged(&self, reader: &str, limit: usize) -> Vec<String> {
        let (mut ids, mut cursor) = (Vec::new(), None);
        loop {
            let request = PageRequest { limit: Some(limit), cursor };
            let page = self.feed.read(Proof::system(), &user(reader), request).await.unwrap();
            assert!(page.next_cursor.is_none() || page.items.len() == limit, "a short page for {reader}");
            ids.extend(page.items.into_iter().map(|item| item.id.into_string()));
            cursor = page.next_cursor;
            if cursor.is_none() {
                return ids;
            }
        }
    }

    /// How each of the newest posts comes.
    pub async fn ways(&self, reader: &str) -> Vec<Via> {
        let page = self.feed.preview(Proof::system(), &user(reader), PageRequest::first(100)).await.unwrap();
        page.items.iter().map(|item| item.via.unwrap()).collect()
    }

    pub async fn key_of(&self, id: &str) -> i64 {
        fanfare_users::find(self.platform.db(), &user(id)).await.unwrap().key
    }

    pub async fn list_key(&self, kind: Kind, owner: &str) -> (Link, String) {
        let link = self.platform.cache().link().unwrap();
        let key = kind.key(&link, self.key_of(owner).await);
        (link, key)
    }

    pub async fn cached_bytes(&self, kind: Kind, owner: &str) -> Option<Vec<u8>> {
        let (mut link, key) = self.list_key(kind, owner).await;
        redis::cmd("GET").arg(key).query_async(&mut link).await.unwrap()
    }

    pub async fn overwrite(&self, kind: Kind, owner: &str, bytes: &[u8]) {
        let (mut link, key) = self.list_key(kind, owner).await;
        redis::cmd("SET").arg(key).arg(bytes).exec_async(&mut link).await.unwrap();
    }

    pub async fn evict(&self, kind: Kind, owner: &str) {
        let (mut link, key) = self.list_key(kind, owner).await;
        redis::cmd("DEL").arg(key).exec_async(&mut link).await.unwrap();
    }
}
