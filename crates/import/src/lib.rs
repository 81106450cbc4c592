//! Reads the files that people export into API entries, and writes the files that Fanfare exports.

pub mod export;
