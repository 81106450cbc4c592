//! Charts, as SVG that is complete without scripts. A series takes its colour from its position.

mod bars;
mod frame;
mod plot;
mod scale;
mod trend;

pub use bars::*;
pub use plot::*;
pub use trend::*;
