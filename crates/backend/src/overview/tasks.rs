use fanfare_platform::{Proof, Result, can, tasks::TaskId};
use fanfare_types::{
    Page, PageRequest,
    deletions::DeletionChange,
    jobs::{PURGE_TASK, Task, TaskOrder},
};

use crate::Backend;

impl Backend {
    /// Newest first, each after whether it can be cancelled.
    pub async fn tasks(
        &self,
        proof: Proof<can::ReadJobs>,
        only_open: bool,
        page: PageRequest,
    ) -> Result<Page<(bool, Task)>> {
        let Page { items, next_cursor } = self.platform.tasks(proof, only_open, page).await?;
        Ok(Page {
            items: items.into_iter().map(|task| (self.background.can_cancel(&task), task)).collect(),
            next_cursor,
        })
    }

    /// A purge is no job: it is paused through its deletion, whose number is the task's subject.
    pub async fn order_task(&self, proof: Proof<can::ManageJobs>, id: i64, order: TaskOrder) -> Result<()> {
        let task = self.background.task(&proof, TaskId(id)).await?;
        match task.subject.parse() {
            Ok(deletion) if task.kind == PURGE_TASK && order != TaskOrder::Cancel => {
                let change = DeletionChange { paused: order == TaskOrder::Pause };
                self.change_deletion(proof.caller().proof()?, deletion, change).await.map(drop)
            }
            _ => self.background.order_task(proof, TaskId(id), order).await,
        }
    }
}
