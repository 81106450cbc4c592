//! Applies a partition's messages in order, from its bookmark on.

mod operations;

use std::collections::BTreeSet;

use fanfare_platform::{Error, Result, bookmark::Move};
use fanfare_types::Problem;
use rdkafka::consumer::Consumer;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::operations::{Operations, Outcome};
use crate::{
    Intake, Source,
    connection::off_thread,
    dead_letters::{self, DeadLetter},
    decode::{self, Entry, Place, Received},
    offsets,
};

/// The follows of a run name twice as many users, which is a full batch.
const MAX_RUN: usize = fanfare_types::limits::MAX_BATCH_ENTRIES / 2;

/// Messages of one partition with rising offsets, over all the attempts to apply them.
pub struct Partition<'a> {
    intake: &'a Intake,
    source: &'a Source,
    messages: &'a [Received],
    name: String,
    bookmark: Bookmark,
    /// Stored as dead letters by this or an earlier attempt.
    buried: BTreeSet<Place>,
    latest_millis: i64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Bookmark {
    next: Place,
    /// No message before `next` has a later timestamp.
    latest_millis: i64,
}

impl<'a> Partition<'a> {
    pub fn new(intake: &'a Intake, source: &'a Source, messages: &'a [Received]) -> Self {
        let name = format!("kafka/{}/{}/{}", intake.settings.group, messages[0].topic, messages[0].partition);
        let latest_millis = messages.iter().filter_map(|message| message.millis).max().unwrap_or_default();
        Self { intake, source, messages, name, bookmark: Bookmark::default(), buried: BTreeSet::new(), latest_millis }
    }

    /// After an error it can be called again.
    pub async fn apply(&mut self) -> Result<()> {
        self.find_bookmark().await?;
        let (messages, start, now) = (self.messages, self.bookmark.next, self.intake.backend.platform.now());
        let mut run: Vec<Entry<'a>> = Vec::new();
        for message in &messages[messages.partition_point(|message| message.offset < start.offset)..] {
            for entry in decode::entries(self.source, message, now) {
                if run.len() == MAX_RUN || !operations::can_join(&run, &entry) {
                    self.apply_run(&std::mem::take(&mut run)).await?;
                }
                run.extend((entry.place >= start).then_some(entry));
            }
        }
        self.apply_run(&run).await?;
        let end = Place::of(messages[messages.len() - 1].offset + 1);
        if self.bookmark.next < end { self.move_to(end).await } else { Ok(()) }
    }

    async fn find_bookmark(&mut self) -> Result<()> {
        let stored = self.intake.backend.platform.bookmark(&self.name).await?;
        self.bookmark = stored.map(serde_json::from_value).transpose()?.unwrap_or_default();
        if self.is_another_log().await? {
            tracing::warn!(partition = self.name, "the partition has been created anew, or has lost messages");
            self.move_to(Place::of(self.messages[0].offset)).await?;
        }
        Ok(())
    }

    /// A topic that was deleted and created again reuses its offsets. Its messages must not pass for redeliveries.
    async fn is_another_log(&self) -> Result<bool> {
        let Bookmark { next, latest_millis } = self.bookmark;
        let passed = &self.messages[..self.messages.partition_point(|message| message.offset < next.offset)];
        let Some(first) = passed.first() else { return Ok(false) };
        if passed.iter().any(|message| message.millis > Some(latest_millis)) {
            return Ok(true);
        }
        let (client, topic, partition) = (self.intake.observer.clone(), first.topic.clone(), first.partition);
        let (_, end) = off_thread(move || Ok(client.fetch_watermarks(&topic, partition, offsets::TIMEOUT)?)).await?;
        Ok(end < next.offset)
    }

    /// What is refused as a whole is halved, until the entry at fault stands alone.
    async fn apply_run(&mut self, run: &[Entry<'a>]) -> Result<()> {
        let unreadable = run.iter().filter_map(|entry| Some((entry, entry.action.as_ref().err()?.clone())));
        self.bury(unreadable.collect()).await?;
        let mut parts = vec![run];
        while let Some(part) = parts.pop() {
            let Some(end) = part.last().map(Entry::next_place) else { continue };
            let (entries, actions): (Vec<_>, Vec<_>) =
                part.iter().filter_map(|entry| Some((entry, entry.action.as_ref().ok()?))).unzip();
            let operations = Operations { backend: &self.intake.backend, step: self.step_to(end) };
            let refused = match operations.apply(&actions).await {
                Ok(Outcome::Moved) => {
                    self.bookmark = self.bookmark_at(end);
                    continue;
                }
                Ok(Outcome::Stayed(refused)) => refused,
                Err(Error::Refused(problem)) if is_final(&problem) && entries.len() == 1 => vec![(0, problem)],
                Err(Error::Refused(problem)) if is_final(&problem) => {
                    let (first, second) = part.split_at(part.len() / 2);
                    parts.extend([second, first]);
                    continue;
                }
                Err(error) => return Err(error),
            };
            self.bury(refused.into_iter().map(|(index, problem)| (entries[index], problem)).collect()).await?;
            self.move_to(end).await?;
        }
        Ok(())
    }

    async fn bury(&mut self, mut refused: Vec<(&Entry<'a>, Problem)>) -> Result<()> {
        refused.retain(|(entry, _)| !self.buried.contains(&entry.place));
        let Some((_, first)) = refused.first() else { return Ok(()) };
        let letters = refused.iter().map(|(entry, problem)| DeadLetter::of(entry, problem)).collect();
        dead_letters::store(&self.intake.producer, &self.intake.settings.dead_letter_topic, letters).await?;
        tracing::warn!(partition = self.name, count = refused.len(), first_code = first.code, "stored dead letters");
        self.buried.extend(refused.iter().map(|(entry, _)| entry.place));
        Ok(())
    }

    async fn move_to(&mut self, next: Place) -> Result<()> {
        self.step_to(next).alone(&self.intake.backend.platform).await?;
        self.bookmark = self.bookmark_at(next);
        Ok(())
    }

    fn step_to(&self, next: Place) -> Move {
        Move { name: self.name.clone(), from: json!(self.bookmark), to: json!(self.bookmark_at(next)) }
    }

    fn bookmark_at(&self, next: Place) -> Bookmark {
        Bookmark { next, latest_millis: self.latest_millis.max(self.bookmark.latest_millis) }
    }
}

/// Whether the entry is at fault, rather than the moment.
fn is_final(problem: &Problem) -> bool {
    problem.status < 500 && problem.status != 429
}
