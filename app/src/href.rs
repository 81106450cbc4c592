//! Builds every URL of the console, and reads the current one.

use std::fmt::{self, Display, Write};

use leptos::{prelude::*, tachys::html::attribute::IntoAttributeValue};
use leptos_router::hooks::{use_params_map, use_url};

/// A path and a query, escaped: `Href::new("/users").segment(&id).with("tab", "mail")`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Href {
    path: String,
    query: Vec<(String, String)>,
}

/// The page's own URL, to derive links from: `move || here.get().with("period", "weekly")`.
pub fn here() -> Memo<Href> {
    let url = use_url();
    // The router's own map of the query decodes each value twice, which spoils one with a percent sign.
    Memo::new(move |_| url.with(|url| Href::new(url.path()).with_query(url.search())))
}

/// One value of the query. An empty one counts as absent.
pub fn query(name: &'static str) -> Memo<Option<String>> {
    let here = here();
    Memo::new(move |_| here.read().value(name).map(str::to_owned))
}

/// The part of the path that the route calls `:name`.
pub fn path_parameter(name: &'static str) -> Memo<String> {
    let parameters = use_params_map();
    Memo::new(move |_| parameters.read().get(name).unwrap_or_default())
}

impl Href {
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), query: Vec::new() }
    }

    pub fn segment(mut self, segment: impl Display) -> Self {
        self.path = format!("{}/{}", self.path.trim_end_matches('/'), percent_encode(&segment.to_string()));
        self
    }

    /// Sets one value of the query; an empty one removes it.
    pub fn with(self, name: &str, value: impl Display) -> Self {
        self.with_text(name, value.to_string())
    }

    fn with_text(mut self, name: &str, value: String) -> Self {
        self.query.retain(|(other, _)| other != name);
        if !value.is_empty() {
            self.query.push((name.to_owned(), value));
        }
        self
    }

    pub fn without(self, name: &str) -> Self {
        self.with(name, "")
    }

    /// Replaces the query with an encoded one.
    pub fn with_query(mut self, encoded: &str) -> Self {
        self.query = serde_urlencoded::from_str(encoded).unwrap_or_default();
        self.query.retain(|(_, value)| !value.is_empty());
        self
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn query(&self) -> &[(String, String)] {
        &self.query
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.query.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}

/// Paging. A cursor leads only forwards, so the URL also holds the page's number, and a trail of the cursors before it.
impl Href {
    /// Enough for going back by hand, and short enough to paste.
    const TRAIL_LENGTH: usize = 10;

    pub fn first_page(self) -> Self {
        self.without("cursor").without("page").without("trail")
    }

    pub fn next_page(&self, cursor: &str) -> Self {
        let trail: Vec<_> = self.trail().into_iter().chain(self.value("cursor")).collect();
        let trail = &trail[trail.len().saturating_sub(Self::TRAIL_LENGTH)..];
        self.turned_to(cursor, self.page_number().and_then(|number| number.checked_add(1)), trail)
    }

    pub fn previous_page(&self) -> Option<Self> {
        let mut trail = self.trail();
        match self.page_number() {
            Some(2) => Some(self.clone().first_page()),
            number => Some(self.turned_to(trail.pop()?, number.map(|number| number - 1), &trail)),
        }
    }

    /// None for a link that holds only a cursor.
    pub fn page_number(&self) -> Option<u32> {
        match self.value("cursor") {
            None => Some(1),
            Some(_) => self.value("page")?.parse().ok().filter(|number| *number > 1),
        }
    }

    fn trail(&self) -> Vec<&str> {
        self.value("cursor").and(self.value("trail")).map_or_else(Vec::new, |trail| trail.split('~').collect())
    }

    fn turned_to(&self, cursor: &str, number: Option<u32>, trail: &[&str]) -> Self {
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        self.clone().with("cursor", cursor).with("page", number).with("trail", trail.join("~"))
    }
}

impl Display for Href {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)?;
        for (position, (name, value)) in self.query.iter().enumerate() {
            formatter.write_char(if position == 0 { '?' } else { '&' })?;
            write!(formatter, "{}={}", percent_encode(name), percent_encode(value))?;
        }
        Ok(())
    }
}

impl From<&'static str> for Href {
    fn from(path: &'static str) -> Self {
        Self::new(path)
    }
}

impl IntoAttributeValue for Href {
    type Output = String;

    fn into_attribute_value(self) -> String {
        self.to_string()
    }
}

pub(crate) fn percent_encode(text: &str) -> String {
    text.bytes().fold(String::new(), |mut encoded, byte| {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            encoded.push(byte.into());
        } else {
            _ = write!(encoded, "%{byte:02X}");
        }
        encoded
    })
}
