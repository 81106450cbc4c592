//! Turns a message into entries, each of which asks for one action or says what is wrong with it. No I/O.

mod columns;
mod debezium;
mod json;
mod plain;
mod row;
mod values;

use chrono::{DateTime, Datelike, Utc};
use fanfare_types::{
    PostId, Problem, UserId,
    feed::{Follow, NewPost, PostEdit},
    limits::MAX_REQUEST_BYTES,
    ranking::FIRST_YEAR,
};
use rdkafka::{Message, message::BorrowedMessage};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

pub use self::columns::Columns;
use self::json::Object;
use crate::Source;

/// A message, out of the client's buffers.
pub struct Received {
    pub topic: String,
    pub partition: i32,
    pub offset: i64,
    pub millis: Option<i64>,
    pub key: Option<Vec<u8>>,
    pub value: Option<Vec<u8>>,
}

/// Where an entry is in its partition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub offset: i64,
    pub entry: usize,
}

pub struct Entry<'a> {
    pub message: &'a Received,
    pub place: Place,
    is_last: bool,
    /// The entry's own JSON, if the message is a batch.
    pub part: Option<&'a RawValue>,
    pub action: Result<Action, Problem>,
}

pub enum Action {
    Count(Box<RawValue>),
    Publish(Publication),
    Edit(PostId, PostEdit),
    Mirror(PostRow),
    Delete(PostId),
    Follow(Follow),
    Unfollow(Follow),
}

pub struct Publication {
    pub post: NewPost,
    /// If not, it has the message's.
    pub has_own_time: bool,
    /// A snapshot's row may be of a post that is known already.
    pub snapshot: Option<Box<PostRow>>,
}

/// The present state of a post in the customer's database.
#[derive(Clone)]
pub struct PostRow {
    pub id: PostId,
    pub author: UserId,
    pub edit: PostEdit,
    /// A change event may leave out a long value that did not change.
    pub whole: Result<NewPost, Problem>,
}

/// What decoding a message depends on.
struct Reading<'a> {
    source: &'a Source,
    message: &'a Received,
    now: DateTime<Utc>,
}

type Parts<'a> = Vec<(Option<&'a RawValue>, Result<Action, Problem>)>;

pub fn entries<'a>(source: &'a Source, message: &'a Received, now: DateTime<Utc>) -> Vec<Entry<'a>> {
    let parts = Reading { source, message, now }.parts().unwrap_or_else(|problem| vec![(None, Err(problem))]);
    let count = parts.len();
    let entries = parts.into_iter().enumerate().map(|(entry, (part, action))| Entry {
        message,
        place: Place { offset: message.offset, entry },
        is_last: entry + 1 == count,
        part,
        action,
    });
    entries.collect()
}

impl<'a> Reading<'a> {
    fn parts(&self) -> Result<Parts<'a>, Problem> {
        let whole = |actions: Vec<Action>| actions.into_iter().map(|action| (None, Ok(action))).collect();
        let Some(value) = &self.message.value else { return self.tombstone().map(Vec::from_iter).map(whole) };
        if value.len() > MAX_REQUEST_BYTES {
            return Err(Problem::new(413, "too_large", format!("a message holds at most {MAX_REQUEST_BYTES} bytes")));
        }
        let value: &RawValue = serde_json::from_slice(value).map_err(json::malformed)?;
        let object = Object::read(value)?;
        match debezium::envelope(&object) {
            Some((_, payload)) if payload.get() == "null" => self.tombstone().map(Vec::from_iter).map(whole),
            Some((schema, payload)) => self.change(&Object::read(payload)?, Some(schema)).map(whole),
            None if debezium::is_change(&object) => self.change(&object, None).map(whole),
            None => self.plain(value, &object),
        }
    }

    /// Stands in for a time that is left out, so that neither lag nor a replay moves things to another day.
    fn time(&self) -> DateTime<Utc> {
        let stamped = self.message.millis.and_then(DateTime::from_timestamp_millis);
        stamped.filter(|time| time.year() >= FIRST_YEAR).map_or(self.now, |time| time.min(self.now))
    }

    fn count(&self, event: &RawValue) -> Result<Action, Problem> {
        let object = Object::read(event)?;
        Ok(Action::Count(match object.get("occurred_at") {
            Some(_) => event.to_owned(),
            None => json::with_member(event, &object, "occurred_at", &json::raw(&self.time()))?,
        }))
    }

    /// A post without an id gets one that follows from where it is, and so is the same at every delivery.
    fn publication(&self, mut post: NewPost, entry: usize) -> Result<Publication, Problem> {
        post.check(self.now)?;
        let Received { topic, partition, offset, millis, .. } = self.message;
        post.id.get_or_insert_with(|| {
            let hash = Sha256::digest(format!("{topic}/{partition}/{offset}/{entry}/{}", millis.unwrap_or_default()));
            PostId::from_stored(hash[..16].iter().map(|byte| format!("{byte:02x}")).collect())
        });
        let has_own_time = post.created_at.is_some();
        post.created_at.get_or_insert(self.time());
        Ok(Publication { post, has_own_time, snapshot: None })
    }
}

impl Received {
    pub fn size(&self) -> usize {
        self.key.iter().chain(&self.value).map(Vec::len).sum()
    }
}

impl From<&BorrowedMessage<'_>> for Received {
    fn from(message: &BorrowedMessage<'_>) -> Self {
        Self {
            topic: message.topic().to_owned(),
            partition: message.partition(),
            offset: message.offset(),
            millis: message.timestamp().to_millis(),
            key: message.key().map(Vec::from),
            value: message.payload().map(Vec::from),
        }
    }
}

impl Place {
    pub fn of(offset: i64) -> Self {
        Self { offset, entry: 0 }
    }
}

impl Entry<'_> {
    pub fn next_place(&self) -> Place {
        if self.is_last {
            Place::of(self.place.offset + 1)
        } else {
            Place { entry: self.place.entry + 1, ..self.place }
        }
    }
}
