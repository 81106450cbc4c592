//! Deletes uploads whose time is up, and stops imports that have stood still for too long.

use std::time::Duration;

use fanfare_platform::{
    Platform, Result,
    background::{Follower, Step},
    tasks::TaskId,
};
use fanfare_types::{
    imports::{Cause, RESULT_LIFETIME, UploadState},
    jobs::TaskOrder,
};
use sqlx::PgConnection;

use super::job;

pub(super) struct Sweeper(pub Platform);

impl Follower for Sweeper {
    const NAME: &'static str = "upload_sweep";
    const INTERVAL: Duration = Duration::from_secs(600);

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let now = self.0.now();
        let due = sqlx::query!("select id, state, task from uploads where expires_at < $1 limit 1 for update", now);
        let Some(due) = due.fetch_optional(&mut *db).await? else { return Ok(Step::CaughtUp) };
        if let Some(task) = due.task.filter(|_| due.state == UploadState::Importing.as_str()) {
            let days = RESULT_LIFETIME.num_days();
            let cause = Cause {
                english: format!("it stood still for {days} days, so its file was deleted"),
                korean: format!("{days}일 동안 진행되지 않아 파일을 삭제했습니다"),
                setting: None,
            };
            // This fetches back a job that a pause has put away, so that it can end.
            TaskId(task).order(db, TaskOrder::Cancel).await?;
            job::stop(db, now, due.id, TaskId(task), &cause).await?;
        } else {
            sqlx::query!("delete from uploads where id = $1", due.id).execute(db).await?;
        }
        Ok(Step::More)
    }
}
