//! What to read, and as whom.

use std::time::Duration;

use fanfare_types::kafka::TopicContent;

use crate::{Columns, Connection};

#[derive(Clone)]
pub struct Settings {
    pub connection: Connection,
    pub group: String,
    pub sources: Vec<Source>,
    pub dead_letter_topic: String,
    /// A consumer that is held up for longer leaves its partitions to the others, until it can go on.
    pub longest_stall: Duration,
}

/// The topics of one kind.
#[derive(Clone, Debug)]
pub struct Source {
    pub kind: Kind,
    pub topics: Vec<String>,
    pub columns: Columns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Events,
    Posts,
    Follows,
}

impl Settings {
    pub const LONGEST_STALL: Duration = Duration::from_secs(60);
}

impl From<Kind> for TopicContent {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Events => Self::Events,
            Kind::Posts => Self::Posts,
            Kind::Follows => Self::Follows,
        }
    }
}
