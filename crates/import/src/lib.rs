//! Reads the files that people export into API entries, and writes the files that Fanfare exports.
//!
//! Reading is a synchronous stream: `source` turns bytes into rows of cells, `layout` finds the header and the
//! column of each field, `values` reads one cell, and `entries` makes an entry of a row. The first rows are read
//! ahead, to learn how the file writes dates and numbers. Where it does not show, nothing is guessed: the
//! [`Fault`] names the [`Setting`] that settles it.
//!
//! The command line and the console then both cut the rows into [`batches`], and [`deliver`] each to their own
//! [`Destination`].

pub mod export;
pub mod values;

mod batches;
mod counts;
mod delivery;
mod draft;
mod entries;
mod fault;
mod field;
mod head;
mod layout;
mod mending;
mod options;
mod preview;
mod reader;
mod row_ids;
mod source;
mod table;

pub use batches::{Batch, ROWS_IN_BATCH, batches};
pub use delivery::{Answer, Destination, Outcome, RefusedRow, Request, deliver};
pub use entries::Entry;
pub use fanfare_types::imports::{DateOrder, DecimalMark, Kind, RepeatedHour, Separator, Setting};
pub use fault::Fault;
pub use field::Field;
pub use mending::{RefusedFile, RefusedLine};
pub use options::{Encoding, Options};
pub use preview::preview;
pub use reader::{Reader, Row, count_rows, read_entries, read_ids};
pub use table::Outline;
