//! The demo's users. Their names are put together at random from common ones.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::{Proof, Result};
use fanfare_types::{
    UserId,
    users::{UserBatch, UserUpdate},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Map;

use crate::Backend;

pub(super) const USERS: usize = 3000;

const KOREAN_FAMILY_NAMES: &str = "김 이 박 최 정 강 조 윤 장 임 한 오 서 신 권 황 안 송 류 홍";
const KOREAN_GIVEN_NAMES: &str =
    "서연 민준 지우 도윤 하은 시우 수아 예준 지민 하준 채원 주원 다은 지호 소율 건우 유나 현우 가은 태양";
const GIVEN_NAMES: &str =
    "Ava Noah Mia Liam Zoe Omar Priya Mateo Ines Felix Nora Ravi Elena Jonas Amara Theo Lucia Kenji Freya Diego";
const FAMILY_NAMES: &str = "Alvarez Becker Chen Costa Dubois Eriksen Garcia Haddad Ito Jensen Kowalski Larsen Moreau Nair Okafor \
                            Patel Quinn Rossi Silva Walsh";
const HOMES: &[(&str, &str)] =
    &[("ko", "KR"), ("ko", "KR"), ("en", "US"), ("en", "US"), ("en-GB", "GB"), ("pt-BR", "BR")];
const PLATFORMS: &[&str] = &["ios", "android", "android", "pc"];

/// `number` runs from 1 to [`USERS`].
pub(super) fn user_id(number: usize) -> UserId {
    UserId::from_stored(format!("demo-{number:04}"))
}

pub(super) async fn fill(backend: &Backend) -> Result<()> {
    let (mut random, now) = (StdRng::seed_from_u64(1), backend.platform.now());
    let users = (1..=USERS).map(|number| person(user_id(number), &mut random, now)).collect();
    backend.users.register(Proof::system(), UserBatch { users }).await.map(drop)
}

/// Now and then, someone signs up.
pub(super) async fn tick(backend: &Backend) -> Result<()> {
    if rand::random_ratio(1, 30) {
        let now = backend.platform.now();
        let id = UserId::from_stored(format!("demo-new-{}", now.timestamp()));
        let user = UserUpdate { created_at: None, last_seen_at: Some(now), ..person(id, &mut rand::make_rng(), now) };
        backend.users.register(Proof::system(), UserBatch { users: vec![user] }).await?;
    }
    Ok(())
}

fn person(id: UserId, random: &mut StdRng, now: DateTime<Utc>) -> UserUpdate {
    let &(locale, country) = HOMES.choose(random).expect("there are homes");
    let name = match locale {
        "ko" => format!("{}{}", one_of(KOREAN_FAMILY_NAMES, random), one_of(KOREAN_GIVEN_NAMES, random)),
        _ => format!("{} {}", one_of(GIVEN_NAMES, random), one_of(FAMILY_NAMES, random)),
    };
    let attributes = Map::from_iter([
        ("level".to_owned(), random.random_range(1..=80).into()),
        ("country".to_owned(), country.into()),
        ("platform".to_owned(), PLATFORMS.choose(random).copied().into()),
    ]);
    let minutes_away = (random.random::<f64>().powi(4) * 40.0 * 24.0 * 60.0) as i64;
    UserUpdate {
        name: Some(name),
        locale: Some(locale.to_owned()),
        attributes: Some(attributes),
        created_at: Some(now - TimeDelta::hours(random.random_range(41 * 24..700 * 24))),
        last_seen_at: Some(now - TimeDelta::minutes(minutes_away)),
        ..UserUpdate::new(id)
    }
}

fn one_of(words: &'static str, random: &mut StdRng) -> &'static str {
    words.split_whitespace().collect::<Vec<_>>().choose(random).expect("there are words")
}
