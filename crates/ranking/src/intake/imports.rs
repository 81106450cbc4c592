//! Imports: batches of history whose ids never expire, and which are kept so that they can be taken out again.

use fanfare_platform::{Proof, Result, audit::Entry, background::Follower, can, monitor::Meter};
use fanfare_types::{
    Page, PageRequest, Problem, limits,
    page::Position,
    ranking::{BatchOutcome, EventBatch, Import, ImportStatus, MAX_IMPORT_NAME_CHARS, MetricsBatch, NewImport},
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor};

use super::{
    batch::{Batch, deltas_of, new_facts},
    event_ids,
};
use crate::{
    Ranking,
    rules::{entry, span::time_of},
    store::inbox::{self, Sequencer},
};

impl Ranking {
    pub async fn begin_import(&self, proof: Proof<can::WriteEvents>, import: NewImport) -> Result<Import> {
        limits::check_required_text("name", &import.name, MAX_IMPORT_NAME_CHARS)?;
        let mut change = self.platform.begin(&proof).await?;
        let id = sqlx::query_scalar!(
            "insert into imports (name, author, created_at, position)
             select $1, $2, $3, value from counters where name = 'ranking_log'
             returning id",
            import.name,
            proof.actor().name(),
            change.now(),
        );
        let id = id.fetch_one(change.db()).await?;
        let import = find(change.db(), id).await?;
        change.commit(Entry::new("import.begin", id).after(&import.name), import).await
    }

    pub async fn import_events(
        &self,
        proof: Proof<can::WriteEvents>,
        id: i64,
        sent: EventBatch,
    ) -> Result<BatchOutcome> {
        let batch = self.read_events(sent.events.checked("events")?, true).await?;
        self.add_to_import(proof, id, batch).await
    }

    pub async fn import_metrics(
        &self,
        proof: Proof<can::WriteEvents>,
        id: i64,
        sent: MetricsBatch,
    ) -> Result<BatchOutcome> {
        let (entries, now) = (sent.metrics.checked("metrics")?, self.platform.now());
        let batch = Batch(entries.iter().map(|entry| entry::read_daily_metrics(entry, now)).collect());
        self.add_to_import(proof, id, batch).await
    }

    /// Newest first.
    pub async fn imports(&self, _: Proof<can::ReadRankings>, page: PageRequest) -> Result<Page<Import>> {
        let limit = page.limit()?;
        let newest = page.after()?.map_or(i64::MAX, |ImportPosition(id)| id.saturating_sub(1));
        let imports = from_newest(self.platform.db(), newest, limit + 1).await?;
        Ok(Page::from_rows(imports, limit, |import| ImportPosition(import.id), |import| import))
    }

    async fn add_to_import(&self, proof: Proof<can::WriteEvents>, id: i64, batch: Batch) -> Result<BatchOutcome> {
        let mut change = self.platform.begin(&proof).await?;
        // The share lock makes an undo wait for this batch, and so find it.
        sqlx::query!("select from imports where id = $1 for key share", id).execute(change.db()).await?;
        if find(change.db(), id).await?.status != ImportStatus::Counted {
            return Err(Problem::conflict("import_undone", "this import was undone: begin a new one").into());
        }
        // Ids that an undo is about to forget would make the same rows look like duplicates, and then vanish.
        wait_for_undoing(change.db()).await?;

        let facts: Vec<_> = batch.facts().collect();
        let verdicts = event_ids::remember(change.db(), &facts, None).await?;
        let new = new_facts(&facts, &verdicts);
        let deltas = deltas_of(&new);
        inbox::append(change.db(), &deltas).await?;
        let outcome = batch.outcome(&mut verdicts.into_iter());
        let quarters = new.iter().map(|fact| fact.slot.quarter());
        sqlx::query_file!(
            "src/intake/add_to_import.sql",
            id,
            &new.iter().map(|fact| fact.fingerprint).collect::<Vec<_>>(),
            serde_json::to_string(&deltas)?,
            outcome.duplicates as i64,
            outcome.rejected.len() as i64,
            quarters.clone().min().map(time_of),
            quarters.max().map(time_of),
        )
        .execute(change.db())
        .await?;
        let outcome = change.commit(Entry::new("import.add", id).after(outcome.accepted), outcome).await?;
        self.platform.count(Meter::Events, outcome.accepted);
        self.platform.wake(Sequencer::NAME);
        Ok(outcome)
    }
}

pub(super) async fn find(db: &mut PgConnection, id: i64) -> Result<Import> {
    let import = from_newest(db, id, 1).await?.pop().filter(|import| import.id == id);
    Ok(import.ok_or_else(|| Problem::not_found("import_not_found", format!("there is no import {id}")))?)
}

pub(super) async fn wait_for_undoing(db: &mut PgConnection) -> Result<()> {
    let undoing = sqlx::query_scalar!("select id from imports where status = 'undoing' limit 1");
    match undoing.fetch_optional(db).await? {
        Some(id) => {
            Err(Problem::too_fast(1, format!("import {id} is being undone: try again when that is done")).into())
        }
        None => Ok(()),
    }
}

async fn from_newest(db: impl PgExecutor<'_>, newest: i64, limit: usize) -> Result<Vec<Import>> {
    let rows = sqlx::query!("select * from imports where id <= $1 order by id desc limit $2", newest, limit as i64);
    let imports = rows.map(|row| Import {
        id: row.id,
        name: row.name,
        author: row.author,
        created_at: row.created_at,
        status: match row.status.as_str() {
            "counted" => ImportStatus::Counted,
            "undoing" => ImportStatus::Undoing,
            _ => ImportStatus::Undone,
        },
        accepted: row.accepted,
        duplicates: row.duplicates,
        rejected: row.rejected,
        first_at: row.first_at,
        last_at: row.last_at,
    });
    Ok(imports.fetch_all(db).await?)
}

#[derive(Serialize, Deserialize)]
struct ImportPosition(i64);

impl Position for ImportPosition {
    const KIND: &'static str = "imports1";
}
