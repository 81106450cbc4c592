use fanfare_types::access::Role;

use super::row::{Row, console, form};

pub fn rows() -> Vec<Row> {
    vec![console("search", Role::ALL, async |_| form(&[("words", "a")]))]
}
