//! Feeds: follows, posts, fan-out and reads.

use fanfare_platform::{Platform, background::Background};

#[derive(Clone)]
pub struct Feed;

impl Feed {
    pub fn new(_: Platform) -> Self {
        Self
    }

    pub fn register(&self, _: &mut Background) {}
}
