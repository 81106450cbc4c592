//! What users do with their mail.

mod claim;
mod common;
mod list;
mod published;
mod rows;
mod visit;

pub(crate) use self::{published::PublishedCache, rows::PageRows, visit::Visits};
