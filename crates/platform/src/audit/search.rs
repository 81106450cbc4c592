//! Reading the log, newest first.

use chrono::{DateTime, Utc};
use fanfare_types::{
    Page, PageRequest, Problem,
    audit::{AuditChoices, AuditEntry, AuditFilter, history_needs},
    limits,
    page::Position,
};
use futures::{Stream, stream};
use serde::{Deserialize, Serialize};

use super::Entry;
use crate::{Error, Platform, Proof, Result, can};

const ENTRIES_PER_BATCH: usize = 500;

impl Platform {
    pub async fn audit_log(
        &self,
        _: Proof<can::ReadAudit>,
        filter: AuditFilter,
        page: PageRequest,
    ) -> Result<Page<AuditEntry>> {
        self.search(&filter, page.after()?, page.limit()?).await
    }

    /// One object's entries, or without an id those of its whole kind.
    pub async fn history(
        &self,
        proof: Proof<can::ReadHistory>,
        kind: &str,
        id: Option<String>,
        page: PageRequest,
    ) -> Result<Page<AuditEntry>> {
        proof.actor().require(history_needs(kind))?;
        self.search(&AuditFilter::about(kind, id), page.after()?, page.limit()?).await
    }

    /// All that match, in batches of bounded size. Taking them away is itself recorded.
    pub async fn export_audit_log(
        &self,
        proof: Proof<can::ReadAudit>,
        filter: AuditFilter,
    ) -> Result<impl Stream<Item = Result<Vec<AuditEntry>>> + use<>> {
        let first = self.search(&filter, None, ENTRIES_PER_BATCH).await?;
        // The id may be a user's, and their purge would not find it here.
        let recorded = AuditFilter { object_id: filter.object_id.as_ref().map(|_| "…".into()), ..filter.clone() };
        self.begin(&proof).await?.commit(Entry::new("audit.export", "").after(recorded), ()).await?;
        let platform = self.clone();
        Ok(stream::try_unfold(Some(first), move |batch| {
            let (platform, filter) = (platform.clone(), filter.clone());
            async move {
                let Some(Page { items, next_cursor }) = batch else { return Ok::<_, Error>(None) };
                let next = match next_cursor.and(items.last().map(AuditPosition::of)) {
                    None => None,
                    after => Some(platform.search(&filter, after, ENTRIES_PER_BATCH).await?),
                };
                Ok(Some((items, next)))
            }
        }))
    }

    pub async fn audit_choices(&self, _: Proof<can::ReadAudit>) -> Result<AuditChoices> {
        let found = sqlx::query_file!("src/audit/choices.sql").fetch_one(self.db()).await?;
        let own_kinds = found.actions.iter().filter_map(|action| Some(action.split_once('.')?.0.to_owned()));
        let mut object_kinds: Vec<_> = own_kinds.chain(found.related_kinds).collect();
        object_kinds.sort();
        object_kinds.dedup();
        let actors = found.actors.into_iter().zip(found.actor_names).collect();
        Ok(AuditChoices { actors, actions: found.actions, object_kinds })
    }

    async fn search(
        &self,
        filter: &AuditFilter,
        after: Option<AuditPosition>,
        limit: usize,
    ) -> Result<Page<AuditEntry>> {
        if filter.from.zip(filter.until).is_some_and(|(from, until)| until <= from) {
            return Err(Problem::new(422, "ends_before_start", "the end must lie after the start").at("until").into());
        }
        let (after_time, after_id) = after.map(|AuditPosition(at, id)| (at, id)).unzip();
        after_time.into_iter().try_for_each(|time| limits::check_time("cursor", time))?;
        // One plan for all values could not drop the filters that are unset, nor choose the index of the rarest.
        let mut transaction = self.db().begin().await?;
        sqlx::query!("set local plan_cache_mode = force_custom_plan").execute(&mut *transaction).await?;
        let entries = sqlx::query_file_as!(
            AuditEntry,
            "src/audit/search.sql",
            filter.actor,
            filter.action,
            filter.object_kind,
            filter.object_id,
            filter.from,
            filter.until,
            after_time,
            after_id,
            limit as i64 + 1,
        );
        let entries = entries.fetch_all(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(Page::from_rows(entries, limit, AuditPosition::of, |entry| entry))
    }
}

#[derive(Serialize, Deserialize)]
struct AuditPosition(DateTime<Utc>, i64);

impl AuditPosition {
    fn of(entry: &AuditEntry) -> Self {
        Self(entry.at, entry.id)
    }
}

impl Position for AuditPosition {
    const KIND: &'static str = "audit2";
}
