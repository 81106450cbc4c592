//! Takes an import out again: each of its batches is reversed and its ids are forgotten, in one commit.

use fanfare_platform::{
    Proof, Result,
    audit::Entry,
    background::{self, Follower, Job, Lane},
    can,
    tasks::TaskId,
};
use fanfare_types::{
    Problem,
    ranking::{Import, ImportStatus},
};
use serde::{Deserialize, Serialize};

use super::{event_ids, imports};
use crate::{
    Ranking,
    store::{
        inbox::{self, Sequencer},
        log, reversed,
    },
};

const ROWS_PER_RUN: i64 = 50_000;

impl Ranking {
    /// Its rows leave the rankings by `idle`, and can then be imported again.
    pub async fn undo_import(&self, proof: Proof<can::ManageRankings>, id: i64) -> Result<Import> {
        let mut change = self.platform.begin(&proof).await?;
        sqlx::query!("select from imports where id = $1 for update", id).execute(change.db()).await?;
        let import = imports::find(change.db(), id).await?;
        if import.status != ImportStatus::Counted {
            return Err(Problem::conflict("already_undone", "this import was undone already").into());
        }
        // A correction scaled what it found. Taking the unscaled rows out from under it would leave less than nothing.
        log::lock(change.db()).await?;
        let correction = sqlx::query_scalar!(
            "select corrections.id from corrections, imports
             where imports.id = $1 and undone_at is null and corrections.position > imports.position
               and starts_at <= last_at + interval '1 day' and ends_at > first_at - interval '1 day'
             order by corrections.id desc limit 1",
            id,
        );
        if let Some(correction) = correction.fetch_optional(change.db()).await? {
            let detail = format!("correction {correction} came later and may rest on this import: undo it first");
            return Err(Problem::conflict("later_correction", detail).into());
        }
        sqlx::query!("update imports set status = 'undoing' where id = $1", id).execute(change.db()).await?;
        let task = TaskId::open(change.db(), "undo_import", &import.name, Some(import.accepted)).await?;
        background::enqueue(change.db(), &UndoImport { import: id, task }).await?;
        let entry = Entry::new("import.undo", id).before(&import);
        change.commit(entry, Import { status: ImportStatus::Undoing, ..import }).await
    }
}

#[derive(Serialize, Deserialize)]
pub struct UndoImport {
    import: i64,
    task: TaskId,
}

impl Job for UndoImport {
    const NAME: &'static str = "undo_import";
    const LANE: Lane = Lane::Slow;
    type Engine = Ranking;

    fn task(&self) -> Option<TaskId> {
        Some(self.task)
    }

    async fn run(&self, ranking: &Ranking) -> Result<()> {
        let mut transaction = ranking.platform.db().begin().await?;
        let Some(progress) = self.task.resume::<()>(&mut *transaction).await? else { return Ok(()) };
        let mut done = progress.done;
        let is_finished = loop {
            let batch = sqlx::query!(
                "delete from import_batches
                 where import = $1 and id = (select min(id) from import_batches where import = $1)
                 returning fingerprints, deltas",
                self.import,
            );
            let Some(batch) = batch.fetch_optional(&mut *transaction).await? else { break true };
            event_ids::forget(&mut transaction, &batch.fingerprints).await?;
            inbox::append(&mut transaction, &reversed::<String>(&batch.deltas)?).await?;
            done += batch.fingerprints.len() as i64;
            if done - progress.done >= ROWS_PER_RUN {
                break false;
            }
        };
        if is_finished {
            sqlx::query!("update imports set status = 'undone' where id = $1", self.import)
                .execute(&mut *transaction)
                .await?;
            self.task.finish(&mut *transaction, done).await?;
        } else {
            self.task.save(&mut *transaction, &(), done).await?;
            background::enqueue(&mut *transaction, self).await?;
        }
        transaction.commit().await?;
        ranking.platform.wake(Sequencer::NAME);
        Ok(())
    }
}
