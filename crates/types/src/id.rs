//! The caller's own ids. A value of one of these types is always valid.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

pub const MAX_ID_CHARS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidId {
    #[error("an id cannot be empty")]
    Empty,
    #[error("an id holds at most {MAX_ID_CHARS} characters")]
    TooLong,
    #[error("an id cannot hold control characters")]
    ControlCharacter,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        pub struct $name(String);

        impl $name {
            pub fn new(text: impl Into<String>) -> Result<Self, InvalidId> {
                checked(text.into()).map(Self)
            }

            /// For text that was checked before it was stored.
            pub fn from_stored(text: String) -> Self {
                Self(text)
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }

            pub fn into_string(self) -> String {
                self.0
            }
        }

        impl std::str::FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                Self::new(text)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(IdVisitor).map(Self)
            }
        }
    )*};
}

ids! {
    /// A user's id: 1 to 128 characters, case-sensitive.
    UserId,
    /// A post's id: 1 to 128 characters, case-sensitive.
    PostId,
    /// A mail's id within one mailbox. A broadcast's is `common` and its index.
    MailId,
    /// A reward item's id: 1 to 128 characters, case-sensitive.
    ItemId,
    /// A product's id: 1 to 128 characters, case-sensitive.
    ProductId,
    /// An event's id: 1 to 128 characters, case-sensitive.
    EventId,
    /// A board's id: 1 to 128 characters, case-sensitive.
    BoardId,
}

fn checked(text: String) -> Result<String, InvalidId> {
    if text.is_empty() {
        Err(InvalidId::Empty)
    } else if text.chars().nth(MAX_ID_CHARS).is_some() {
        Err(InvalidId::TooLong)
    } else if text.chars().any(char::is_control) {
        Err(InvalidId::ControlCharacter)
    } else {
        Ok(text)
    }
}

struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id: a string, or an integer of at most 64 bits")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
        checked(text.to_owned()).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }
}
