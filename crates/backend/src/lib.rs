//! The engines together, and the work that spans them.
