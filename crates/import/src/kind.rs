//! What can be imported, and the fields of each.

use crate::options::choices;

choices! {
    Kind {
        Events = "events", Metrics = "metrics", Products = "products", Users = "users",
        Follows = "follows", Posts = "posts", Mail = "mail"
    }
}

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

impl Kind {
    pub fn fields(self) -> Vec<Field> {
        use Shape::{Number, Text, Time};
        let required = |name, shape| Field { name, required: true, shape };
        let optional = |name, shape| Field { name, required: false, shape };
        match self {
            Self::Events => vec![
                optional("id", Text),
                required("type", Text),
                required("product", Text),
                required("occurred_at", Time),
                optional("price", Number),
                optional("quantity", Number),
                optional("value", Number),
            ],
            Self::Metrics => vec![
                required("date", Time),
                required("product", Text),
                optional("views", Number),
                optional("likes", Number),
                optional("sales", Number),
            ],
            Self::Products => vec![
                required("id", Text),
                required("name", Text),
                optional("brand", Text),
                optional("category", Text),
                optional("image_url", Text),
                optional("available", Text),
            ],
            Self::Users => vec![
                required("id", Text),
                optional("name", Text),
                optional("created_at", Time),
                optional("last_seen_at", Time),
                optional("locale", Text),
                optional("attributes", Text),
            ],
            Self::Follows => vec![required("follower", Text), required("followee", Text)],
            Self::Posts => vec![
                optional("id", Text),
                required("author", Text),
                required("body", Text),
                optional("data", Text),
                optional("created_at", Time),
            ],
            Self::Mail => vec![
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
