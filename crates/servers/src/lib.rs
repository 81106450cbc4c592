//! A private Postgres and Redis, run as child processes.
