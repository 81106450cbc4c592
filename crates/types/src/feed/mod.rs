//! Follows, posts and feeds.

mod follows;
mod posts;
mod reading;
mod support;
mod vips;

pub use self::{follows::*, posts::*, reading::*, support::*, vips::*};
