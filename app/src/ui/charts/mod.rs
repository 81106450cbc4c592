//! Charts, as SVG that is complete without scripts. A series takes its colour from its position.

mod bars;
mod plot;
mod scale;

pub use bars::*;
pub use plot::*;
