//! The slow half of deleting an account.
//!
//! Purges that are due take turns, one small transaction at a time, within one allowance of rows per second. A step
//! first locks the user's row, and so waits for any write that found the user alive and holds them FOR KEY SHARE.
//! The step in which no engine finds anything removes that row too: no later write can name the user.

use std::time::Duration;

use chrono::{DateTime, Utc};
use fanfare_feed::Feed;
use fanfare_mail::Mail;
use fanfare_platform::{
    Platform, Result, audit,
    background::{Follower, Step},
    edit_log, idempotency,
    tasks::TaskId,
};
use fanfare_types::{deletions::Removed, jobs::PURGE_TASK};
use sqlx::PgConnection;

/// A step locks the counts of this many other users, who cannot follow anyone meanwhile.
const MAX_ROWS_PER_STEP: i64 = 2000;

pub(crate) struct Purge {
    pub platform: Platform,
    pub feed: Feed,
    pub mail: Mail,
}

impl Follower for Purge {
    const NAME: &'static str = "purges";
    const INTERVAL: Duration = Duration::from_millis(250);
    const CAN_PAUSE: bool = true;

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let now = self.platform.now();
        let due = sqlx::query!(
            r#"select id, user_key as "user_key!", task, follows + posts + mail + notes as "done!" from deletions
               where finished_at is null and not is_paused and turn_at <= $1 order by turn_at limit 1 for update"#,
            now,
        );
        let Some(due) = due.fetch_optional(&mut *db).await? else { return Ok(Step::CaughtUp) };
        let rate = self.feed.cleanup_rows_per_second(&mut *db).await?;
        let Some(allowance) = allowance(db, rate).await? else { return Ok(Step::CaughtUp) };
        let user = sqlx::query_scalar!("select id from users where key = $1 for update", due.user_key);
        let user = user.fetch_one(&mut *db).await?;
        let task = match due.task {
            Some(task) => TaskId(task),
            None => self.begin(db, due.id, due.user_key).await?,
        };

        let removed = self.remove(db, due.user_key, allowance).await?;
        sqlx::query!(
            "with pace as (
               update purge_pace
               set spent_until = greatest(spent_until, clock_timestamp() - interval '1 second') + make_interval(secs => $7)
             )
             update deletions set follows = follows + $2, posts = posts + $3, mail = mail + $4, notes = notes + $5, turn_at = $6
             where id = $1",
            due.id,
            removed.follows,
            removed.posts,
            removed.mail,
            removed.notes,
            now,
            removed.rows().max(1) as f64 / rate as f64,
        )
        .execute(&mut *db)
        .await?;
        if removed.rows() > 0 {
            task.save(db, &(), due.done + removed.rows()).await?;
        } else {
            task.finish(&mut *db, due.done).await?;
            self.finish(db, due.id, due.user_key, &user).await?;
        }
        Ok(Step::More)
    }

    async fn backlog(&self, db: &mut PgConnection, _: DateTime<Utc>) -> Result<Option<i64>> {
        let due = sqlx::query_scalar!(
            "select count(*) from deletions where finished_at is null and not is_paused and purge_at <= $1",
            self.platform.now(),
        );
        Ok(due.fetch_one(db).await?)
    }
}

impl Purge {
    /// The task goes by the deletion's number, since it outlives the user's id.
    async fn begin(&self, db: &mut PgConnection, deletion: i64, user_key: i64) -> Result<TaskId> {
        let rows = self.feed.rows_to_purge(db, user_key).await?;
        let task = TaskId::open(&mut *db, PURGE_TASK, &deletion.to_string(), Some(rows)).await?;
        sqlx::query!("update deletions set task = $2, expected_rows = $3 where id = $1", deletion, task.0, rows)
            .execute(db)
            .await?;
        Ok(task)
    }

    /// From the first kind that has any rows left.
    async fn remove(&self, db: &mut PgConnection, user_key: i64, max_rows: i64) -> Result<Removed> {
        let mut removed = Removed {
            follows: self.feed.purge_follows_step(db, user_key, max_rows).await? as i64,
            ..Removed::default()
        };
        if removed.rows() == 0 {
            removed.mail = self.mail.purge_step(db, user_key, max_rows).await? as i64;
        }
        if removed.rows() == 0 {
            removed.notes = fanfare_users::purge_notes_step(db, user_key, max_rows).await? as i64;
        }
        if removed.rows() == 0 {
            removed.posts = self.feed.purge_posts_step(db, user_key, max_rows).await? as i64;
        }
        Ok(removed)
    }

    async fn finish(&self, db: &mut PgConnection, deletion: i64, user_key: i64, user: &str) -> Result<()> {
        self.feed.finish_purge(db, user_key).await?;
        idempotency::forget_user(db, user).await?;
        audit::anonymise(db, "user", user).await?;
        sqlx::query!("update deletions set finished_at = $2 where id = $1", deletion, self.platform.now())
            .execute(&mut *db)
            .await?;
        sqlx::query!("delete from users where key = $1", user_key).execute(&mut *db).await?;
        edit_log::record(db, fanfare_users::EDIT_SUBJECT, &[user_key]).await
    }
}

/// The rows that may go now: at most a second's worth. None until that is enough for a step to be worth its commit.
async fn allowance(db: &mut PgConnection, rate: i64) -> Result<Option<i64>> {
    let unspent = sqlx::query_scalar!(
        r#"select date_part('epoch', clock_timestamp() - spent_until) as "seconds!" from purge_pace"#
    );
    let rows = (unspent.fetch_one(db).await?.min(1.0) * rate as f64) as i64;
    Ok((rows >= (rate / 10).clamp(1, MAX_ROWS_PER_STEP)).then_some(rows.min(MAX_ROWS_PER_STEP)))
}
