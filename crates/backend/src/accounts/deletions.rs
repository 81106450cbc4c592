//! Watching and pausing purges, and their receipts.

use fanfare_platform::{Proof, Result, audit::Entry, can, tasks};
use fanfare_types::{
    Page, PageRequest, Problem,
    deletions::{Deletion, DeletionChange, DeletionState},
    jobs::PURGE_TASK,
    page::Position,
};
use serde::{Deserialize, Serialize};

use crate::Backend;

impl Backend {
    pub async fn deletion(&self, _: Proof<can::ReadDeletions>, id: i64) -> Result<Deletion> {
        let mut deletion = fanfare_users::deletion(self.platform.db(), id, self.platform.now()).await?;
        self.estimate(std::slice::from_mut(&mut deletion)).await?;
        Ok(deletion)
    }

    /// The latest first, receipts included.
    pub async fn deletions(&self, _: Proof<can::ReadDeletions>, page: PageRequest) -> Result<Page<Deletion>> {
        let limit = page.limit()?;
        let before = page.after()?.map_or(i64::MAX, |DeletionPosition(id)| id);
        let ids = sqlx::query_scalar!(
            "select id from deletions where id < $1 order by id desc limit $2",
            before,
            limit as i64 + 1
        );
        let deletions = self.load_deletions(&ids.fetch_all(self.platform.db()).await?).await?;
        Ok(Page::from_rows(deletions, limit, |deletion| DeletionPosition(deletion.id), |deletion| deletion))
    }

    /// Pauses or resumes a purge. It waits for the step that is running, so on return no further row goes.
    pub async fn change_deletion(
        &self,
        proof: Proof<can::DeleteUsers>,
        id: i64,
        given: DeletionChange,
    ) -> Result<Deletion> {
        let mut change = self.platform.begin(&proof).await?;
        let now = change.now();
        let changed = sqlx::query!(
            "update deletions set is_paused = $2 where id = $1 and finished_at is null and purge_at <= $3",
            id,
            given.paused,
            now,
        );
        let changed = changed.execute(change.db()).await?.rows_affected();
        let deletion = fanfare_users::deletion(change.db(), id, now).await?;
        if changed == 0 {
            return Err(Problem::conflict("not_purging", "this purge has not begun, or has finished").into());
        }
        tasks::mirror_pause(change.db(), PURGE_TASK, &id.to_string(), given.paused).await?;
        change.commit(Entry::new(if given.paused { "deletion.pause" } else { "deletion.resume" }, id), deletion).await
    }

    pub(super) async fn deletion_of(&self, user_key: i64) -> Result<Option<Deletion>> {
        let id = sqlx::query_scalar!("select id from deletions where user_key = $1", user_key);
        match id.fetch_optional(self.platform.db()).await? {
            Some(id) => Ok(self.load_deletions(&[id]).await?.pop()),
            None => Ok(None),
        }
    }

    async fn load_deletions(&self, ids: &[i64]) -> Result<Vec<Deletion>> {
        let mut deletions = fanfare_users::deletions(self.platform.db(), ids, self.platform.now()).await?;
        self.estimate(&mut deletions).await?;
        Ok(deletions)
    }

    async fn estimate(&self, deletions: &mut [Deletion]) -> Result<()> {
        let rate = self.feed.cleanup_rows_per_second(self.platform.db()).await?;
        let running = sqlx::query_scalar!(
            r#"select count(*) as "count!" from deletions where finished_at is null and not is_paused and task is not null"#
        );
        let running = running.fetch_one(self.platform.db()).await?.max(1);
        for deletion in deletions.iter_mut().filter(|deletion| deletion.state == DeletionState::Purging) {
            let left =
                deletion.expected_rows.map(|rows| (rows - deletion.removed.follows - deletion.removed.posts).max(0));
            deletion.seconds_left = left.map(|rows| rows * running / rate + 1);
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct DeletionPosition(i64);

impl Position for DeletionPosition {
    const KIND: &'static str = "deletions1";
}
