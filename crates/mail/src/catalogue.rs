//! The items that mail may give.

use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    ItemId, Page, PageRequest, Problem,
    mail::{Action, Catalogue, Clearance, ItemIcon, RewardItem, RewardItemUpdate, rewards_of},
    page::Position,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor};

use crate::{Mail, locks};

impl Mail {
    pub async fn save_reward_item(
        &self,
        proof: Proof<can::ManageRewards>,
        id: ItemId,
        update: RewardItemUpdate,
    ) -> Result<RewardItem> {
        update.check()?;
        let mut change = self.platform.begin(&proof).await?;
        // No broadcast is judged by the old caps and goes live after the new ones.
        locks::broadcasts(change.db()).await?;
        let before = named(change.db(), [&id]).await?.items.pop();
        let revision = before.as_ref().map_or(0, |item| item.revision);
        if update.revision.is_some_and(|seen| seen != revision) {
            return Err(Problem::conflict("edit_conflict", format!("somebody else has saved {id} meanwhile")).into());
        }
        let kept = |limit: fn(&RewardItem) -> Option<i64>| before.as_ref().and_then(limit);
        let item = RewardItem {
            id,
            name: update.name,
            icon: update.icon.or(before.as_ref().map(|item| item.icon)).unwrap_or(ItemIcon::Gift),
            max_per_mail: update.max_per_mail,
            approval_above: update.approval_above.unwrap_or(kept(|item| item.approval_above)),
            daily_per_player: update.daily_per_player.unwrap_or(kept(|item| item.daily_per_player)),
            daily_per_agent: update.daily_per_agent.unwrap_or(kept(|item| item.daily_per_agent)),
            revision: revision + 1,
        };
        sqlx::query!(
            "insert into reward_items values ($1, $2, $3, $4, $5, $6, $7, $8)
             on conflict (id) do update set name = $2, icon = $3, max_per_mail = $4, approval_above = $5,
                 daily_per_player = $6, daily_per_agent = $7, revision = $8",
            item.id.as_str(),
            item.name,
            item.icon.as_str(),
            item.max_per_mail,
            item.approval_above,
            item.daily_per_player,
            item.daily_per_agent,
            item.revision,
        )
        .execute(change.db())
        .await?;
        change.commit(Entry::new("reward_item.save", &item.id).before(before).after(&item), item).await
    }

    pub async fn reward_items(&self, _: Proof<can::ReadBroadcasts>, page: PageRequest) -> Result<Page<RewardItem>> {
        let limit = page.limit()?;
        let after = page.after()?.map(|ItemPosition(id)| id.into_string()).unwrap_or_default();
        let items = load(self.platform.db(), None, &after, Some(limit as i64 + 1)).await?;
        Ok(Page::from_rows(items, limit, |item| ItemPosition(item.id.clone()), |item| item))
    }

    pub async fn catalogue(&self, _: Proof<can::ReadBroadcasts>) -> Result<Catalogue> {
        Ok(Catalogue { items: load(self.platform.db(), None, "", None).await? })
    }
}

pub(crate) async fn judge(db: &mut PgConnection, actions: &[Action]) -> Result<Clearance> {
    Ok(for_actions(db, actions).await?.judge(actions)?)
}

/// The part of the catalogue that these actions name.
pub(crate) async fn for_actions(db: &mut PgConnection, actions: &[Action]) -> Result<Catalogue> {
    let rewards = rewards_of(actions);
    let ids: Vec<_> = rewards.iter().map(|reward| &reward.item).collect();
    named(db, ids).await
}

pub(crate) async fn named(db: &mut PgConnection, ids: impl IntoIterator<Item = &ItemId>) -> Result<Catalogue> {
    let ids: Vec<_> = ids.into_iter().map(ItemId::as_str).collect();
    Ok(Catalogue { items: if ids.is_empty() { Vec::new() } else { load(db, Some(&ids), "", None).await? } })
}

async fn load(
    db: impl PgExecutor<'_>,
    ids: Option<&[&str]>,
    after: &str,
    limit: Option<i64>,
) -> Result<Vec<RewardItem>> {
    let rows = sqlx::query!(
        "select * from reward_items where ($1::text[] is null or id = any($1)) and id > $2 order by id limit $3",
        ids as _,
        after,
        limit,
    );
    let items = rows.map(|row| RewardItem {
        id: ItemId::from_stored(row.id),
        name: row.name,
        icon: row.icon.parse().unwrap_or(ItemIcon::Gift),
        max_per_mail: row.max_per_mail,
        approval_above: row.approval_above,
        daily_per_player: row.daily_per_player,
        daily_per_agent: row.daily_per_agent,
        revision: row.revision,
    });
    Ok(items.fetch_all(db).await?)
}

#[derive(Serialize, Deserialize)]
struct ItemPosition(ItemId);

impl Position for ItemPosition {
    const KIND: &'static str = "reward_items1";
}
