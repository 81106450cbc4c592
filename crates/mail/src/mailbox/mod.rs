//! What users do with their mail.

mod claim;
mod common;
mod list;
mod published;
mod visit;

pub(crate) use self::{published::PublishedCache, visit::Visits};
