//! The demo's mail: a catalogue, three weeks of broadcasts with their claims, and some that are yet to go out.

use chrono::{DateTime, DurationRound, TimeDelta, Utc};
use fanfare_mail::Mail;
use fanfare_platform::{Clock, Proof, Result};
use fanfare_types::{
    MailId,
    mail::{Broadcast, BroadcastSearch, CopyKind, Correction, MailboxRequest, NewBroadcast},
};
use futures::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, from_value, json};

use super::people::{USERS, user_id};
use crate::Backend;

/// The id, the name, the icon, the cap per mail and the threshold of approval.
const ITEMS: [(&str, &str, &str, i64, Option<i64>); 5] = [
    ("gem", "Gem", "gem", 5000, Some(500)),
    ("gold", "Gold", "coins", 1_000_000, Some(100_000)),
    ("energy", "Energy", "lightning", 500, None),
    ("summon-ticket", "Summon ticket", "ticket", 30, Some(10)),
    ("festival-box", "Festival box", "gift", 5, None),
];
const FIRST_WAVE: f64 = 75.0;
/// Each wave of users is this share of the one before.
const EBB: f64 = 0.9;

pub(super) async fn fill(backend: &Backend) -> Result<()> {
    if !backend.mail.broadcasts(Proof::system(), BroadcastSearch::default()).await?.items.is_empty() {
        return Ok(());
    }
    for (id, name, icon, cap, threshold) in ITEMS {
        let item = json!({"name": name, "icon": icon, "max_per_mail": cap, "approval_above": threshold});
        backend.mail.save_reward_item(Proof::system(), from_value(json!(id))?, from_value(item)?).await?;
    }
    fill_past(backend).await?;
    fill_future(backend).await
}

/// A user or two open their mailbox, and most claim what is in it.
pub(super) async fn tick(backend: &Backend) -> Result<()> {
    for _ in 0..rand::random_range(0..3) {
        let user = user_id(rand::random_range(1..=USERS));
        backend.mail.mailbox(Proof::system(), &user, MailboxRequest::default()).await?;
        if rand::random_ratio(3, 4) {
            backend.mail.claim_all(Proof::system(), &user).await?;
        }
    }
    Ok(())
}

async fn fill_past(backend: &Backend) -> Result<()> {
    let (clock, now) = (Clock::default(), backend.platform.now());
    let mut past = Past {
        mail: Mail::new(backend.platform.with_clock(clock.clone())),
        clock,
        now,
        random: StdRng::seed_from_u64(4),
    };

    let season = letter(
        ["Season 4 has begun", "A new season, a new map. Here is something for the road, {name}."],
        ["시즌 4가 시작되었습니다", "새 시즌과 새 지도가 열렸습니다. {name}님을 위한 선물을 받아 주세요."],
        &[("gem", 150), ("energy", 60)],
    )?;
    past.play(season, 21 * 24, (22, 180), 7).await?;
    let mistake = letter(
        ["Weekend gold rush", "Gold for everyone this weekend."],
        ["주말 골드 러시", "이번 주말, 모두에게 골드를 드립니다."],
        &[("gold", 90_000)],
    )?;
    let mistake = past.play(mistake, 12 * 24, (3, 1), 3).await?;
    past.mail.recall(Proof::system(), mistake.id).await?;
    let mut veterans = letter(
        ["For our veterans", "You have come a long way, {name}. Thank you for playing."],
        ["베테랑 여러분께", "{name}님, 오랜 시간 함께해 주셔서 감사합니다."],
        &[("summon-ticket", 5), ("gold", 9000)],
    )?;
    veterans.audience = from_value(json!({"attributes": [{"name": "level", "at_least": 50}]}))?;
    past.play(veterans, 8 * 24, (22, 360), 14).await?;
    let mut maintenance = letter(
        [
            "Sorry for the long maintenance",
            "It took two hours more than we said. Please accept these with our apologies.",
        ],
        ["점검 연장 보상", "점검이 예정보다 두 시간 길어졌습니다. 사과의 뜻을 담아 보상을 드립니다."],
        &[("gem", 200), ("energy", 100)],
    )?;
    maintenance.audience = from_value(json!({"existing_only": true}))?;
    let maintenance = past.play(maintenance, 7, (27, 15), 7).await?;
    backend.mail.copy_broadcast(Proof::system(), maintenance.id, CopyKind::Template).await?;

    for (number, gems) in [(1, 120), (2, 300), (3, 900)] {
        let refund = json!({
            "title": "Your missing purchase", "content": "We found the order, {name}. Here is what you should have had.",
            "actions": actions(&[("gem", gems)]), "ticket": format!("CS-{}", 4810 + number),
        });
        past.mail.send(Proof::system(), &user_id(number), from_value(refund)?).await?;
    }
    Ok(())
}

