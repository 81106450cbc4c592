//! The binary, tested from outside.
