//! Reads the files that people export into API entries, and writes the files that Fanfare exports.
//!
//! Reading is a synchronous stream: `source` turns bytes into rows of cells, `layout` finds the header and the
//! column of each field, `values` reads one cell, and `entries` makes an entry of a row. The first rows are read
//! ahead, to learn how the file writes dates and numbers. Where it does not show, nothing is guessed: the
//! [`Fault`] names the [`Setting`] that settles it.

pub mod export;
pub mod values;

mod draft;
mod entries;
mod fault;
mod kind;
mod layout;
mod options;
mod reader;
mod row_ids;
mod source;
mod table;

pub use entries::Entry;
pub use fault::{Fault, Setting};
pub use kind::{Field, Kind};
pub use options::{DateOrder, DecimalMark, Encoding, Options, RepeatedHour, Separator};
pub use reader::{Reader, Row, read_entries, read_ids};
pub use table::Outline;
