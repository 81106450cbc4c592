//! Which column of the customer's table holds each field.

use anyhow::{Context, Result, ensure};

use crate::Kind;

/// A field that is not mapped is in the column of its own name.
#[derive(Clone, Debug, Default)]
pub struct Columns(Vec<(String, String)>);

impl Columns {
    /// From text such as `author=user_id,body=text`.
    pub fn parse(kind: Kind, text: &str) -> Result<Self> {
        let mut columns = Self::default();
        for pair in text.split(',') {
            let pair = pair.split_once('=').map(|(field, column)| (field.trim(), column.trim()));
            let (field, column) = pair
                .filter(|(_, column)| !column.is_empty())
                .context("it must be FIELD=COLUMN, or several with commas")?;
            ensure!(kind.fields().contains(&field), "the fields are {}", kind.fields().join(", "));
            ensure!(columns.mapped(field).is_none(), "{field} is given twice");
            columns.0.push((field.to_owned(), column.to_owned()));
        }
        Ok(columns)
    }

    pub(super) fn mapped(&self, field: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == field).map(|(_, column)| column.as_str())
    }

    pub(super) fn all_mapped(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, column)| column.as_str())
    }
}

impl Kind {
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Events => &["id", "type", "product", "occurred_at", "price", "quantity", "value"],
            Self::Posts => &["id", "author", "body", "data", "created_at", "deleted"],
            Self::Follows => &["follower", "followee", "deleted"],
        }
    }
}
