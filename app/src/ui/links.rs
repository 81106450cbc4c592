//! Tabs. They are links, so their state is the URL.

use leptos::{html, prelude::*, wasm_bindgen::JsCast};
use leptos_router::hooks::use_url;
use web_sys::HtmlElement;

use super::Choice;
use crate::href::{Href, here};

/// Tabs that are pages of their own.
#[component]
pub fn Tabs(#[prop(into)] label: String, tabs: Vec<(Href, String)>) -> impl IntoView {
    let here = here();
    let tab = |(href, name): (Href, String)| {
        let path = href.path().to_owned();
        view! { <a href=href aria-current=move || (here.read().path() == path).then_some("page")>{name}</a> }
    };
    link_row("tabs", label, tabs.into_iter().map(tab).collect_view().into_any())
}

/// Tabs that set one value of the query, keep the others and go back to the first page.
#[component]
pub fn QueryTabs(
    #[prop(into)] label: String,
    name: &'static str,
    choices: Vec<Choice>,
    /// The value while the URL has none. Otherwise the first choice.
    #[prop(optional, into)]
    default: Option<String>,
    /// Drawn as a compact switch, for a period or a filter.
    #[prop(optional)]
    segmented: bool,
) -> impl IntoView {
    let here = here();
    let default = default.or(choices.first().map(|first| first.value.clone())).unwrap_or_default();
    let tab = |Choice { value, label, .. }| {
        let value = if value == default { String::new() } else { value };
        let (own, default) = (value.clone(), default.clone());
        let href = move || here.get().with(name, &value).first_page().to_string();
        let current = move || {
            let chosen = here.read().value(name).filter(|chosen| *chosen != default).unwrap_or_default() == own;
            chosen.then_some("true")
        };
        view! { <a href=href aria-current=current data-noscroll="">{label}</a> }
    };
    let tabs = choices.into_iter().map(tab).collect_view();
    link_row(if segmented { "segments" } else { "tabs" }, label, tabs.into_any())
}

/// Where the links do not all fit, as on a phone, it scrolls the current one to its middle.
pub(crate) fn link_row(class: &'static str, label: String, links: AnyView) -> AnyView {
    let (url, element) = (use_url(), NodeRef::<html::Nav>::new());
    Effect::new(move || {
        url.track();
        let Some(row) = element.get() else { return };
        // By the next frame the links have marked the current one.
        request_animation_frame(move || {
            if let Ok(Some(current)) = row.query_selector("[aria-current]") {
                let current: HtmlElement = current.unchecked_into();
                row.set_scroll_left(current.offset_left() - (row.client_width() - current.offset_width()) / 2);
            }
        });
    });
    view! { <nav class=class aria-label=label node_ref=element>{links}</nav> }.into_any()
}
