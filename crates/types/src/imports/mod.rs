//! Files that are imported: what they hold, what a person can say about them, and their way through the console.

mod preview;
mod settings;
mod upload;

pub use self::{preview::*, settings::*, upload::*};
