mod broadcasts;
mod codes;
mod composing;
mod setup;
mod support;

pub use self::{broadcasts::*, codes::*, composing::*, setup::*, support::*};