async fn fill_future(backend: &Backend) -> Result<()> {
    let now = backend.platform.now();
    let in_days = |days| Some(now.duration_trunc(TimeDelta::hours(1)).unwrap_or(now) + TimeDelta::days(days));
    let mut daily = letter(
        ["Your daily energy", "A fresh start for today."],
        ["오늘의 에너지", "오늘도 힘차게 시작하세요."],
        &[("energy", 30)],
    )?;
    (daily.expires_at, daily.repeat) = (in_days(1), from_value(json!({"every": "day", "time_zone": "Asia/Seoul"}))?);
    let mut comeback = letter(
        ["We miss you, {name}", "A lot has happened while you were away. Come and see."],
        ["{name}님, 보고 싶어요", "그동안 많은 것이 달라졌습니다. 돌아와서 확인해 보세요."],
        &[("festival-box", 1), ("gem", 100)],
    )?;
    (comeback.starts_at, comeback.expires_at) = (in_days(3), in_days(10));
    comeback.audience = from_value(json!({"away_for_days": 14}))?;
    let mut anniversary = letter(
        ["Two years together", "Our biggest gift yet, for our second anniversary."],
        ["2주년 감사 선물", "2주년을 맞아 역대 가장 큰 선물을 준비했습니다."],
        &[("gem", 2000), ("summon-ticket", 10)],
    )?;
    (anniversary.starts_at, anniversary.valid_until, anniversary.expires_at) = (in_days(6), in_days(9), in_days(13));
    for mail in [comeback, anniversary, daily] {
        backend.mail.publish(Proof::system(), mail).await?;
    }
    Ok(())
}

/// The engine on a clock of its own.
struct Past {
    mail: Mail,
    clock: Clock,
    now: DateTime<Utc>,
    random: StdRng,
}

impl Past {
    /// Publishes a broadcast, and lets users come for it: so many waves, so many minutes apart.
    async fn play(&mut self, mail: NewBroadcast, hours_ago: i64, waves: (i32, i64), days: i64) -> Result<Broadcast> {
        let start = self.now - TimeDelta::hours(hours_ago);
        self.clock.set(start);
        let broadcast = self.mail.publish(Proof::system(), mail).await?;
        let id = MailId::of_broadcast(broadcast.index.unwrap_or_default());
        for wave in 0..waves.0 {
            let size = (FIRST_WAVE * EBB.powi(wave) * self.random.random_range(0.8..1.2)) as usize;
            let visitors: Vec<_> =
                (0..size).map(|_| (self.random.random_range(1..=USERS), self.random.random())).collect();
            let visits =
                join_all(visitors.into_iter().map(|(number, keenness)| visit(&self.mail, number, keenness, &id))).await;
            // Some are outside the audience, and some come twice.
            visits
                .into_iter()
                .filter(|visit| visit.as_ref().is_err_and(|error| error.code().is_none()))
                .collect::<Result<()>>()?;
            self.clock.advance(TimeDelta::minutes(waves.1));
        }
        // The deadline comes last, since the scheduler goes by the real clock and would end the mail at once.
        let expires_at = Some(Some(start + TimeDelta::days(days)));
        self.mail.correct(Proof::system(), broadcast.id, Correction { expires_at, ..Correction::default() }).await
    }
}

async fn visit(mail: &Mail, number: usize, keenness: f64, id: &MailId) -> Result<()> {
    let user = user_id(number);
    match keenness {
        ..0.08 => mail.mailbox(Proof::system(), &user, MailboxRequest::default()).await.map(drop),
        ..0.2 => mail.mark_read(Proof::system(), &user, id.clone()).await.map(drop),
        _ => mail.claim_all(Proof::system(), &user).await.map(drop),
    }
}

/// The title and the content in English and in Korean, and the rewards.
fn letter(english: [&str; 2], korean: [&str; 2], rewards: &[(&str, i64)]) -> Result<NewBroadcast> {
    let translations = json!({"ko": {"title": korean[0], "content": korean[1]}});
    let mail =
        json!({"title": english[0], "content": english[1], "translations": translations, "actions": actions(rewards)});
    Ok(from_value(mail)?)
}

fn actions(rewards: &[(&str, i64)]) -> Value {
    rewards.iter().map(|(item, quantity)| json!({"type": "reward", "item": item, "quantity": quantity})).collect()
}
