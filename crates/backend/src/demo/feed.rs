//! The demo's follow graph and posts: a few stars, an official account, and many small circles.

use chrono::TimeDelta;
use fanfare_platform::{Proof, Result};
use fanfare_types::{
    PageRequest, PostId, UserId,
    feed::{FeedSettingsChange, Follow, FollowBatch, NewPost, PostBatch},
    limits::MAX_BATCH_ENTRIES,
    users::{UserBatch, UserUpdate},
};
use futures::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::people::{USERS, user_id};
use crate::Backend;

const VIP_THRESHOLD: i64 = 800;
const NEWS: &str = "starfall-news";
/// An id, a name, and the share of all users who follow it.
const STARS: &[(&str, &str, f64)] = &[
    (NEWS, "Starfall News", 0.9),
    ("moonrabbit", "달토끼 공략", 0.55),
    ("raid-radar", "Raid Radar", 0.4),
    ("pixel-forge", "Pixel Forge", 0.24),
];
const FOLLOWS_PER_USER: usize = 9;
const POSTS: usize = 3000;
/// These read their feeds, and so have cached ones.
const READERS: usize = 60;

const PLACES: &[(&str, &str)] = &[
    ("the Ember Keep", "잿불 요새"),
    ("the Sunken Library", "가라앉은 도서관"),
    ("Frostpine Pass", "서리솔 고개"),
    ("the Clockwork Tower", "태엽 탑"),
    ("the Glass Desert", "유리 사막"),
    ("Lantern Harbour", "등불 항구"),
];
const CHATTER: &[&str] = &[
    "Finally cleared {place} after {number} tries. My hands are still shaking.",
    "Looking for two more for {place} tonight. Level {number} and up, healers welcome.",
    "Tip: there is a hidden chest behind the second gate in {place}.",
    "{number} runs of {place} and still no rare drop. Tomorrow is the day.",
    "The music in {place} is so good that I forgot to fight.",
    "New personal best in {place}: {number} seconds faster than last week!",
    "{장소} {number}번 만에 드디어 클리어했어요!",
    "오늘 밤 {장소} 같이 가실 분 구합니다. {number}레벨 이상이면 누구나 환영해요.",
    "{장소} 두 번째 문 뒤에 숨겨진 상자 있는 거 아셨나요?",
    "{장소}만 {number}바퀴째인데 희귀 장비가 안 나오네요.",
];
const ANNOUNCEMENTS: &[&str] = &[
    "Double experience in {place} for the next {number} hours.",
    "A new boss has appeared in {place}. The first {number} guilds to beat it get a title.",
    "We have fixed a crash in {place}. Thank you for your reports.",
    "앞으로 {number}시간 동안 {장소}에서 경험치 2배 이벤트를 진행합니다.",
];

pub(super) async fn fill(backend: &Backend) -> Result<()> {
    let (feed, mut random, now) = (&backend.feed, StdRng::seed_from_u64(2), backend.platform.now());
    let settings = FeedSettingsChange { vip_threshold: Some(VIP_THRESHOLD), ..Default::default() };
    feed.change_settings(Proof::system(), settings).await?;
    let star = |&(id, name, _): &(&str, &str, f64)| UserUpdate {
        name: Some(name.to_owned()),
        created_at: Some(now - TimeDelta::days(700)),
        ..UserUpdate::new(star_id(id))
    };
    backend.users.register(Proof::system(), UserBatch { users: STARS.iter().map(star).collect() }).await?;
    backend.users.set_official(Proof::system(), &star_id(NEWS), true).await?;

    let mut follows = Vec::new();
    for follower in (1..=USERS).map(user_id) {
        let stars = STARS.iter().filter(|(.., share)| random.random_bool(*share));
        let mut followees: Vec<_> = stars.map(|(id, ..)| star_id(id)).collect();
        followees.extend((0..FOLLOWS_PER_USER).map(|_| popular_user(&mut random)).filter(|user| *user != follower));
        follows.extend(followees.into_iter().map(|followee| Follow { follower: follower.clone(), followee }));
    }
    for follows in follows.chunks(MAX_BATCH_ENTRIES) {
        feed.follow_batch(Proof::system(), FollowBatch { follows: follows.to_vec() }).await?;
    }

    let earlier = |number| NewPost {
        id: Some(PostId::from_stored(format!("post-{number}"))),
        created_at: Some(now - TimeDelta::seconds((POSTS - number) as i64 * 400 + random.random_range(0..400))),
        ..post(&mut random)
    };
    feed.publish_batch(Proof::system(), PostBatch { posts: (1..=POSTS).map(earlier).collect() }).await?;
    for readers in (1..=READERS).collect::<Vec<_>>().chunks(4) {
        try_join_all(readers.iter().map(|number| read(backend, *number))).await?;
    }
    Ok(())
}

/// Someone reads their feed, and often someone posts.
pub(super) async fn tick(backend: &Backend) -> Result<()> {
    if rand::random_bool(0.7) {
        let id = Some(PostId::from_stored(format!("post-{}", backend.platform.now().timestamp())));
        let post = NewPost { id, ..post(&mut rand::make_rng()) };
        backend.feed.publish(Proof::system(), post).await?;
    }
    read(backend, rand::random_range(1..=READERS)).await
}

async fn read(backend: &Backend, number: usize) -> Result<()> {
    backend.feed.read(Proof::system(), &user_id(number), PageRequest::default()).await.map(drop)
}

fn post(random: &mut StdRng) -> NewPost {
    let star = STARS.choose(random).filter(|_| random.random_bool(0.02));
    let author = star.map_or_else(|| popular_user(random), |(id, ..)| star_id(id));
    let texts = if author.as_str() == NEWS { ANNOUNCEMENTS } else { CHATTER };
    let (english, korean) = PLACES.choose(random).expect("there are places");
    let text = texts.choose(random).expect("there are texts").replace("{place}", english).replace("{장소}", korean);
    NewPost::new(author, text.replace("{number}", &random.random_range(3..48).to_string()))
}

/// The lower their number, the more a user is followed and the more they post.
fn popular_user(random: &mut StdRng) -> UserId {
    user_id(1 + (random.random::<f64>().powf(2.2) * USERS as f64) as usize)
}

fn star_id(id: &str) -> UserId {
    UserId::from_stored(id.to_owned())
}
