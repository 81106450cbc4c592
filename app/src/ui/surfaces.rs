//! What a page is built from: its header, cards and figures.

use leptos::{children::ViewFnOnce, prelude::*};
use leptos_meta::Title;

use super::{Icon, Tone};
use crate::href::Href;

/// Also names the browser's tab. The children, such as buttons, go on the right.
#[component]
pub fn PageHeader(
    #[prop(into)] title: String,
    #[prop(optional, into)] description: Option<String>,
    /// The page above this one, and its name.
    #[prop(optional)]
    back: Option<(Href, String)>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let tab = format!("{title} · Fanfare");
    // leptos_meta writes the title into the server's HTML as it is.
    let tab = if cfg!(feature = "ssr") { escape_markup(&tab) } else { tab };
    let back =
        back.map(|(href, name)| view! { <a class="back" href=href><Icon icon=icondata_lu::LuChevronLeft /><span class="truncate">{name}</span></a> });
    view! {
        <Title text=tab />
        <div class="page-header">
            <div>{back} <h1>{title}</h1> {description.map(|description| view! { <p>{description}</p> })}</div>
            {children.map(|children| view! { <div class="row">{children()}</div> })}
        </div>
    }
    .into_any()
}

/// With a title it is a region of that name.
#[component]
pub fn Card(
    #[prop(optional, into)] title: Option<String>,
    #[prop(optional, into)] description: Option<String>,
    /// Beside the title: `actions=|| view! { … }`.
    #[prop(optional, into)]
    actions: Option<ViewFnOnce>,
    /// No padding, for a table.
    #[prop(optional)]
    flush: bool,
    children: Children,
) -> impl IntoView {
    let header = title.clone().map(|title| {
        view! {
            <header>
                <div><h2>{title}</h2> {description.map(|description| view! { <p>{description}</p> })}</div>
                {actions.map(|actions| view! { <div class="row">{actions.run()}</div> })}
            </header>
        }
    });
    view! {
        <section class="card" aria-label=title>
            {header}
            <div class=if flush { "card-body flush" } else { "card-body" }>{children()}</div>
        </section>
    }
    .into_any()
}

/// A row of [`Stat`]s, on its own or inside a card.
#[component]
pub fn Stats(children: Children) -> impl IntoView {
    view! { <dl class="stats">{children()}</dl> }.into_any()
}

/// One figure. The children, such as a remark or a sparkline, go below it.
#[component]
pub fn Stat(
    #[prop(into)] label: String,
    #[prop(into)] value: String,
    #[prop(optional)] tone: Tone,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let class = if tone == Tone::Neutral { "stat-value".to_owned() } else { tone.on("stat-value") };
    view! {
        <div class="stat">
            <dt>{label}</dt>
            <dd class=class>{value}</dd>
            {children.map(|children| view! { <dd class="muted small">{children()}</dd> })}
        </div>
    }
    .into_any()
}

/// The properties of one thing, as [`Fact`]s.
#[component]
pub fn Facts(children: Children) -> impl IntoView {
    view! { <dl class="facts">{children()}</dl> }.into_any()
}

#[component]
pub fn Fact(#[prop(into)] label: String, children: Children) -> impl IntoView {
    view! { <dt>{label}</dt> <dd>{children()}</dd> }.into_any()
}

/// For `<title>` and `<textarea>`, whose content Leptos does not escape.
pub(super) fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
