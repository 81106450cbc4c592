//! Random, concurrent histories in two processes, against the definition of a feed.
//!
//! Each actor alone changes its own users, their follows and their posts, so the model is known whatever the
//! interleaving. Meanwhile the threshold and the cache's length move, keys are evicted and Redis is flushed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_feed::cache::Kind;
use fanfare_platform::{Proof, Result};
use fanfare_testing::TestStores;
use fanfare_types::{
    PageRequest, PostId, UserId,
    feed::{NewPost, Post},
};
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::task::JoinSet;

use crate::world::{Process, World, post_id, user};

const ACTORS: usize = 4;
const USERS: usize = 12;

#[derive(Default)]
struct Model {
    follows: BTreeSet<(UserId, UserId)>,
    posts: BTreeMap<PostId, (UserId, DateTime<Utc>)>,
    hidden: BTreeSet<PostId>,
    deleted_posts: BTreeSet<PostId>,
    deleted_users: BTreeSet<UserId>,
    suspended: BTreeSet<UserId>,
}

impl Model {
    fn feed_of(&self, reader: &UserId) -> BTreeSet<String> {
        let shown = self.posts.iter().filter(|(id, (author, _))| {
            let is_live = !self.hidden.contains(id) && !self.deleted_posts.contains(id);
            let is_away = self.deleted_users.contains(author) || self.suspended.contains(author);
            is_live && !is_away && self.follows.contains(&(reader.clone(), author.clone()))
        });
        shown.map(|(id, _)| id.to_string()).collect()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn on_one_redis() {
    run(TestStores::start().await, 1).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn on_a_redis_cluster() {
    run(TestStores::start_with_redis_cluster().await, 2).await;
}

/// `FEED_HISTORY_SEED` tries other histories.
async fn run(stores: TestStores, seed: u64) {
    let seed = seed + std::env::var("FEED_HISTORY_SEED").map_or(0, |seed| seed.parse::<u64>().unwrap() * 10);
    let mut random = StdRng::seed_from_u64(seed);
    let mut world = World::without_workers(stores).await;
    world.start_workers();
    let processes = [Process::clone(&world), world.another_process().await];
    world.register((0..USERS).map(name)).await;
    let model = Arc::new(Mutex::new(Model::default()));
    for round in 0..8 {
        let mut actors = JoinSet::new();
        for number in 0..ACTORS {
            let random = StdRng::seed_from_u64(random.random());
            actors.spawn(Actor { number, random, processes: processes.clone(), model: model.clone() }.act(60));
        }
        let disturbances = async {
            loop {
                disturb(&world, &mut random).await;
                tokio::time::sleep(Duration::from_millis(40)).await;
            }
        };
        tokio::select! {
            _ = actors.join_all() => {}
            _ = disturbances => {}
        }
        world.settle().await;
        for reader in (0..USERS).map(name).filter(|reader| !model.lock().deleted_users.contains(&user(reader))) {
            let seen = processes.choose(&mut random).unwrap().paged(&reader, random.random_range(3..30)).await;
            let (model, context) = (model.lock(), format!("{reader} in round {round} of seed {seed}"));
            let wanted = model.feed_of(&user(&reader));
            assert_eq!(seen.iter().cloned().collect::<BTreeSet<_>>(), wanted, "{context}");
            assert_eq!(seen.len(), wanted.len(), "a repeat for {context}");
            assert!(seen.iter().rev().is_sorted_by_key(|id| model.posts[&post_id(id)].1), "the order for {context}");
        }
    }
}

async fn disturb(world: &World, random: &mut StdRng) {
    let someone = name(random.random_range(0..USERS));
    match random.random_range(0..20) {
        0 => world.stores.flush_redis().await,
        1..5 => world.configure(*[1, 4, 6, 1000].choose(random).unwrap(), *[10, 16].choose(random).unwrap()).await,
        5..13 => world.evict(Kind::Feed, &someone).await,
        _ => world.evict(Kind::Timeline, &someone).await,
    }
}

fn name(number: usize) -> String {
    format!("u{number}")
}

struct Actor {
    number: usize,
    random: StdRng,
    processes: [Process; 2],
    model: Arc<Mutex<Model>>,
}

impl Actor {
    async fn act(mut self, steps: usize) {
        for _ in 0..steps {
            if let Err(error) = self.step().await {
                assert!(matches!(error.code(), Some("user_not_found" | "user_suspended")), "{error}");
            }
        }
    }

    async fn step(&mut self) -> Result<()> {
        let Self { random, model, .. } = self;
        let Process { feed, users, .. } = self.processes.choose(random).unwrap();
        let me = user(&name(self.number + ACTORS * random.random_range(0..USERS / ACTORS)));
        let other = user(&name(random.random_range(0..USERS)));
        if model.lock().deleted_users.contains(&me) {
            users.restore(Proof::system(), &me).await?;
            model.lock().deleted_users.remove(&me);
        }
        let mine = {
            let model = model.lock();
            let mine =
                model.posts.iter().filter(|(id, (author, _))| *author == me && !model.deleted_posts.contains(id));
            mine.map(|(id, _)| id.clone()).collect::<Vec<_>>().choose(random).cloned()
        };
        match (random.random_range(0..100), mine) {
            (dice @ 0..35, _) => {
                let id = Some(post_id(&random.random::<u64>().to_string()));
                let earlier = DateTime::UNIX_EPOCH + TimeDelta::days(random.random_range(-3..3));
                let post = NewPost { id, created_at: (dice < 8).then_some(earlier), ..NewPost::new(me.clone(), "") };
                let Post { id, created_at, .. } = feed.publish(Proof::system(), post).await?;
                model.lock().posts.insert(id, (me, created_at));
            }
            (35..45, _) => {
                feed.follow(Proof::system(), &me, &other).await?;
                model.lock().follows.insert((me, other));
            }
            (45..53, _) => {
                feed.unfollow(Proof::system(), &me, &other).await?;
                model.lock().follows.remove(&(me, other));
            }
            (53..56, Some(post)) => {
                feed.delete_post(Proof::system(), &post).await?;
                model.lock().deleted_posts.insert(post);
            }
            (56..59, Some(post)) => {
                feed.hide_post(Proof::system(), &post).await?;
                model.lock().hidden.insert(post);
            }
            (59..65, Some(post)) => {
                feed.unhide_post(Proof::system(), &post).await?;
                model.lock().hidden.remove(&post);
            }
            (65, _) => {
                users.delete(Proof::system(), &me, Default::default()).await?;
                model.lock().deleted_users.insert(me);
            }
            (66, _) => {
                users.set_suspended(Proof::system(), &me, true).await?;
                model.lock().suspended.insert(me);
            }
            (67..72, _) => {
                users.set_suspended(Proof::system(), &me, false).await?;
                model.lock().suspended.remove(&me);
            }
            (72, _) => {
                feed.override_vip(Proof::system(), &me, *[Some(true), Some(false), None].choose(random).unwrap())
                    .await?
            }
            _ => {
                let deleted_before = model.lock().deleted_posts.clone();
                for item in feed.read(Proof::system(), &me, PageRequest::default()).await?.items {
                    assert!(!deleted_before.contains(&item.id), "{me} sees a deleted post");
                    assert!(model.lock().follows.contains(&(me.clone(), item.author.id)), "{me} sees a stranger");
                }
            }
        }
        Ok(())
    }
}
