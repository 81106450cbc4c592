//! The shared components. A page gets them all from [`crate::prelude`].

mod action;
mod button;
mod charts;
mod data;
mod dialog;
mod field;
mod figures;
mod form;
mod freshness;
mod labels;
mod links;
mod pager;
mod reading;
mod states;
mod subject;
mod surfaces;
mod table;
pub(crate) mod texts;
mod time;
mod time_input;

pub use action::*;
pub use button::*;
pub use charts::*;
pub use data::*;
pub use dialog::*;
pub use field::*;
pub use figures::*;
pub use form::*;
pub use labels::*;
pub use links::*;
pub use pager::*;
pub use states::*;
pub use surfaces::*;
pub use table::*;
pub use time::*;
pub use time_input::*;
