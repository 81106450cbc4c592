mod codes;
mod reading;
mod tuning;
mod upkeep;

pub use self::{codes::*, reading::*, tuning::*, upkeep::*};
