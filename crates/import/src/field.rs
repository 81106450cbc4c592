//! The fields of each kind of import.

use crate::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    pub required: bool,
    pub(crate) shape: Shape,
}

/// Times and numbers are the fields that show a file's conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Text,
    Time,
    Number,
    /// The one field of a list of ids, whose column goes by several names or by none.
    ListedId,
}

impl Field {
    pub fn all_of(kind: Kind) -> Vec<Self> {
        use Shape::{Number, Text, Time};
        let required = |name, shape| Self { name, required: true, shape };
        let optional = |name, shape| Self { name, required: false, shape };
        match kind {
            Kind::Events => vec![
                optional("id", Text),
                required("type", Text),
                required("product", Text),
                required("occurred_at", Time),
                optional("price", Number),
                optional("quantity", Number),
                optional("value", Number),
            ],
            Kind::Metrics => vec![
                required("date", Time),
                required("product", Text),
                optional("views", Number),
                optional("likes", Number),
                optional("sales", Number),
            ],
            Kind::Products => vec![
                required("id", Text),
                required("name", Text),
                optional("brand", Text),
                optional("category", Text),
                optional("image_url", Text),
                optional("available", Text),
            ],
            Kind::Users => vec![
                required("id", Text),
                optional("name", Text),
                optional("created_at", Time),
                optional("last_seen_at", Time),
                optional("locale", Text),
                optional("attributes", Text),
            ],
            Kind::Follows => vec![required("follower", Text), required("followee", Text)],
            Kind::Posts => vec![
                optional("id", Text),
                required("author", Text),
                required("body", Text),
                optional("data", Text),
                optional("created_at", Time),
            ],
            Kind::Mail => vec![
                required("id", Text),
                required("user", Text),
                required("title", Text),
                required("content", Text),
                optional("actions", Text),
                optional("sent_at", Time),
                optional("expires_at", Time),
                optional("read_at", Time),
                optional("claimed_at", Time),
            ],
        }
    }
}
