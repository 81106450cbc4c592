//! When live figures refresh, and what they say of their age.

use std::time::Duration;

use chrono::{DateTime, Utc};
use leptos::prelude::*;

use super::{Tone, clock_text, texts};
use crate::{refusal::Refusal, viewer::viewer};

const REFRESH_EVERY: Duration = Duration::from_secs(2);
/// A refresh that has not been answered after this many turns makes the figures stale.
const PATIENCE: u32 = 3;
/// While any of these is on the page, a refresh would pull something away from under the reader.
const IN_USE: &str = ".loaded :is(dialog[open], :focus-visible, :active, [aria-busy=true], form [role=alert])";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freshness {
    Live,
    Paused,
    StaleSince(DateTime<Utc>),
}

pub(super) fn freshness_label(freshness: RwSignal<Freshness>) -> AnyView {
    let state = move || match freshness.get() {
        Freshness::Live => (Tone::Success, texts::LIVE.into()),
        Freshness::Paused => (Tone::Neutral, texts::PAUSED.into()),
        Freshness::StaleSince(since) => (Tone::Warning, texts::stale(clock_text(since, &viewer().zone, true))),
    };
    view! { <span class=move || state().0.on("freshness needs-scripts")>{move || state().1}</span> }.into_any()
}

/// Asks for one refresh at a time, and keeps the freshness true.
#[derive(Clone, Copy)]
pub(super) struct Poller {
    freshness: RwSignal<Freshness>,
    last_answer: StoredValue<DateTime<Utc>>,
    turns_waited: StoredValue<Option<u32>>,
}

impl Poller {
    pub(super) fn new(freshness: RwSignal<Freshness>) -> Self {
        Self { freshness, last_answer: StoredValue::new(Utc::now()), turns_waited: StoredValue::new(None) }
    }

    pub(super) fn start(self, refresh: Box<dyn Fn()>) {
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
    pub(super) fn finish(self, refusal: Option<&Refusal>) -> bool {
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
