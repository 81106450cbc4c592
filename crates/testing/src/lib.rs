//! Real stores and real servers for tests.
