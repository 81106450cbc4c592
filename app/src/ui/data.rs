//! What a page reads from the server.
//!
//! The server waits for it and sends it along with the HTML. The browser reads it again when its source changes, when
//! any form succeeds, and, if it is live, every few seconds.

use std::{sync::Arc, time::Duration};

use chrono::{DateTime, Utc};
use leptos::{prelude::*, task::spawn_local};
use serde::{Serialize, de::DeserializeOwned};

use super::{Failed, Tone, clock_text, texts};
use crate::{
    refusal::{Answer, Refusal},
    viewer::viewer,
};

const REFRESH_EVERY: Duration = Duration::from_secs(2);
/// A refresh that has not been answered after this many turns makes the figures stale.
const PATIENCE: u32 = 3;
/// While any of these is on the page, a refresh would pull something away from under the reader.
const IN_USE: &str = ".loaded :is(dialog[open], :focus-visible, :active, [aria-busy=true], form [role=alert])";

pub struct Data<T: Send + Sync + 'static> {
    resource: Resource<Answer<T>>,
    freshness: RwSignal<Freshness>,
}

/// Reads `fetch(source())`. Call it at the top of a page or component, never inside [`Data::view`]: the server and the
/// browser must create these in the same order.
pub fn load<Source, T, Fetching>(
    source: impl Fn() -> Source + Send + Sync + 'static,
    fetch: impl Fn(Source) -> Fetching + Send + Sync + 'static,
) -> Data<T>
where
    Source: PartialEq + Clone + Send + Sync + 'static,
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
    Fetching: Future<Output = Answer<T>> + Send + 'static,
{
    let Changes(changes) = expect_context();
    let resource = Resource::new(move || (changes.get(), source()), move |(_, source)| fetch(source));
    Data { resource, freshness: RwSignal::new(Freshness::Live) }
}

/// Like [`load`], and keeps itself current while the tab is in view. Show [`Data::freshness`] near it.
pub fn live<Source, T, Fetching>(
    source: impl Fn() -> Source + Send + Sync + 'static,
    fetch: impl Fn(Source) -> Fetching + Send + Sync + 'static,
) -> Data<T>
where
    Source: PartialEq + Clone + Send + Sync + 'static,
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
    Fetching: Future<Output = Answer<T>> + Send + 'static,
{
    let Changes(changes) = expect_context();
    let source = Memo::new(move |_| (changes.get(), source()));
    let fetch = Arc::new(fetch);
    let data = load(move || source.get().1, {
        let fetch = Arc::clone(&fetch);
        move |source| fetch(source)
    });
    if cfg!(feature = "hydrate") {
        let poller = Poller::new(data.freshness);
        poller.start(Box::new(move || {
            let asked = source.get_untracked();
            let fetching = fetch(asked.1.clone());
            spawn_local(async move {
                let answer = fetching.await;
                // The page may have gone, or moved on to another source.
                let wanted = source.try_get_untracked() == Some(asked);
                if poller.finish(answer.as_ref().err()) && wanted {
                    data.replace(answer);
                }
            });
        }));
    }
    data
}

impl<T: Serialize + Send + Sync + 'static> Data<T> {
    /// Shows the value, or why there is none. The old value stays while a new one loads.
    pub fn view<View: IntoAny>(self, show: impl Fn(T) -> View + Send + Sync + 'static) -> AnyView
    where
        T: Clone,
    {
        loaded(Box::new(move || Some(self.resource.get()?.map(|value| show(value).into_any()))))
    }

    /// Says whether the figures are live, paused or stale.
    pub fn freshness(self) -> AnyView {
        freshness_label(self.freshness)
    }

    /// The current value, for event handlers and effects.
    pub fn get(self) -> Option<T>
    where
        T: Clone,
    {
        self.resource.get()?.ok()
    }

    fn replace(self, answer: Answer<T>) {
        let encoded = |answer: Option<&Answer<T>>| serde_json::to_string(&answer).ok();
        // Resources warn of reads outside an effect, which matter only during hydration.
        let current = std::ops::Deref::deref(&self.resource).with_untracked(|current| encoded(current.as_ref()));
        if current != encoded(Some(&answer)) {
            self.resource.set(Some(answer));
        }
    }
}

impl<T: Send + Sync + 'static> Clone for Data<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync + 'static> Copy for Data<T> {}

/// Counts the forms that have succeeded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changes(pub RwSignal<u32>);

fn loaded(read: Box<dyn Fn() -> Option<Answer<AnyView>> + Send + Sync>) -> AnyView {
    let shown = move || read().map(|answer| answer.unwrap_or_else(|refusal| view! { <Failed refusal /> }.into_any()));
    let fallback = || view! { <div class="loading" role="img" aria-label=texts::LOADING></div> };
    view! { <div class="loaded"><Transition fallback>{shown}</Transition></div> }.into_any()
}

#[derive(Clone, Copy, PartialEq)]
enum Freshness {
    Live,
    Paused,
    StaleSince(DateTime<Utc>),
}

fn freshness_label(freshness: RwSignal<Freshness>) -> AnyView {
    let state = move || match freshness.get() {
        Freshness::Live => (Tone::Success, texts::LIVE.into()),
        Freshness::Paused => (Tone::Neutral, texts::PAUSED.into()),
        Freshness::StaleSince(since) => (Tone::Warning, texts::stale(clock_text(since, &viewer().zone, true))),
    };
    view! { <span class=move || state().0.on("freshness needs-scripts")>{move || state().1}</span> }.into_any()
}

/// Asks for one refresh at a time, and keeps the freshness true.
#[derive(Clone, Copy)]
struct Poller {
    freshness: RwSignal<Freshness>,
    last_answer: StoredValue<DateTime<Utc>>,
    turns_waited: StoredValue<Option<u32>>,
}

impl Poller {
    fn new(freshness: RwSignal<Freshness>) -> Self {
        Self { freshness, last_answer: StoredValue::new(Utc::now()), turns_waited: StoredValue::new(None) }
    }

    fn start(self, refresh: Box<dyn Fn()>) {
        let turn = move || match self.turns_waited.get_value() {
            Some(PATIENCE) => self.report(Freshness::StaleSince(self.last_answer.get_value())),
            Some(turns) => self.turns_waited.set_value(Some(turns + 1)),
            None if is_held() => self.report(Freshness::Paused),
            None => {
                self.turns_waited.set_value(Some(0));
                refresh();
            }
        };
        if let Ok(timer) = set_interval_with_handle(turn, REFRESH_EVERY) {
            on_cleanup(move || timer.clear());
        }
    }

    /// Whether to show the answer. Through an outage the last figures stay, marked as stale.
    fn finish(self, refusal: Option<&Refusal>) -> bool {
        let Some(last_answer) = self.last_answer.try_get_value() else { return false };
        self.turns_waited.set_value(None);
        if refusal.is_some_and(|refusal| refusal.status() >= 500) {
            self.report(Freshness::StaleSince(last_answer));
            return false;
        }
        self.last_answer.set_value(Utc::now());
        self.report(Freshness::Live);
        !is_held()
    }

    fn report(self, freshness: Freshness) {
        self.freshness.maybe_update(|current| std::mem::replace(current, freshness) != freshness);
    }
}

fn is_held() -> bool {
    document().hidden() || matches!(document().query_selector(IN_USE), Ok(Some(_)))
}
