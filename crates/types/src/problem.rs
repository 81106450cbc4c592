use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Why a request was not carried out, as an RFC 9457 problem document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[error("{detail}")]
pub struct Problem {
    /// The HTTP status.
    pub status: u16,
    /// A stable name for the cause, for programs to branch on.
    pub code: String,
    /// The cause in words, for people.
    pub detail: String,
    /// The path of the field at fault, such as `actions[0].quantity`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(ignore))]
    pub extra: Box<Map<String, Value>>,
}

impl Problem {
    pub fn new(status: u16, code: &str, detail: impl Into<String>) -> Self {
        Self { status, code: code.to_owned(), detail: detail.into(), field: None, extra: Box::default() }
    }

    pub fn invalid(field: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(422, "invalid_input", detail).at(field)
    }

    pub fn too_large(field: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(413, "too_large", detail).at(field)
    }

    pub fn not_found(code: &str, detail: impl Into<String>) -> Self {
        Self::new(404, code, detail)
    }

    pub fn conflict(code: &str, detail: impl Into<String>) -> Self {
        Self::new(409, code, detail)
    }

    pub fn unauthenticated(detail: impl Into<String>) -> Self {
        Self::new(401, "unauthenticated", detail)
    }

    pub fn too_fast(retry_after_seconds: u64, detail: impl Into<String>) -> Self {
        Self::new(429, "too_many_requests", detail).with("retry_after", retry_after_seconds)
    }

    /// Names the field at fault.
    pub fn at(mut self, field: impl Into<String>) -> Self {
        self.field = Some(field.into());
        self
    }

    /// Places the field at fault inside an entry of a list: `name` becomes `users[3].name`.
    pub fn within(self, list: &str, index: usize) -> Self {
        let field = self.field.as_ref().map(|field| format!(".{field}")).unwrap_or_default();
        self.at(format!("{list}[{index}]{field}"))
    }

    /// Adds a member to the document.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.extra.insert(name.to_owned(), value.into());
        self
    }

    pub fn retry_after_seconds(&self) -> Option<u64> {
        self.extra.get("retry_after").and_then(Value::as_u64)
    }
}
