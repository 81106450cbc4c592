//! The ways in: events, imports, corrections and the catalogue.

pub mod event_ids;
pub mod events;
pub mod products;
pub mod undo_import;

mod batch;
mod corrections;
mod imports;
mod refusals;
