//! A row in a change event or in its key, read through the mapping of columns.

use fanfare_types::Problem;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{
    Columns,
    json::{self, Object},
    values::{self, Schema},
};

/// Unless `deleted` is mapped, these are looked at: a row that its owner has deleted must not show.
const USUAL_DELETION_COLUMNS: [&str; 3] = ["deleted", "deleted_at", "is_deleted"];
/// What Debezium puts for a long value that an update has not changed.
const UNAVAILABLE: &str = r#""__debezium_unavailable_value""#;

pub struct Row<'a> {
    pub values: Object<'a>,
    pub schema: Option<&'a Schema>,
    pub columns: &'a Columns,
}

impl Row<'_> {
    /// A misspelt mapping must not pass for a column of nulls.
    pub fn check_mapping(&self) -> Result<(), Problem> {
        self.columns.all_mapped().find(|column| !self.values.has(column)).map_or(Ok(()), |column| Err(missing(column)))
    }

    pub fn check_column(&self, field: &str) -> Result<(), Problem> {
        if self.values.has(self.column(field)) { Ok(()) } else { Err(missing(self.column(field))) }
    }

    /// Whether the row tells the field's value, if only that it is null.
    pub fn tells(&self, field: &str) -> bool {
        self.values.has(self.column(field)) && !self.withholds(field)
    }

    pub fn withholds(&self, field: &str) -> bool {
        self.values.get(self.column(field)).is_some_and(|value| value.get() == UNAVAILABLE)
    }

    pub fn is_deleted(&self) -> Result<bool, Problem> {
        let columns = self.columns.mapped("deleted").map_or_else(|| USUAL_DELETION_COLUMNS.to_vec(), |it| vec![it]);
        columns.into_iter().try_fold(false, |is_deleted, column| {
            let mark = self.values.get(column).map_or(Ok(false), values::mark);
            Ok(mark.map_err(|cause| in_column(column, cause))? || is_deleted)
        })
    }

    /// The field as the API would take it.
    pub fn json(&self, field: &str) -> Result<Option<Box<RawValue>>, Problem> {
        let column = self.column(field);
        let Some(value) = self.values.get(column).filter(|_| !self.withholds(field)) else { return Ok(None) };
        let schema = self.schema.and_then(|schema| schema.field(column));
        let decoded = match field {
            "occurred_at" | "created_at" => values::time(value, schema),
            "data" => Ok(values::document(value)),
            _ => values::scalar(value, schema),
        };
        decoded.map(Some).map_err(|cause| in_column(column, cause))
    }

    pub fn optional<T: DeserializeOwned>(&self, field: &str) -> Result<Option<T>, Problem> {
        let value = self.json(field)?.map(|value| json::decode(&value)).transpose();
        value.map_err(|problem| in_column(self.column(field), &problem.detail))
    }

    pub fn required<T: DeserializeOwned>(&self, field: &str) -> Result<T, Problem> {
        self.optional(field)?.ok_or_else(|| missing(self.column(field)))
    }

    fn column<'b>(&'b self, field: &'b str) -> &'b str {
        self.columns.mapped(field).unwrap_or(field)
    }
}

fn in_column(column: &str, cause: &str) -> Problem {
    json::malformed(format!("column {column:?}: {cause}"))
}

fn missing(column: &str) -> Problem {
    Problem::new(422, "missing_column", format!("the row has no value in a column {column:?}"))
}
