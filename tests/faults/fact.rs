//! What the load knows about one thing that can be so or not, such as a follow.

use std::fmt;
use std::time::Instant;

#[derive(Clone, Copy, Default)]
pub enum Fact {
    /// Nobody has tried to make it so.
    #[default]
    Never,
    /// A change is under way, or was given up without an answer. It may take effect at any time, or never.
    InDoubt,
    Acknowledged {
        is_so: bool,
        at: Instant,
    },
}

impl Fact {
    pub fn now(is_so: bool) -> Self {
        Self::Acknowledged { is_so, at: Instant::now() }
    }

    /// What has certainly held from that moment until now.
    pub fn since(self, moment: Instant) -> Option<bool> {
        match self {
            Self::Never => Some(false),
            Self::InDoubt => None,
            Self::Acknowledged { is_so, at } => (at <= moment).then_some(is_so),
        }
    }

    pub fn known(self) -> Option<bool> {
        self.since(Instant::now())
    }
}

impl fmt::Debug for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Never => f.write_str("never"),
            Self::InDoubt => f.write_str("in doubt"),
            Self::Acknowledged { is_so, at } => write!(f, "{is_so} for {:.1?}", at.elapsed()),
        }
    }
}
