//! Delivering posts to cached lists.
//!
//! A post commits together with a row in `fan_outs`. Each step takes a chunk of followers for many such rows, pushes
//! to those who have a cached feed, and commits how far it came. After a crash a chunk is pushed twice, and readers
//! drop the repeat.
//!
//! Every post goes to its author's own list, if that exists, and a VIP's goes nowhere else. A feed pulls from those
//! who were VIPs when it was built. So a demotion needs no work: old feeds go on pulling. A promotion drops the
//! followers' feeds, and the author's posts are pushed until it has done so.

mod turns;

use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Error, Platform, Result,
    background::{Follower, Step},
    monitor::Meter,
};
use fanfare_types::feed::{FanOut, FanOutState};
use parking_lot::Mutex;
use sqlx::{PgConnection, PgExecutor};

pub use self::turns::{CHUNK, Turn, Waiting, take_turns};
use crate::{
    cache::{self, Delivery, Entry, Kind},
    graph::{self, Graph},
    plan_for,
    settings::list_length,
};

/// How long Redis may be away before the cached feeds are given up, so that the queue can empty.
const PATIENCE: Duration = Duration::from_secs(3);

pub(crate) struct FanOuts {
    platform: Platform,
    graph: Graph,
    failing_since: Mutex<Option<Instant>>,
}

impl FanOuts {
    pub fn new(platform: Platform, graph: Graph) -> Self {
        Self { platform, graph, failing_since: Mutex::new(None) }
    }

    /// Says how many cached feeds each turn found.
    async fn deliver(&self, turns: &[Turn], pages: &[Vec<i64>], generation: i64, length: usize) -> Result<Vec<i64>> {
        let link = self.platform.cache().link()?.at_least(generation);
        let followers: Vec<_> = pages.iter().map(|places| graph::users_at(places)).collect();
        let feeds = turns.iter().zip(&followers).map(|(turn, owners)| Delivery {
            kind: Kind::Feed,
            owners,
            entries: turn.to_push(),
        });
        let timelines = turns.iter().filter(|turn| turn.after_follower == 0).map(|turn| Delivery {
            kind: Kind::Timeline,
            owners: std::slice::from_ref(&turn.author),
            entries: turn.to_push(),
        });
        let deliveries: Vec<_> = feeds.chain(timelines).collect();
        let found = cache::deliver(&link, &deliveries, length).await?;
        let pushed = turns.iter().zip(&found).map(|(turn, feeds)| turn.to_push().len() as i64 * feeds);
        self.platform.count(Meter::FeedDeliveries, pushed.sum::<i64>());
        Ok(found)
    }

    /// A list of the new epoch is built after this commit, and so holds every post that is passed over here.
    async fn bypass_after_patience(&self, db: &mut PgConnection, error: Error) -> Result<Step> {
        if self.failing_since.lock().get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            return Err(error);
        }
        sqlx::query!(
            "with passed as (update fan_outs set state = 'bypassed', served_at = clock_timestamp() where state = 'under_way')
             update feed_settings set cache_epoch = cache_epoch + 1"
        )
        .execute(db)
        .await?;
        Ok(Step::CaughtUp)
    }
}

