//! Ctrl-K: lists pages, users, products and mail as one types.

use std::time::Duration;

use fanfare_types::search::{MAX_WORDS_CHARS, Matches};
use leptos::{ev, html, task::spawn_local};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{
    destinations::{Destination, pages, search, searches, things},
    texts,
};
use crate::prelude::*;

/// The server is asked once typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(120);

#[component]
pub fn Finder() -> impl IntoView {
    let (dialog, input) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Input>::new());
    let finding = Finding::new();
    let listed = Memo::new(move |_| finding.destinations());
    let chosen = move || finding.chosen.get().min(listed.read().len().saturating_sub(1));
    let close = move || _ = dialog.get_untracked().map(|dialog| dialog.close());
    let open = move || {
        finding.set_words("");
        _ = input.get_untracked().map(|input| input.set_value(""));
        _ = dialog.get_untracked().map(|dialog| dialog.show_modal());
    };
    let shortcut = window_event_listener(ev::keydown, move |event| {
        // With a Korean layout the key's letter is another, but its place is the same.
        if (event.ctrl_key() || event.meta_key()) && (event.code() == "KeyK" || event.key() == "k") {
            event.prevent_default();
            open();
        }
    });
    on_cleanup(move || shortcut.remove());

    let steer = move |event: ev::KeyboardEvent| {
        let (count, index) = untrack(|| (listed.read().len(), chosen()));
        match event.key().as_str() {
            _ if count == 0 || event.is_composing() => return,
            "ArrowDown" => finding.choose((index + 1) % count),
            "ArrowUp" => finding.choose((index + count - 1) % count),
            "Enter" => finding.entered.set(true),
            _ => return,
        }
        event.prevent_default();
    };
    // Enter waits for the answer, so that a pasted id never opens what earlier words had found.
    let navigate = leptos_router::hooks::use_navigate();
    Effect::new(move || {
        let index = chosen();
        if finding.entered.get() && (!finding.is_waiting() || index < pages(&finding.words.read()).len()) {
            let Some(href) = listed.read().get(index).map(|found| found.href.to_string()) else { return };
            finding.entered.set(false);
            close();
            // See `spare_percent_signs`.
            match href.contains("%25") {
                true => _ = window().location().assign(&href),
                false => navigate(&href, Default::default()),
            }
        }
    });

    let option = move |(index, Destination { icon, name, detail, kind, href }): (usize, Destination)| {
        view! {
            <a
                id=option_id(index) role="option" aria-selected=move || (chosen() == index).to_string() tabindex="-1" href=href
                on:click=move |_| close()
            >
                <Icon icon />
                <span class="truncate">{name} " " <span class="muted small">{detail}</span></span>
                <span class="muted small figure">{kind.map(Text::get)}</span>
            </a>
        }
    };
    let options = move || listed.get().into_iter().enumerate().map(option).collect_view();
    view! {
        <button class="button finder-button needs-scripts" type="button" on:click=move |_| open()>
            <Icon icon=icons::LuSearch />
            {texts::FIND}
            <kbd>{texts::FIND_SHORTCUT}</kbd>
        </button>
        <dialog class="dialog finder" node_ref=dialog aria-label=texts::FIND closedby="any" on:close=move |_| finding.entered.set(false)>
            <label>
                <Icon icon=icons::LuSearch />
                <input
                    node_ref=input role="combobox" aria-label=texts::FIND aria-controls="found" aria-expanded="true" autocomplete="off"
                    aria-activedescendant=move || option_id(chosen()) placeholder=texts::FIND_HINT maxlength=MAX_WORDS_CHARS
                    on:input=move |event| finding.set_words(event_target_value(&event).trim()) on:keydown=steer
                />
            </label>
            <div id="found" role="listbox" aria-label=texts::FOUND>{options}</div>
            <p class="muted small" aria-live="polite">{move || finding.remark()}</p>
        </dialog>
    }
}

#[derive(Clone, Copy)]
struct Finding {
    words: RwSignal<String>,
    /// The latest answer, and the words that it is for. It stays in view until the next one comes.
    answered: RwSignal<(String, Answer<Matches>)>,
    chosen: RwSignal<usize>,
    entered: RwSignal<bool>,
}

impl Finding {
    fn new() -> Self {
        let answered = RwSignal::new((String::new(), Ok(Matches::default())));
        Self { words: RwSignal::default(), answered, chosen: RwSignal::new(0), entered: RwSignal::new(false) }
    }

    fn set_words(self, typed: &str) {
        let words = typed.to_owned();
        self.words.set(words.clone());
        self.chosen.set(0);
        self.entered.set(false);
        if words.is_empty() {
            return self.answered.set((words, Ok(Matches::default())));
        }
        let are_current = move |words: &String| *self.words.read_untracked() == *words;
        let ask = async move {
            if are_current(&words) {
                let answer = search(words.clone()).await;
                if are_current(&words) {
                    self.answered.set((words, answer));
                }
            }
        };
        set_timeout(move || spawn_local(ask), PAUSE);
    }

    fn choose(self, index: usize) {
        self.chosen.set(index);
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Some(option) = document().get_element_by_id(&option_id(index)) {
            option.scroll_into_view_with_scroll_into_view_options(&options);
        }
    }

    fn is_waiting(self) -> bool {
        self.answered.read().0 != *self.words.read()
    }

    fn destinations(self) -> Vec<Destination> {
        let words = self.words.get();
        let things = self.answered.read().1.as_ref().map(things).unwrap_or_default();
        [pages(&words), things, searches(&words)].concat()
    }

    fn remark(self) -> String {
        let is_waiting = self.is_waiting();
        match &self.answered.read().1 {
            _ if is_waiting => texts::SEARCHING.into(),
            Err(refusal) => refusal.message(),
            Ok(matches) if *matches == Matches::default() && pages(&self.words.read()).is_empty() => {
                texts::NOTHING_FOUND.into()
            }
            Ok(_) => texts::KEYS_HINT.into(),
        }
    }
}

fn option_id(index: usize) -> String {
    format!("found-{index}")
}
