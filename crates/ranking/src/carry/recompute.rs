//! Puts closed periods under another version.
//!
//! Scores are worked out on reading, so only the daily leaders need rebuilding. The job builds them all in memory,
//! and one commit stores them and switches the version: a reader sees the old rankings or the new, never a mix.

use std::{collections::BTreeSet, time::Duration};

use chrono::{Days, NaiveDate};
use fanfare_platform::{
    Change, Error, Proof, Result,
    audit::Entry,
    background::{self, Job, Lane},
    can, counter,
    tasks::TaskId,
};
use fanfare_types::{
    BoardId, Problem,
    ranking::{NewRecompute, Recompute},
};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use super::{
    settle::{Settlement, claim_board},
    stale,
};
use crate::{
    Ranking,
    memory::settings::Policy,
    rules::{
        calendar::{Window, check_date},
        timeline::Rewrite,
    },
    store::log,
};

const LISTED: i64 = 20;
const PAUSE_WHILE_CLAIMED: Duration = Duration::from_millis(100);

impl Ranking {
    /// The periods change together, by `idle`.
    pub async fn recompute(
        &self,
        proof: Proof<can::ManageRankings>,
        board: &BoardId,
        range: NewRecompute,
    ) -> Result<Recompute> {
        let (mut change, _, settings) = self.change_settings(&proof).await?;
        let policy = settings.policy(board)?;
        let version = policy.version(range.version.unwrap_or(policy.in_force(change.now()).number))?.number;
        check_date("from", range.from)?;
        range.to.into_iter().try_for_each(|to| check_date("to", to))?;
        if range.to.is_some_and(|to| to < range.from) {
            return Err(Problem::new(422, "ends_before_start", "the last day cannot lie before the first")
                .at("to")
                .into());
        }
        let recompute = start(&mut change, policy, version, range.from, range.to, proof.actor().name()).await?;
        change.commit(Entry::new("board.recompute", board).after(&recompute), recompute).await
    }

    /// The latest, newest first.
    pub async fn recomputes(&self, _: Proof<can::ReadRankings>, board: &BoardId) -> Result<Vec<Recompute>> {
        let key = self.mirror.current().await?.settings.policy(board)?.key;
        let rows = sqlx::query!("select * from recomputes where board = $1 order by id desc limit $2", key, LISTED);
        let mut recomputes = Vec::new();
        for row in rows.fetch_all(self.platform.db()).await? {
            recomputes.push(Recompute {
                id: row.id,
                version: row.version,
                from: row.first_day,
                to: row.last_day,
                author: row.author,
                requested_at: row.requested_at,
                is_done: row.is_done,
                task: if row.is_done { None } else { TaskId(row.task).find(self.platform.db()).await? },
            });
        }
        Ok(recomputes)
    }
}

pub async fn start(
    change: &mut Change,
    policy: &Policy,
    version: i32,
    from: NaiveDate,
    to: Option<NaiveDate>,
    author: &str,
) -> Result<Recompute> {
    let (task, requested_at) =
        (TaskId::open(change.db(), "recompute", policy.board.id.as_str(), None).await?, change.now());
    let id = sqlx::query_scalar!(
        "insert into recomputes (board, version, first_day, last_day, author, requested_at, task)
         values ($1, $2, $3, $4, $5, $6, $7) returning id",
        policy.key,
        version,
        from,
        to,
        author,
        requested_at,
        task.0,
    );
    let id = id.fetch_one(change.db()).await?;
    background::enqueue(change.db(), &RunRecompute { id, board: policy.key, task }).await?;
    Ok(Recompute { id, version, from, to, author: author.to_owned(), requested_at, is_done: false, task: None })
}

#[derive(Serialize, Deserialize)]
pub struct RunRecompute {
    id: i64,
    board: i32,
    task: TaskId,
}

impl Job for RunRecompute {
    const NAME: &'static str = "recompute";
    const LANE: Lane = Lane::Slow;
    const CAN_CANCEL: bool = true;
    type Engine = Ranking;

    fn task(&self) -> Option<TaskId> {
        Some(self.task)
    }

    /// Nothing else is stored before the last commit, so the rankings are as if it had never been asked for.
    async fn abandon(&self, _: &Ranking, db: &mut PgConnection) -> Result<()> {
        // A run that was taken for dead may still be on its way to that commit.
        if !claim_board(db, self.board).await? {
            return Err(Error::Unavailable(anyhow::anyhow!("the board is busy")));
        }
        sqlx::query!("delete from recomputes where id = $1 and not is_done", self.id).execute(db).await?;
        Ok(())
    }

    async fn run(&self, ranking: &Ranking) -> Result<()> {
        let pool = ranking.platform.db();
        let mut transaction = pool.begin().await?;
        if !claim_board(&mut transaction, self.board).await? {
            return background::enqueue_after(pool, self, PAUSE_WHILE_CLAIMED).await;
        }
        let rewrite = sqlx::query_as!(
            Rewrite,
            "select id, version, first_day, last_day, requested_at from recomputes where id = $1 and not is_done",
            self.id,
        );
        let rewrite = rewrite.fetch_optional(&mut *transaction).await?;
        let (snapshot, now) = (ranking.mirror.current().await?, ranking.platform.now());
        let Some((rewrite, policy)) = rewrite.zip(snapshot.settings.policy_by_key(self.board)) else {
            // It was done before, or its board is gone.
            if self.task.resume::<()>(pool).await?.is_some() {
                self.task.finish(pool, 0).await?;
            }
            return Ok(());
        };
        let mut policy = Policy::clone(policy);
        policy.timeline.rewrites.push(rewrite);
        let days = days_with_scores(&mut transaction, &policy, &rewrite).await?;
        self.task.set_total(pool, days.len() as i64).await?;

        let (total, mut settlement) = (days.len(), Settlement::new(ranking, &snapshot, &policy, now, days));
        while settlement.settle_next(&mut transaction).await? {
            self.task.save(pool, &(), settlement.days_settled().min(total) as i64).await?;
            self.task.stop_if_held(pool).await?;
        }
        let lock = log::lock(&mut transaction).await?;
        settlement.write(&mut transaction, &lock, None).await?;
        sqlx::query!("update recomputes set is_done = true where id = $1", self.id).execute(&mut *transaction).await?;
        counter::advance(&mut transaction, "ranking_settings", 1).await?;
        self.task.finish(&mut *transaction, total as i64).await?;
        Ok(transaction.commit().await?)
    }
}

/// The days of the range that have events, or leaders, or follow a day with leaders.
async fn days_with_scores(db: &mut PgConnection, policy: &Policy, rewrite: &Rewrite) -> Result<BTreeSet<NaiveDate>> {
    let mut days = stale::active_days(db).await?;
    let led = sqlx::query_scalar!("select day from daily_leaders where board = $1", policy.key).fetch_all(db).await?;
    days.extend(led.into_iter().flat_map(|day| [day, day + Days::new(1)]));
    days.retain(|day| rewrite.covers(&Window::day(policy.zone, *day)));
    Ok(days)
}
