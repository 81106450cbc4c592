//! Tabs and the pager. Both are links, so their state is the URL.

use leptos::prelude::*;

use super::{Choice, Icon, texts};
use crate::href::{Href, here};

/// Tabs that are pages of their own.
#[component]
pub fn Tabs(#[prop(into)] label: String, tabs: Vec<(Href, String)>) -> impl IntoView {
    let here = here();
    let tab = |(href, name): (Href, String)| {
        let path = href.path().to_owned();
        view! { <a href=href aria-current=move || (here.read().path() == path).then_some("page")>{name}</a> }
    };
    view! { <nav class="tabs" aria-label=label>{tabs.into_iter().map(tab).collect_view()}</nav> }.into_any()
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
        let href = move || here.get().with(name, &value).without("cursor").to_string();
        let current = move || {
            let chosen = here.read().value(name).filter(|chosen| *chosen != default).unwrap_or_default() == own;
            chosen.then_some("true")
        };
        view! { <a href=href aria-current=current data-noscroll="">{label}</a> }
    };
    let tabs = choices.into_iter().map(tab).collect_view();
    view! { <nav class=if segmented { "segments" } else { "tabs" } aria-label=label>{tabs}</nav> }.into_any()
}

/// Pages through a list by the query's `cursor`. It shows nothing when the list has one page.
#[component]
pub fn Pager(next: Option<String>) -> impl IntoView {
    let here = here();
    move || {
        let here = here.get();
        let first = here.value("cursor").map(|_| here.clone().without("cursor"));
        let next = next.as_ref().map(|cursor| here.with("cursor", cursor));
        (first.is_some() || next.is_some()).then(|| {
            view! {
                <nav class="pager" aria-label=texts::PAGES>
                    {first.map(|href| view! {
                        <a class="button" href=href><Icon icon=icondata_lu::LuChevronsLeft />{texts::FIRST_PAGE}</a>
                    })}
                    {next.map(|href| view! {
                        <a class="button" href=href>{texts::NEXT_PAGE}<Icon icon=icondata_lu::LuChevronRight /></a>
                    })}
                </nav>
            }
        })
    }
}
