//! What users do with their mail.

mod claim;
mod common;
mod list;
mod published;
mod shared_read;
mod visit;

pub(crate) use self::{published::PublishedCache, shared_read::SharedRead, visit::Visits};
