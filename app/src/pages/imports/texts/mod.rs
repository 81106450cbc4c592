mod codes;
mod draft;
mod list;
mod result;

pub use self::{codes::*, draft::*, list::*, result::*};
