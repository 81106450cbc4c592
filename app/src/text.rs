//! Texts in English and Korean.
//!
//! Each area declares its own with [`texts!`](crate::texts). A text that lacks a language, or a placeholder that one
//! language leaves out, does not compile.

use std::fmt;

use leptos::{
    prelude::*,
    tachys::{html::attribute::IntoAttributeValue, view::IntoRender},
};
use serde::{Deserialize, Serialize};

use crate::viewer::viewer;

/// Declares texts. One without placeholders is a [`Text`] constant; one with them is a function.
///
/// ```ignore
/// texts! {
///     TITLE = "Jobs", "작업";
///     waiting(count) = "{count} waiting", "{count}개 대기 중";
/// }
/// ```
#[macro_export]
macro_rules! texts {
    ($($name:ident $(($($placeholder:ident),+))? = $english:literal, $korean:literal;)*) => {
        $($crate::texts!(@one $name $(($($placeholder),+))? $english $korean);)*
    };
    (@one $name:ident $english:literal $korean:literal) => {
        pub const $name: $crate::text::Text = $crate::text::Text { english: $english, korean: $korean };
    };
    (@one $name:ident ($($placeholder:ident),+) $english:literal $korean:literal) => {
        pub fn $name($($placeholder: impl std::fmt::Display),+) -> String {
            $crate::text::sentence(
                format_args!($english, $($placeholder = $placeholder),+),
                format_args!($korean, $($placeholder = $placeholder),+),
            )
        }
    };
}

/// Declares a [`Glossary`]: `glossary! { REFUSALS: "key_not_found" = "No such key.", "없는 키입니다."; }`.
#[macro_export]
macro_rules! glossary {
    ($name:ident: $($code:literal = $english:literal, $korean:literal;)*) => {
        pub const $name: $crate::text::Glossary = &[$(($code, $crate::text::Text { english: $english, korean: $korean })),*];
    };
}

/// What a text with placeholders comes to.
pub fn sentence(english: fmt::Arguments, korean: fmt::Arguments) -> String {
    in_reading_order(fmt::format(if viewer().language == Language::English { english } else { korean }))
}

/// Drops the marks that force a direction. With one in a name, "gets 100" after it would read "001 steg".
pub fn in_reading_order(mut text: String) -> String {
    text.retain(|letter| !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'));
    text
}

/// Texts for codes that the server sends.
pub type Glossary = &'static [(&'static str, Text)];

/// Goes wherever a string does: in a view, an attribute, a component's property or a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text {
    pub english: &'static str,
    pub korean: &'static str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ko")]
    Korean,
}

impl Text {
    pub fn get(self) -> &'static str {
        self.of(viewer().language)
    }

    pub fn of(self, language: Language) -> &'static str {
        match language {
            Language::English => self.english,
            Language::Korean => self.korean,
        }
    }
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// In the language itself, for someone who cannot read the current one.
    pub fn own_name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Korean => "한국어",
        }
    }

    /// The first of ours in an `Accept-Language` header, which browsers list by preference.
    pub fn preferred(accepted: &str) -> Option<Self> {
        accepted.split(',').find_map(|range| {
            let primary = range.trim().split(['-', ';']).next()?;
            Self::ALL.into_iter().find(|language| language.tag().eq_ignore_ascii_case(primary))
        })
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.get())
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.get().to_owned()
    }
}

impl From<Text> for TextProp {
    fn from(text: Text) -> Self {
        text.get().into()
    }
}

impl IntoRender for Text {
    type Output = &'static str;

    fn into_render(self) -> Self::Output {
        self.get()
    }
}

impl IntoAttributeValue for Text {
    type Output = &'static str;

    fn into_attribute_value(self) -> Self::Output {
        self.get()
    }
}
