//! The Kafka topics that Fanfare reads, as the console shows them.

use serde::{Deserialize, Serialize};

use crate::access::named;

named! {
    /// What a topic carries.
    TopicContent as "content" {
        Events = "events",
        Posts = "posts",
        Follows = "follows",
        DeadLetters = "dead_letters",
    }
}

named! {
    /// `Paused`: a consumer cannot store what it has read. `Unwatched`: no worker reports on the topic.
    TopicState as "state" {
        Working = "working",
        Missing = "missing",
        Unreachable = "unreachable",
        Paused = "paused",
        Unwatched = "unwatched",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KafkaTopic {
    pub name: String,
    pub content: TopicContent,
    pub state: TopicState,
    /// The lag, or how many dead letters there are, as last seen.
    pub waiting: Option<i64>,
    pub cause: Option<String>,
}

impl KafkaTopic {
    pub fn lag(&self) -> i64 {
        self.waiting.unwrap_or_default() - self.dead_letters()
    }

    pub fn dead_letters(&self) -> i64 {
        self.waiting.filter(|_| self.content == TopicContent::DeadLetters).unwrap_or_default()
    }
}
