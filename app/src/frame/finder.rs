//! Ctrl-K: goes to a page by its name, or hands the words to an area's search.

use leptos::{ev, html};
use leptos_router::{NavigateOptions, hooks::use_navigate};

use super::texts;
use crate::prelude::*;

#[component]
pub fn Finder() -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let (words, chosen) = (RwSignal::new(String::new()), RwSignal::new(0usize));
    let set_words = move |typed| {
        words.set(typed);
        chosen.set(0);
    };
    let open = move || {
        set_words(String::new());
        _ = dialog.get_untracked().map(|dialog| dialog.show_modal());
    };
    let close = move || _ = dialog.get_untracked().map(|dialog| dialog.close());
    let shortcut = window_event_listener(ev::keydown, move |event| {
        // With a Korean layout the key's letter is another, but its place is the same.
        if (event.ctrl_key() || event.meta_key()) && (event.code() == "KeyK" || event.key() == "k") {
            event.prevent_default();
            open();
        }
    });
    on_cleanup(move || shortcut.remove());

    let navigate = use_navigate();
    let steer = move |event: ev::KeyboardEvent| {
        let found = destinations(&words.read_untracked());
        if found.is_empty() || event.is_composing() {
            return;
        }
        match event.key().as_str() {
            "ArrowDown" => chosen.update(|index| *index = (*index + 1) % found.len()),
            "ArrowUp" => chosen.update(|index| *index = (*index + found.len() - 1) % found.len()),
            "Enter" => {
                close();
                navigate(&found[chosen.get_untracked()].href.to_string(), NavigateOptions::default());
            }
            _ => return,
        }
        event.prevent_default();
    };
    let option = move |(index, Destination { name, icon, href }): (usize, Destination)| {
        let selected = (chosen.get() == index).to_string();
        view! {
            <a id=format!("found-{index}") role="option" aria-selected=selected tabindex="-1" href=href on:click=move |_| close()>
                <Icon icon />
                <span class="truncate">{name}</span>
            </a>
        }
    };
    let options = move || {
        let options = destinations(&words.read()).into_iter().enumerate().map(option).collect_view();
        match options.is_empty() {
            true => view! { <p class="state muted" id="found" role="status">{texts::NOTHING_FOUND}</p> }.into_any(),
            false => view! { <div id="found" role="listbox" aria-label=texts::FOUND>{options}</div> }.into_any(),
        }
    };
    view! {
        <button class="button finder-button needs-scripts" type="button" on:click=move |_| open()>
            <Icon icon=icons::LuSearch />
            {texts::FIND}
            <kbd>{texts::FIND_SHORTCUT}</kbd>
        </button>
        <dialog class="dialog finder" node_ref=dialog aria-label=texts::FIND closedby="any">
            <label>
                <Icon icon=icons::LuSearch />
                <input
                    role="combobox" aria-label=texts::FIND aria-controls="found" aria-expanded="true" autocomplete="off"
                    aria-activedescendant=move || format!("found-{}", chosen.get()) placeholder=texts::FIND_HINT
                    prop:value=words on:input=move |event| set_words(event_target_value(&event)) on:keydown=steer
                />
            </label>
            {options}
        </dialog>
    }
}

struct Destination {
    name: String,
    icon: Glyph,
    href: Href,
}

fn destinations(words: &str) -> Vec<Destination> {
    let (words, wanted) = (words.trim(), words.trim().to_ascii_lowercase());
    let is_named = |area: &&Area| {
        [area.name.english, area.name.korean].iter().any(|name| name.to_ascii_lowercase().contains(&wanted))
    };
    let page = |area: &Area| Destination { name: area.name.into(), icon: area.icon, href: area.path.into() };
    let search = |area: &Area| {
        let find = area.find.filter(|_| !words.is_empty())?;
        Some(Destination { name: texts::find_in(words, area.name), icon: area.icon, href: find(words) })
    };
    Area::visible().filter(is_named).map(page).chain(Area::visible().filter_map(search)).collect()
}
