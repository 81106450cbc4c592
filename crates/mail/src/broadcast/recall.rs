use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::mail::{Broadcast, BroadcastId, BroadcastStatus};
use serde_json::json;

use super::{get, wrong_status};
use crate::{Mail, approvals, locks};

impl Mail {
    /// On return no one can receive or claim it, and the answer's figures are final. A repeating broadcast stops.
    pub async fn recall(&self, proof: Proof<can::PublishMail>, id: BroadcastId) -> Result<Broadcast> {
        let mut change = self.platform.begin(&proof).await?;
        let version = locks::broadcasts(change.db()).await?;
        let before = get(change.db(), id).await?;
        if matches!(before.status, BroadcastStatus::Draft | BroadcastStatus::Template) {
            return Err(wrong_status(&before, "only published mail can be recalled").into());
        }
        locks::against_visits(change.db()).await?;
        let stopped = sqlx::query_scalar!(
            "update broadcasts set status = 'recalled', withdrawn_at = coalesce(withdrawn_at, $2), version = $3
             where id = $1
                or (status in ('scheduled', 'awaiting_approval')
                    and series_key = (select series_key from broadcasts where id = $1))
             returning id",
            id.0,
            self.platform.now(),
            version,
        );
        let stopped = stopped.fetch_all(change.db()).await?;
        approvals::void_for_broadcasts(change.db(), &stopped).await?;
        let recalled = get(change.db(), id).await?;
        let entry = Entry::new("broadcast.recall", id).before(json!({"status": before.status}));
        change.commit(entry.after(json!({"status": recalled.status, "stats": recalled.stats})), recalled).await
    }
}
