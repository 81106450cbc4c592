//! Mail: broadcasts, mailboxes and claims.

use fanfare_platform::{Platform, background::Background};

#[derive(Clone)]
pub struct Mail;

impl Mail {
    pub fn new(_: Platform) -> Self {
        Self
    }

    pub fn register(&self, _: &mut Background) {}
}
