//! The audit log. Entries are written by [`crate::Change::commit`], in the commit that they describe.

use chrono::{DateTime, Utc};
use fanfare_types::{
    Page, PageRequest,
    access::Ability,
    audit::{AuditEntry, AuditFilter},
    page::Position,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::PgConnection;

use crate::{Actor, Platform, Proof, Result, can};

#[derive(Debug)]
pub struct Entry {
    action: &'static str,
    object_id: String,
    before: Option<Value>,
    after: Option<Value>,
}

impl Entry {
    /// `action` is the kind of object and a verb, such as `broadcast.publish`.
    pub fn new(action: &'static str, object_id: impl ToString) -> Self {
        Self { action, object_id: object_id.to_string(), before: None, after: None }
    }

    pub fn before(self, state: impl Serialize) -> Self {
        Self { before: serde_json::to_value(state).ok(), ..self }
    }

    pub fn after(self, state: impl Serialize) -> Self {
        Self { after: serde_json::to_value(state).ok(), ..self }
    }

    pub(crate) fn user_id(&self) -> Option<String> {
        self.action.starts_with("user.").then(|| self.object_id.clone())
    }

    pub(crate) async fn write(self, db: &mut PgConnection, actor: &Actor, at: DateTime<Utc>) -> Result<()> {
        let (actor_kind, actor_id) = match actor {
            Actor::Staff(member) => ("staff", Some(member.id)),
            Actor::Key(key) => ("key", key.id),
            Actor::System => ("system", None),
        };
        sqlx::query!(
            "insert into audit_entries (at, actor_kind, actor_id, actor_name, action, object_kind, object_id, before, after)
             values ($1, $2, $3, $4, $5, split_part($5, '.', 1), $6, $7, $8)",
            at,
            actor_kind,
            actor_id,
            actor.name(),
            self.action,
            self.object_id,
            self.before,
            self.after,
        )
        .execute(db)
        .await?;
        Ok(())
    }
}

/// Keeps the entries about an object, but not which object it was or what it held.
pub async fn anonymise(db: &mut PgConnection, object_kind: &str, object_id: &str) -> Result<()> {
    sqlx::query!(
        "update audit_entries set object_id = '', before = null, after = null where object_kind = $1 and object_id = $2",
        object_kind,
        object_id,
    )
    .execute(db)
    .await?;
    Ok(())
}

impl Platform {
    /// Records that a staff member looked at something private. A repeat within ten minutes is the same look.
    pub async fn audit_look<P: Ability>(&self, proof: &Proof<P>, entry: Entry) -> Result<()> {
        let Actor::Staff(member) = proof.actor() else { return Ok(()) };
        let (mut db, now) = (self.db().acquire().await?, self.now());
        let is_recorded = sqlx::query_scalar!(
            r#"select exists (
                 select from audit_entries
                 where object_kind = split_part($1, '.', 1) and object_id = $2 and action = $1
                   and actor_kind = 'staff' and actor_id = $3 and at > $4::timestamptz - interval '10 minutes'
               ) as "exists!""#,
            entry.action,
            entry.object_id,
            member.id,
            now,
        )
        .fetch_one(&mut *db)
        .await?;
        if is_recorded { Ok(()) } else { entry.write(&mut db, proof.actor(), now).await }
    }

    /// Newest first.
    pub async fn audit_log(
        &self,
        _: Proof<can::ReadAudit>,
        filter: AuditFilter,
        page: PageRequest,
    ) -> Result<Page<AuditEntry>> {
        let limit = page.limit()?;
        let entries = sqlx::query_as!(
            AuditEntry,
            "select id, at, actor_kind, actor_name, action, object_kind, object_id, before, after
             from audit_entries
             where id < $1 and ($2::text is null or object_kind = $2) and ($3::text is null or object_id = $3)
             order by id desc limit $4",
            page.after()?.map_or(i64::MAX, |AuditPosition(id)| id),
            filter.object_kind,
            filter.object_id,
            limit as i64 + 1,
        )
        .fetch_all(self.db())
        .await?;
        Ok(Page::from_rows(entries, limit, |entry| AuditPosition(entry.id), |entry| entry))
    }
}

#[derive(Serialize, Deserialize)]
struct AuditPosition(i64);

impl Position for AuditPosition {
    const KIND: &'static str = "audit1";
}
