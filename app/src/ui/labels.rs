//! Small things that name or mark something.

use leptos::prelude::*;

use crate::href::Href;

/// One of [`crate::prelude::icons`].
pub type Glyph = &'static icondata_core::IconData;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Neutral,
    Accent,
    Success,
    Warning,
    Danger,
}

/// Decoration: the words beside it carry the meaning.
#[component]
pub fn Icon(icon: Glyph) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=icon.data></svg> }.into_any()
}

#[component]
pub fn Badge(#[prop(optional)] tone: Tone, #[prop(optional)] icon: Option<Glyph>, children: Children) -> impl IntoView {
    view! { <span class=tone.on("badge")>{icon.map(|icon| view! { <Icon icon /> })} {children()}</span> }.into_any()
}

/// An image, or else initials on a colour that follows from the name.
#[component]
pub fn Avatar(
    #[prop(into)] name: String,
    #[prop(optional_no_strip)] image: Option<String>,
    /// For things; people are round.
    #[prop(optional)]
    square: bool,
    #[prop(optional)] large: bool,
) -> impl IntoView {
    let colour = name.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())) % 5;
    let (shape, size) = (if square { " square" } else { "" }, if large { " large" } else { "" });
    let class = format!("avatar series-{colour}{shape}{size}");
    match image {
        Some(src) => view! { <img class=class src=src alt="" loading="lazy" /> }.into_any(),
        None => view! { <span class=class aria-hidden="true">{initials(&name)}</span> }.into_any(),
    }
}

/// A person or a product in a list: avatar, name, and a second line such as the id.
#[component]
pub fn Named(
    #[prop(into)] name: String,
    #[prop(optional, into)] detail: String,
    #[prop(optional, into)] href: Option<Href>,
    #[prop(optional_no_strip)] image: Option<String>,
    #[prop(optional)] square: bool,
) -> impl IntoView {
    let avatar = view! { <Avatar name=name.clone() image square /> };
    let name = match href {
        Some(href) => view! { <a class="named-name truncate" href=href>{name}</a> }.into_any(),
        None => view! { <span class="named-name truncate">{name}</span> }.into_any(),
    };
    let detail = (!detail.is_empty()).then(|| view! { <span class="muted small truncate">{detail}</span> });
    view! { <div class="named">{avatar} <div>{name} {detail}</div></div> }.into_any()
}

impl Tone {
    /// The class, with this tone's.
    pub fn on(self, class: &str) -> String {
        let tone = match self {
            Self::Neutral => "neutral",
            Self::Accent => "accent",
            Self::Success => "success",
            Self::Warning => "warning",
            Self::Danger => "danger",
        };
        format!("{class} tone-{tone}")
    }
}

fn initials(name: &str) -> String {
    let mut firsts = name.split_whitespace().filter_map(|word| word.chars().find(|letter| letter.is_alphanumeric()));
    let first = firsts.next().unwrap_or('?');
    // Two letters of a wide script would not fit.
    let second = firsts.next().filter(|second| first.is_ascii() && second.is_ascii());
    [Some(first), second].into_iter().flatten().flat_map(char::to_uppercase).collect()
}
