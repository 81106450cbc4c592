//! What a person can say about a file. Each choice parses from the word that names it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::access::Permission;

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant),*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),*
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                let choice = Self::ALL.iter().find(|choice| choice.word().eq_ignore_ascii_case(word));
                choice.copied().ok_or_else(|| format!("choose one of {}", [$($word),*].join(", ")))
            }
        }
    )*};
}

choices! {
    /// What a file's rows are.
    Kind {
        Events = "events", Metrics = "metrics", Products = "products", Users = "users",
        Follows = "follows", Posts = "posts", Mail = "mail"
    }
    DateOrder { DayFirst = "dmy", MonthFirst = "mdy" }
    /// Which moment a local time means in the hour that comes twice, when clocks go back.
    RepeatedHour { First = "first", Second = "second" }
    DecimalMark { Point = "point", Comma = "comma" }
    /// In order of preference: commas and spaces also occur inside values.
    Separator { Tab = "tab", Semicolon = "semicolon", Bar = "bar", Comma = "comma", Space = "space" }
    /// One of the [`Settings`], as a message names it.
    Setting {
        Column = "column", TimeZone = "time_zone", DateOrder = "date_order", DecimalMark = "decimal_mark",
        Encoding = "encoding", Separator = "separator", Sheet = "sheet", RepeatedHour = "repeated_hour",
        IdsAsWritten = "ids_as_written"
    }
}

impl Kind {
    /// What the operation that takes these rows demands.
    pub fn permission(self) -> Permission {
        match self {
            Self::Events | Self::Metrics => Permission::WriteEvents,
            Self::Products => Permission::WriteProducts,
            Self::Users => Permission::WriteUsers,
            Self::Follows | Self::Posts => Permission::WriteFeeds,
            Self::Mail => Permission::ImportMail,
        }
    }
}

/// How to read a file: the console's form of the flags of `fanfare import`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Fields, each with its header or its column's number.
    pub columns: BTreeMap<String, String>,
    /// Fields, each with the value that it has in all rows.
    pub fixed: BTreeMap<String, String>,
    pub time_zone: Option<String>,
    pub date_order: Option<DateOrder>,
    pub repeated_hour: Option<RepeatedHour>,
    pub decimal_mark: Option<DecimalMark>,
    pub encoding: Option<String>,
    pub separator: Option<Separator>,
    pub sheet: Option<String>,
    pub ids_as_written: bool,
}

impl Settings {
    /// A form sends its empty fields too.
    pub fn without_blanks(mut self) -> Self {
        for given in [&mut self.columns, &mut self.fixed] {
            given.retain(|_, text| !text.trim().is_empty());
        }
        for given in [&mut self.time_zone, &mut self.encoding, &mut self.sheet] {
            given.take_if(|text| text.trim().is_empty());
        }
        self
    }
}
