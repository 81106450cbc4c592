use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    Page, PageRequest,
    mail::{
        Action, Audience, Broadcast, BroadcastId, BroadcastSearch, BroadcastStats, BroadcastStatus, MailSummary,
        NewBroadcast, Repeat, Translations, rewards_of,
    },
    page::{MAX_LIMIT, Position},
};
use serde::{Deserialize, Serialize};
use sqlx::{PgExecutor, types::Json};

use crate::Mail;

impl Mail {
    pub async fn broadcast(&self, _: Proof<can::ReadBroadcasts>, id: BroadcastId) -> Result<Broadcast> {
        get(self.platform.db(), id).await
    }

    /// Newest first.
    pub async fn broadcasts(&self, _: Proof<can::ReadBroadcasts>, search: BroadcastSearch) -> Result<Page<Broadcast>> {
        let page = PageRequest { limit: search.limit, cursor: search.cursor };
        let limit = page.limit()?;
        let ids = sqlx::query_scalar!(
            "select id from broadcasts
             where id < $1 and coalesce(status = $2, status <> 'template')
               and ($3::text is null or strpos(lower(title), lower($3)) > 0 or 'common' || index = $3)
             order by id desc limit $4",
            page.after()?.map_or(i64::MAX, |BroadcastPosition(id)| id),
            search.status.map(BroadcastStatus::as_str),
            search.text,
            limit as i64 + 1,
        );
        let broadcasts = load(self.platform.db(), &ids.fetch_all(self.platform.db()).await?).await?;
        Ok(Page::from_rows(broadcasts, limit, |last| BroadcastPosition(last.id.0), |broadcast| broadcast))
    }

    /// Those that are or will be out between the two times: the hundred that start last.
    pub async fn broadcasts_between(
        &self,
        _: Proof<can::ReadBroadcasts>,
        from: DateTime<Utc>,
        to: DateTime<Utc>,
    ) -> Result<Vec<Broadcast>> {
        let ids = sqlx::query_scalar!(
            "select id from broadcasts
             where (index is not null or status in ('scheduled', 'awaiting_approval'))
               and coalesce(went_live_at, starts_at, created_at) < $2 and least(expires_at, withdrawn_at, 'infinity') > $1
             order by coalesce(went_live_at, starts_at, created_at) desc limit $3",
            from,
            to,
            MAX_LIMIT as i64,
        );
        load(self.platform.db(), &ids.fetch_all(self.platform.db()).await?).await
    }

    pub async fn summary(&self, _: Proof<can::ReadBroadcasts>) -> Result<MailSummary> {
        let summary = sqlx::query_as!(
            MailSummary,
            r#"select (select count(*) from broadcasts where status = 'live') as "live!",
                      (select count(*) from broadcasts where status = 'scheduled') as "scheduled!",
                      (select count(*) from mail_approvals where is_open) as "awaiting_approval!""#,
        );
        Ok(summary.fetch_one(self.platform.db()).await?)
    }
}

pub(crate) async fn get(db: impl PgExecutor<'_>, id: BroadcastId) -> Result<Broadcast> {
    Ok(load(db, &[id.0]).await?.pop().ok_or_else(|| id.not_found())?)
}

async fn load(db: impl PgExecutor<'_>, ids: &[i64]) -> Result<Vec<Broadcast>> {
    let mut broadcasts = Vec::new();
    for row in sqlx::query_file!("src/broadcast/find.sql", ids).fetch_all(db).await? {
        broadcasts.push(Broadcast {
            id: BroadcastId(row.id),
            index: row.index,
            status: row.status.parse()?,
            revision: row.revision,
            paid: rewards_of(&row.actions).iter().map(|reward| reward.times(row.claimed)).collect(),
            mail: NewBroadcast {
                title: row.title,
                content: row.content,
                translations: row.translations.0,
                actions: row.actions.0,
                audience: row.audience.map(|audience| audience.0),
                starts_at: row.starts_at,
                valid_until: row.valid_until,
                expires_at: row.expires_at,
                repeat: row.repeat.map(|repeat| repeat.0),
            },
            again_of: row.again_of.map(BroadcastId),
            author: row.author,
            created_at: row.created_at,
            went_live_at: row.went_live_at,
            withdrawn_at: row.withdrawn_at,
            stats: BroadcastStats { delivered: row.delivered, read: row.read, claimed: row.claimed },
        });
    }
    Ok(broadcasts)
}

#[derive(Serialize, Deserialize)]
struct BroadcastPosition(i64);

impl Position for BroadcastPosition {
    const KIND: &'static str = "broadcasts1";
}
