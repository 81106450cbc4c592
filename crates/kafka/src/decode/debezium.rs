//! Debezium's change events, and tombstones.

use std::collections::BTreeMap;

use fanfare_types::{
    PostId, Problem,
    feed::{Follow, NewPost, PostEdit},
};
use serde_json::value::RawValue;

use super::{
    Action, PostRow, Publication, Reading,
    json::{self, Object},
    row::Row,
    values::Schema,
};
use crate::Kind;

/// The schema and the payload, if the converter has wrapped the two.
pub fn envelope<'a>(object: &Object<'a>) -> Option<(&'a RawValue, &'a RawValue)> {
    Some((*object.0.get("schema")?, *object.0.get("payload")?)).filter(|_| object.0.len() == 2)
}

/// An event in the API's JSON may have any other field, but it has an `id`.
pub fn is_change(object: &Object<'_>) -> bool {
    object.has("op") && (object.has("source") || object.has("after")) && !object.has("id")
}

impl Reading<'_> {
    pub(super) fn change(&self, event: &Object<'_>, schema: Option<&RawValue>) -> Result<Vec<Action>, Problem> {
        let schema: Option<Schema> = schema.map(json::decode).transpose()?.flatten();
        let row = |name| event.get(name).map(|row| self.row(row, schema.as_ref().and_then(|it| it.field(name))));
        let before = row("before").transpose()?;
        let operation = event.get("op").and_then(json::text).unwrap_or_default();
        let after = match operation.as_str() {
            "c" | "r" | "u" => row("after").ok_or_else(|| json::malformed("the change event has no `after`"))??,
            // Counted events stay counted: an outbox's rows are deleted once they are sent.
            "d" | "t" if self.source.kind == Kind::Events => return Ok(Vec::new()),
            "d" => return Ok(vec![before.and_then(|row| self.removal(&row)).ok_or_else(unknown_deletion)?]),
            "t" => return Err(Problem::new(422, "truncate", "a table was truncated, which deletes nothing here")),
            _ => return Err(json::malformed("a change event was expected, whose op is c, r, u or d")),
        };
        after.check_mapping()?;
        Ok(match self.source.kind {
            Kind::Events => vec![self.count(&event_of(&after)?)?],
            Kind::Posts if after.is_deleted()? => vec![Action::Delete(after.required("id")?)],
            Kind::Posts => vec![self.post(&after, &operation)?],
            Kind::Follows => {
                let follow = follow_of(&after)?;
                let replaced = before.as_ref().and_then(former_follow).filter(|former| *former != follow);
                let action = if after.is_deleted()? { Action::Unfollow(follow) } else { Action::Follow(follow) };
                replaced.map(Action::Unfollow).into_iter().chain([action]).collect()
            }
        })
    }

    /// A key that does not say what to remove is passed over: the delete event before it has said so.
    pub(super) fn tombstone(&self) -> Result<Option<Action>, Problem> {
        if self.source.kind == Kind::Events {
            return Ok(None);
        }
        let key = self.message.key.as_deref().ok_or_else(|| json::malformed("a tombstone needs a key"))?;
        let (schema, payload) = match serde_json::from_slice::<&RawValue>(key) {
            Ok(key) => Object::read(key)
                .ok()
                .and_then(|it| envelope(&it))
                .map_or((None, Some(key)), |(schema, key)| (json::decode::<Schema>(schema).ok(), Some(key))),
            Err(_) => (None, None),
        };
        if let Some(row) = payload.and_then(|payload| self.row(payload, schema.as_ref()).ok()) {
            return Ok(self.removal(&row));
        }
        if self.source.kind == Kind::Follows {
            return Err(json::malformed("the key of a follow's tombstone is a JSON object"));
        }
        let id = match payload {
            Some(payload) => json::text(payload).unwrap_or_else(|| payload.get().to_owned()),
            None => str::from_utf8(key).map_err(json::malformed)?.to_owned(),
        };
        Ok(Some(Action::Delete(PostId::new(id).map_err(json::malformed)?)))
    }

    fn removal(&self, row: &Row<'_>) -> Option<Action> {
        match self.source.kind {
            Kind::Follows => former_follow(row).map(Action::Unfollow),
            _ => row.required("id").ok().map(Action::Delete),
        }
    }

    fn post(&self, row: &Row<'_>, operation: &str) -> Result<Action, Problem> {
        row.check_column("body")?;
        let (id, author): (PostId, _) = (row.required("id")?, row.required("author")?);
        let (body, data) = (row.optional::<String>("body")?.unwrap_or_default(), row.optional("data")?);
        let post = NewPost { id: Some(id.clone()), author, body, data, created_at: row.optional("created_at")? };
        let publication = self.publication(post, 0)?;
        let post = &publication.post;
        let edit = PostEdit {
            body: row.tells("body").then(|| post.body.clone()),
            data: row.tells("data").then(|| post.data.clone()),
        };
        let detail = "the change event leaves out a long value: give the table REPLICA IDENTITY FULL";
        let whole = match row.withholds("body") || row.withholds("data") {
            true => Err(Problem::new(422, "value_unavailable", detail)),
            false => Ok(post.clone()),
        };
        let state = PostRow { id, author: post.author.clone(), edit, whole };
        Ok(match operation {
            "c" if state.whole.is_ok() => Action::Publish(publication),
            "r" if state.whole.is_ok() => {
                Action::Publish(Publication { snapshot: Some(Box::new(state)), ..publication })
            }
            _ => Action::Mirror(state),
        })
    }

    fn row<'b>(&'b self, json: &'b RawValue, schema: Option<&'b Schema>) -> Result<Row<'b>, Problem> {
        Ok(Row { values: Object::read(json)?, schema, columns: &self.source.columns })
    }
}

fn event_of(row: &Row<'_>) -> Result<Box<RawValue>, Problem> {
    let fields = Kind::Events.fields().iter().map(|field| Ok((*field, row.json(field)?)));
    Ok(json::raw(&fields.collect::<Result<BTreeMap<_, _>, Problem>>()?))
}

fn follow_of(row: &Row<'_>) -> Result<Follow, Problem> {
    Ok(Follow { follower: row.required("follower")?, followee: row.required("followee")? })
}

/// Postgres logs only a deleted row's key by default, and a column that cannot be null then comes as its type's zero.
fn former_follow(row: &Row<'_>) -> Option<Follow> {
    let is_zero = |id: &str| id.bytes().all(|byte| b"0-".contains(&byte));
    follow_of(row).ok().filter(|follow| !is_zero(follow.follower.as_str()) || !is_zero(follow.followee.as_str()))
}

fn unknown_deletion() -> Problem {
    let detail = "the delete event does not say what was deleted: give the table REPLICA IDENTITY FULL";
    Problem::new(422, "missing_column", detail)
}
