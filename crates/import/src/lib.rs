//! Reads the files that people export into API entries.
