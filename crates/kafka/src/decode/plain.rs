//! Messages in the API's JSON: one entry, or a batch of them. Posts and follows may also name an `action`.

use fanfare_types::{PostId, Problem, feed::PostEdit, kafka::TopicContent, ranking::Entries};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Action, Parts, Reading,
    json::{self, Object},
};
use crate::Kind;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deletion {
    id: PostId,
}

impl<'a> Reading<'a> {
    pub(super) fn plain(&self, value: &'a RawValue, object: &Object<'a>) -> Result<Parts<'a>, Problem> {
        let list = TopicContent::from(self.source.kind).as_str();
        let Some(batch) = object.get(list).filter(|_| !object.has("id")) else {
            return Ok(vec![(None, self.action(value, 0))]);
        };
        if object.0.len() > 1 {
            return Err(json::malformed(format!("a batch has no other field than {list}")));
        }
        // This stops collecting at the limit.
        json::decode::<Entries>(batch)?.checked(list)?;
        let entries = json::decode::<Vec<&RawValue>>(batch)?.into_iter().enumerate();
        Ok(entries.map(|(index, entry)| (Some(entry), self.action(entry, index))).collect())
    }

    fn action(&self, entry: &RawValue, index: usize) -> Result<Action, Problem> {
        if self.source.kind == Kind::Events {
            return self.count(entry);
        }
        let mut object = Object::read(entry)?;
        let Some(action) = object.0.remove("action") else {
            return match self.source.kind {
                Kind::Posts => self.publication(json::decode(entry)?, index).map(Action::Publish),
                _ => json::decode(entry).map(Action::Follow),
            };
        };
        match (self.source.kind, json::text(action).as_deref()) {
            (Kind::Posts, Some("edit")) => {
                let id = object.0.remove("id").ok_or_else(|| json::malformed("missing field `id`"))?;
                Ok(Action::Edit(json::decode(id)?, json::decode::<PostEdit>(&json::raw(&object.0))?))
            }
            (Kind::Posts, Some("delete")) => Ok(Action::Delete(json::decode::<Deletion>(&json::raw(&object.0))?.id)),
            (Kind::Posts, _) => Err(json::malformed("action is \"edit\" or \"delete\", or is left out")),
            (_, Some("unfollow")) => json::decode(&json::raw(&object.0)).map(Action::Unfollow),
            _ => Err(json::malformed("action is \"unfollow\", or is left out")),
        }
    }
}
