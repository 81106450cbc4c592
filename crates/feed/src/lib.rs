//! Feeds: follows, posts, fan-out and reads.
