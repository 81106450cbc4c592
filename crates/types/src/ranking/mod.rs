//! Rankings: what goes in, what comes out, and the policy in between.

mod amount;
mod boards;
mod events;
mod insight;
mod metrics;
mod products;
mod repairs;
mod standings;
mod weights;

pub use self::{
    amount::*, boards::*, events::*, insight::*, metrics::*, products::*, repairs::*, standings::*, weights::*,
};

pub const MAX_NOTE_CHARS: usize = 500;

/// Events, and so rankings, begin with this year.
pub const FIRST_YEAR: i32 = 2000;
