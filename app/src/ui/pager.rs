use icondata_lu::{LuChevronLeft, LuChevronRight, LuChevronsLeft};
use leptos::prelude::*;

use super::{Icon, texts};
use crate::href::here;

/// Pages through a list by the query's `cursor`. It shows nothing when the list has one page.
#[component]
pub fn Pager(next: Option<String>) -> impl IntoView {
    let here = here();
    let pager = move || {
        let here = here.get();
        let (number, previous) = (here.page_number(), here.previous_page());
        let next = next.as_ref().map(|cursor| here.next_page(cursor));
        let first = (!matches!(number, Some(1 | 2))).then(|| here.first_page());
        (number != Some(1) || next.is_some()).then(|| {
            view! {
                <nav class="pager" aria-label=texts::PAGES>
                    <span class="muted small figure">{number.map(texts::page)}</span>
                    {first.map(|href| view! { <a class="button" href=href><Icon icon=LuChevronsLeft />{texts::FIRST_PAGE}</a> })}
                    {previous.map(|href| view! { <a class="button" href=href><Icon icon=LuChevronLeft />{texts::PREVIOUS_PAGE}</a> })}
                    {next.map(|href| view! { <a class="button" href=href>{texts::NEXT_PAGE}<Icon icon=LuChevronRight /></a> })}
                </nav>
            }
        })
    };
    pager.into_any()
}