impl Follower for FanOuts {
    const NAME: &'static str = "fan_outs";
    const INTERVAL: Duration = Duration::from_millis(100);
    const CAN_PAUSE: bool = true;
    const REST: Duration = Duration::from_millis(10);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let rows = sqlx::query_file!("src/fan_out/waiting.sql").fetch_all(&mut *db).await?;
        let Some((generation, length)) = rows.first().map(|row| (row.generation, list_length(row.cached_posts))) else {
            if self.platform.cache().link().is_ok() {
                *self.failing_since.lock() = None;
            }
            return Ok(Step::CaughtUp);
        };
        plan_for(db, rows.len()).await?;
        let waiting = rows.iter().map(|row| Waiting {
            id: row.id,
            author: row.author,
            entry: row.post_created_at.zip(row.post).map(|(time, post)| Entry::new(time, post)),
            is_pulled: row.is_pulled,
            after_follower: row.after_follower,
            followers_left: row.followers_left,
        });
        let turns = take_turns(waiting.collect());
        let starts: Vec<_> = turns
            .iter()
            .map(|turn| (turn.author, if turn.is_pulled { i64::MAX } else { turn.after_follower }))
            .collect();
        let pages = self.graph.followers(db, &starts, CHUNK).await?;
        match self.deliver(&turns, &pages, generation, length).await {
            Ok(delivered) => checkpoint(db, &turns, &pages, &delivered).await?,
            Err(error) => return self.bypass_after_patience(db, error).await,
        }
        *self.failing_since.lock() = None;
        let served: usize = turns.iter().map(|turn| turn.ids.len()).sum();
        let is_done = served == rows.len() && rows.len() < 100 && pages.iter().all(|page| (page.len() as i64) < CHUNK);
        Ok(if is_done { Step::CaughtUp } else { Step::More })
    }

    async fn backlog(&self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        let left =
            sqlx::query_scalar!("select count(*) from fan_outs where state = 'under_way' and queued_at <= $1", before);
        Ok(left.fetch_one(db).await?)
    }
}

/// Starts the post's fan-out from the beginning. Under a new id, a step that is running cannot write over that.
pub(crate) async fn queue_again(db: &mut PgConnection, post: i64) -> Result<()> {
    sqlx::query!(
        "insert into fan_outs (author, post, post_created_at, followers)
         select author, key, created_at, coalesce((select followers from feed_accounts where user_key = author), 0)
         from posts where key = $1
         on conflict (post) do update
         set id = default, followers = excluded.followers, after_follower = 0, visited = 0, delivered = 0,
             queued_at = default, served_at = null, state = default",
        post,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn queue_promotions(db: &mut PgConnection, authors: &[i64]) -> Result<()> {
    sqlx::query!(
        "insert into fan_outs (author, followers) select user_key, followers from feed_accounts where user_key = any($1)",
        authors,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn progress(db: impl PgExecutor<'_>, post: i64) -> Result<Option<FanOut>> {
    let row = sqlx::query!(
        r#"select state, followers, visited, delivered, queued_at,
                  date_part('epoch', case when state = 'under_way' then clock_timestamp() else served_at end - queued_at)
                    as "seconds!"
           from fan_outs where post = $1"#,
        post,
    );
    Ok(row.fetch_optional(db).await?.map(|row| FanOut {
        state: match row.state.as_str() {
            "under_way" => FanOutState::UnderWay,
            "pushed" => FanOutState::Pushed,
            "pulled" => FanOutState::Pulled,
            _ => FanOutState::Bypassed,
        },
        followers: row.followers,
        visited: row.visited,
        delivered: row.delivered,
        queued_at: row.queued_at,
        seconds: row.seconds,
    }))
}

async fn checkpoint(db: &mut PgConnection, turns: &[Turn], pages: &[Vec<i64>], delivered: &[i64]) -> Result<()> {
    let (mut ids, mut states, mut afters, mut visited, mut found) = (vec![], vec![], vec![], vec![], vec![]);
    for ((turn, page), delivered) in turns.iter().zip(pages).zip(delivered) {
        let state = match turn.is_pulled {
            true => "pulled",
            false if (page.len() as i64) < CHUNK => "pushed",
            false => "under_way",
        };
        for id in &turn.ids {
            ids.push(*id);
            states.push(state);
            afters.push(page.last().copied().unwrap_or(turn.after_follower));
            visited.push(page.len() as i64);
            found.push(*delivered);
        }
    }
    sqlx::query!(
        "update fan_outs
         set state = step.state, after_follower = step.after, served_at = (select clock_timestamp()),
             visited = fan_outs.visited + step.visited, delivered = fan_outs.delivered + step.delivered
         from unnest($1::bigint[], $2::text[], $3::bigint[], $4::bigint[], $5::bigint[])
             as step (id, state, after, visited, delivered)
         where fan_outs.id = step.id and fan_outs.id = any($1)",
        &ids,
        &states as _,
        &afters,
        &visited,
        &found,
    )
    .execute(db)
    .await?;
    Ok(())
}
