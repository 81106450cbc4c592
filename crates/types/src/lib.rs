//! Ids, requests, answers and permissions, shared by the server and the browser.
//!
//! Nothing here does I/O, and all of it builds for wasm.

pub mod access;
pub mod activity;
pub mod audit;
pub mod deletions;
pub mod feed;
pub mod health;
pub mod imports;
pub mod jobs;
pub mod kafka;
pub mod keys;
pub mod limits;
pub mod mail;
pub mod overview;
pub mod page;
pub mod ranking;
pub mod search;
pub mod staff;
pub mod status;
pub mod users;

mod id;
mod problem;

pub use id::*;
pub use page::{Page, PageRequest};
pub use problem::Problem;
