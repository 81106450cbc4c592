//! Starts and ends broadcasts when their times come.

use std::time::Duration;

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Actor, Platform, Result,
    background::{Follower, Step},
};
use fanfare_types::mail::{BroadcastId, Clearance};
use sqlx::PgConnection;

use super::{get, publish};
use crate::{catalogue, locks};

const STARTS_PER_STEP: i64 = 50;

pub(crate) struct Scheduler(pub(crate) Platform);

impl Follower for Scheduler {
    const NAME: &'static str = "mail_schedule";
    const INTERVAL: Duration = Duration::from_millis(250);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        if count_due(db, self.0.now()).await? == 0 {
            return Ok(Step::CaughtUp);
        }
        let version = locks::broadcasts(db).await?;
        let now = self.0.now();
        sqlx::query!("update broadcasts set status = 'ended' where status = 'live' and deadline < $1", now)
            .execute(&mut *db)
            .await?;
        let due = sqlx::query!(
            "select id, is_approved from broadcasts where status = 'scheduled' and starts_at <= $1
             order by starts_at, id limit $2",
            now,
            STARTS_PER_STEP,
        );
        for row in due.fetch_all(&mut *db).await? {
            start(db, BroadcastId(row.id), row.is_approved, version, now).await?;
        }
        Ok(Step::More)
    }

    async fn backlog(&self, db: &mut PgConnection, _: DateTime<Utc>) -> Result<Option<i64>> {
        count_due(db, self.0.now()).await.map(Some)
    }
}

async fn start(
    db: &mut PgConnection,
    id: BroadcastId,
    is_approved: bool,
    version: i64,
    now: DateTime<Utc>,
) -> Result<()> {
    let broadcast = get(&mut *db, id).await?;
    let mail = &broadcast.mail;
    if mail.check_deadlines(now).is_err() {
        sqlx::query!("update broadcasts set status = 'ended' where id = $1", id.0).execute(&mut *db).await?;
        return publish::schedule_next(db, &broadcast, now).await;
    }
    // The catalogue may have been tightened since it was scheduled.
    match catalogue::for_actions(db, &mail.actions).await?.judge(&mail.actions) {
        Ok(clearance) if clearance == Clearance::Clear || is_approved => {
            publish::go_live(db, &broadcast, version, now).await
        }
        _ => publish::hold(db, &broadcast, Actor::System.name(), now).await,
    }
}

async fn count_due(db: &mut PgConnection, now: DateTime<Utc>) -> Result<i64> {
    let due = sqlx::query_scalar!(
        r#"select (select count(*) from broadcasts where status = 'scheduled' and starts_at <= $1)
                + (select count(*) from broadcasts where status = 'live' and deadline < $1) as "due!""#,
        now,
    );
    Ok(due.fetch_one(db).await?)
}
