//! One search across the engines.

use serde::{Deserialize, Serialize};

use crate::{mail::Broadcast, ranking::Product, users::UserName};

pub const MAX_WORDS_CHARS: usize = 200;

/// The first few of each kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    pub users: Vec<UserName>,
    pub products: Vec<Product>,
    pub broadcasts: Vec<Broadcast>,
}
