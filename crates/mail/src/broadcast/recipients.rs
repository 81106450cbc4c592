use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    Page, PageRequest, UserId,
    limits::MAX_BATCH_ENTRIES,
    mail::{BroadcastId, Recipient, RecipientSearch},
    page::Position,
};
use serde::{Deserialize, Serialize};

use super::get;
use crate::Mail;

impl Mail {
    /// Those who have received a broadcast. They are known until it is swept away.
    pub async fn recipients(
        &self,
        proof: Proof<can::InspectMailboxes>,
        id: BroadcastId,
        search: RecipientSearch,
    ) -> Result<Page<Recipient>> {
        let page = PageRequest { limit: search.limit, cursor: search.cursor };
        let limit = page.limit_up_to(MAX_BATCH_ENTRIES)?;
        let index = get(self.platform.db(), id).await?.index;
        self.platform.audit_look(&proof, Entry::new("broadcast.view_recipients", id)).await?;
        let rows = sqlx::query!(
            r#"select user_key, u.id as "id!", delivered_at, read_at, claimed_at
               from receipts
               cross join lateral (select id from users where key = user_key and deleted_at is null offset 0) as u
               where index + 0 = $1 and user_key > $2 and (claimed_at is not null or not $3)
               order by user_key limit $4"#,
            index,
            page.after()?.map_or(0, |RecipientPosition(key)| key),
            search.claimed,
            limit as i64 + 1,
        );
        Ok(Page::from_rows(
            rows.fetch_all(self.platform.db()).await?,
            limit,
            |last| RecipientPosition(last.user_key),
            |row| Recipient {
                user: UserId::from_stored(row.id),
                delivered_at: row.delivered_at,
                read_at: row.read_at,
                claimed_at: row.claimed_at,
            },
        ))
    }
}

#[derive(Serialize, Deserialize)]
struct RecipientPosition(i64);

impl Position for RecipientPosition {
    const KIND: &'static str = "recipients1";
}
