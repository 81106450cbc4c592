//! What a person can say about a file. Each choice parses from the word that names it.

use std::str::FromStr;

use chrono_tz::Tz;

use crate::Fault;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Fields, each with its header, or with its column's number (from 1) in a file without one.
    pub columns: Vec<(String, String)>,
    /// Fields, each with the value that it has in all rows.
    pub fixed: Vec<(String, String)>,
    /// The zone of times that carry no offset.
    pub time_zone: Option<Tz>,
    pub date_order: Option<DateOrder>,
    pub repeated_hour: Option<RepeatedHour>,
    pub decimal_mark: Option<DecimalMark>,
    /// The encoding of a file without a byte-order mark, if it is not UTF-8.
    pub encoding: Option<Encoding>,
    pub separator: Option<Separator>,
    pub sheet: Option<String>,
    /// Keeps ids that look like formatted numbers, such as `16325.0` and `22,086`.
    pub ids_as_written: bool,
}

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant),*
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
            type Err = $crate::Fault;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let choice = Self::ALL.iter().find(|choice| choice.word().eq_ignore_ascii_case(word));
                choice.copied().ok_or_else(|| $crate::Fault::new(format!("choose one of {}", [$($word),*].join(", "))))
            }
        }
    )*};
}
pub(crate) use choices;

choices! {
    DateOrder { DayFirst = "dmy", MonthFirst = "mdy" }
    /// Which moment a local time means in the hour that comes twice, when clocks go back.
    RepeatedHour { First = "first", Second = "second" }
    DecimalMark { Point = "point", Comma = "comma" }
    /// In order of preference: commas and spaces also occur inside values.
    Separator { Tab = "tab", Semicolon = "semicolon", Bar = "bar", Comma = "comma", Space = "space" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        // The web's list of labels lacks the names that Windows and Python use.
        let label = match name.to_ascii_lowercase().as_str() {
            "cp949" => "euc-kr",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp950" => "big5",
            "latin-1" => "latin1",
            _ => name,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| Fault::about(name, "is not a known encoding, such as cp949, shift_jis or windows-1252"))
    }
}
