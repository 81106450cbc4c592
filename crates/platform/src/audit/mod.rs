//! The audit log. Entries are written by [`crate::Change::commit`], in the commit that they describe.

mod search;

use chrono::{DateTime, Utc};
use fanfare_types::access::Ability;
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;

use crate::{Actor, Platform, Proof, Result};

/// Operations leave secrets out of their entries. Should one forget, text in a field that ends so is still not kept.
const SECRET_FIELDS: [&str; 4] = ["secret", "password", "token", "_hash"];

#[derive(Debug)]
pub struct Entry {
    action: &'static str,
    object_id: String,
    related: Option<(&'static str, String)>,
    before: Option<Value>,
    after: Option<Value>,
}

impl Entry {
    /// `action` is the kind of object and a verb, such as `broadcast.publish`.
    pub fn new(action: &'static str, object_id: impl ToString) -> Self {
        Self { action, object_id: object_id.to_string(), related: None, before: None, after: None }
    }

    /// Shows the entry in a second object's history too, to all who may read that.
    pub fn also_about(self, kind: &'static str, id: Option<impl ToString>) -> Self {
        Self { related: id.map(|id| (kind, id.to_string())), ..self }
    }

    /// The log compares the two states field by field, so give them the same shape.
    pub fn before(self, state: impl Serialize) -> Self {
        Self { before: recorded(state), ..self }
    }

    pub fn after(self, state: impl Serialize) -> Self {
        Self { after: recorded(state), ..self }
    }

    pub(crate) fn user_id(&self) -> Option<String> {
        self.action.starts_with("user.").then(|| self.object_id.clone())
    }

    pub(crate) async fn write(self, db: &mut PgConnection, actor: &Actor, at: DateTime<Utc>) -> Result<()> {
        let (related_kind, related_id) = self.related.unzip();
        sqlx::query!(
            "insert into audit_entries
                 (at, actor, actor_name, action, object_kind, object_id, related_kind, related_id, before, after)
             values ($1, $2, $3, $4, split_part($4, '.', 1), $5, $6, $7, $8, $9)",
            at,
            in_the_log(actor),
            actor.name(),
            self.action,
            self.object_id,
            related_kind,
            related_id,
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
        "update audit_entries set object_id = '', related_kind = null, related_id = null, before = null, after = null
         where object_kind = $1 and object_id = $2",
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
        if !proof.actor().is_staff() {
            return Ok(());
        }
        let (mut db, now) = (self.db().acquire().await?, self.now());
        let is_recorded = sqlx::query_scalar!(
            r#"select exists (
                 select from audit_entries
                 where object_id = $2 and action = $1 and actor = $3 and at > $4::timestamptz - interval '10 minutes'
               ) as "exists!""#,
            entry.action,
            entry.object_id,
            in_the_log(proof.actor()),
            now,
        )
        .fetch_one(&mut *db)
        .await?;
        if is_recorded { Ok(()) } else { entry.write(&mut db, proof.actor(), now).await }
    }
}

fn in_the_log(actor: &Actor) -> String {
    let (kind, id) = match actor {
        Actor::Staff(member) => ("staff", Some(member.id)),
        Actor::Key(key) => ("key", key.id),
        Actor::User(_) => ("user", None),
        Actor::System => ("system", None),
    };
    id.map_or_else(|| format!("{kind}:{}", actor.name()), |id| format!("{kind}:{id}"))
}

fn recorded(state: impl Serialize) -> Option<Value> {
    let mut state = serde_json::to_value(state).ok()?;
    hide_secrets(&mut state);
    Some(state)
}

fn hide_secrets(state: &mut Value) {
    match state {
        Value::Array(items) => items.iter_mut().for_each(hide_secrets),
        Value::Object(members) => {
            for (name, member) in members {
                if member.is_string() && SECRET_FIELDS.iter().any(|ending| name.ends_with(ending)) {
                    *member = "•••".into();
                }
                hide_secrets(member);
            }
        }
        _ => {}
    }
}
