//! Works out the leaders of stale days, oldest first.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

use chrono::{DateTime, Days, NaiveDate, Utc};
use fanfare_platform::{
    Result,
    background::{Follower, Step},
    counter,
};
use sqlx::PgConnection;

use super::{
    leaders::{self, Leaders},
    stale::Marks,
};
use crate::{
    Ranking,
    memory::{mirror::Snapshot, settings::Policy},
    rules::{calendar::Window, score::Carries},
    store::log::{self, Lock},
};

/// After this long, a step commits what it has and gives other boards their turn.
const TIME_PER_STEP: Duration = Duration::from_millis(500);

pub struct Settler(pub Ranking);

impl Follower for Settler {
    const NAME: &'static str = "ranking_carry";
    const INTERVAL: Duration = Duration::from_millis(500);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let now = self.0.platform.now();
        let boards = sqlx::query_scalar!(
            "select board from stale_days where closes_at <= $1 group by board order by min(waiting_since)",
            now,
        );
        for board in boards.fetch_all(&mut *db).await? {
            if claim_board(db, board).await? {
                self.settle(db, board, now).await?;
                return Ok(Step::More);
            }
        }
        Ok(Step::CaughtUp)
    }

    async fn backlog(&self, db: &mut PgConnection, before: DateTime<Utc>) -> Result<Option<i64>> {
        let due = sqlx::query_scalar!(
            "select count(*) from stale_days where closes_at <= $1 and waiting_since <= $2",
            self.0.platform.now(),
            before,
        );
        Ok(due.fetch_one(db).await?)
    }
}

impl Settler {
    async fn settle(&self, db: &mut PgConnection, board: i32, now: DateTime<Utc>) -> Result<()> {
        let started = Instant::now();
        // The marks are read before the snapshot is taken, so it holds all that they stand for.
        let marks = sqlx::query!(
            r#"select day, mark, waiting_since, clock_timestamp() as "read_at!"
               from stale_days where board = $1 and closes_at <= $2"#,
            board,
            now,
        );
        let marks = marks.fetch_all(&mut *db).await?;
        let snapshot = self.0.mirror.current().await?;
        let Some(policy) = snapshot.settings.policy_by_key(board) else { return Ok(()) };
        let mut settlement = Settlement::new(&self.0, &snapshot, policy, now, marks.iter().map(|it| it.day).collect());
        while settlement.settle_next(db).await? && started.elapsed() < TIME_PER_STEP {}

        let lock = log::lock(db).await?;
        let handled: Vec<_> = marks.iter().filter(|it| settlement.settled.contains_key(&it.day)).collect();
        // Only the marks that were seen go. One that was renewed meanwhile has waited only since it was read.
        sqlx::query!(
            "with unchanged as (delete from stale_days where board = $1 and mark = any($3))
             update stale_days set waiting_since = $4 where board = $1 and day = any($2) and mark <> all($3)",
            board,
            &handled.iter().map(|it| it.day).collect::<Vec<_>>(),
            &handled.iter().map(|it| it.mark).collect::<Vec<_>>(),
            handled.iter().map(|it| it.read_at).min(),
        )
        .execute(&mut *db)
        .await?;
        settlement.write(db, &lock, handled.iter().map(|it| it.waiting_since).min()).await
    }
}

/// Takes the right to settle a board's days until the transaction ends, unless another has it.
pub(super) async fn claim_board(db: &mut PgConnection, board: i32) -> Result<bool> {
    // The transaction stands idle while a day is loaded, which can take longer than is usually allowed.
    let claim = sqlx::query!(
        r#"select pg_try_advisory_xact_lock(hashtext('ranking_carry'), $1) as "is_claimed!",
                  set_config('idle_in_transaction_session_timeout', '2min', true)"#,
        board,
    );
    Ok(claim.fetch_one(db).await?.is_claimed)
}

/// Days of one board, settled in memory and then written in one commit.
pub(super) struct Settlement<'a> {
    ranking: &'a Ranking,
    snapshot: &'a Snapshot,
    policy: &'a Policy,
    now: DateTime<Utc>,
    pending: BTreeSet<NaiveDate>,
    /// The day after the last settled one, if its carry changed.
    next: Option<NaiveDate>,
    settled: BTreeMap<NaiveDate, Leaders>,
}

impl<'a> Settlement<'a> {
    pub fn new(
        ranking: &'a Ranking,
        snapshot: &'a Snapshot,
        policy: &'a Policy,
        now: DateTime<Utc>,
        pending: BTreeSet<NaiveDate>,
    ) -> Self {
        Self { ranking, snapshot, policy, now, pending, next: None, settled: BTreeMap::new() }
    }

    pub fn days_settled(&self) -> usize {
        self.settled.len()
    }

    /// False once no closed day is left.
    pub async fn settle_next(&mut self, db: &mut PgConnection) -> Result<bool> {
        let Self { ranking, snapshot, policy, now, .. } = *self;
        let day = self.next.or(self.pending.first().copied());
        let Some(day) = day.filter(|day| Window::day(policy.zone, *day).is_closed(now)) else { return Ok(false) };
        self.pending.remove(&day);
        let day_before = self.leaders(db, day - Days::new(1)).await?;
        let (old, new) =
            (self.leaders(db, day).await?, ranking.leaders_of(snapshot, policy, day, &day_before, now).await?);

        let next = Window::day(policy.zone, day + Days::new(1));
        let carries = |leaders| Carries::from_leaders(leaders, policy.governing(&next, now).carry);
        // An open day may yet come under a version that carries more of the leaders.
        let travels = if next.is_closed(now) { carries(&old) != carries(&new) } else { old != new };
        self.next = travels.then_some(next.date);
        self.settled.insert(day, new);
        Ok(true)
    }

    /// Writes nothing if the board was recut meanwhile, which has marked all its days anew.
    pub async fn write(self, db: &mut PgConnection, lock: &Lock, waiting_since: Option<DateTime<Utc>>) -> Result<()> {
        let Policy { key, board, zone, .. } = self.policy;
        let revision = sqlx::query_scalar!("select revision from boards where key = $1", key);
        if revision.fetch_optional(&mut *db).await? != Some(board.revision) {
            return Ok(());
        }
        let days: Vec<_> = self.settled.keys().copied().collect();
        sqlx::query!("delete from daily_leaders where board = $1 and day = any($2)", key, &days)
            .execute(&mut *db)
            .await?;
        for (day, leaders) in self.settled.iter().filter(|(_, leaders)| !leaders.is_empty()) {
            let (products, scores): (Vec<_>, Vec<_>) = leaders.iter().map(|(key, score)| (*key as i32, *score)).unzip();
            sqlx::query!("insert into daily_leaders values ($1, $2, $3, $4)", key, day, &products, &scores)
                .execute(&mut *db)
                .await?;
        }
        Marks::default().add(*key, *zone, &self.next.into_iter().collect()).write(db, lock, waiting_since).await?;
        counter::advance(db, "ranking_leaders", 1).await?;
        Ok(())
    }

    async fn leaders(&self, db: &mut PgConnection, day: NaiveDate) -> Result<Leaders> {
        if let Some(leaders) = self.settled.get(&day) {
            return Ok(leaders.clone());
        }
        let row = sqlx::query!(
            "select products, scores from daily_leaders where board = $1 and day = $2",
            self.policy.key,
            day
        );
        Ok(row.fetch_optional(db).await?.map(|row| leaders::stored(row.products, row.scores)).unwrap_or_default())
    }
}
