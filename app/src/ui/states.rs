//! Notices, and what stands in for a list that is empty, has no match or failed.

use std::time::Duration;

use leptos::prelude::*;

use super::{Glyph, Icon, LinkButton, Tone, texts};
use crate::{href::here, refusal::Refusal};

#[component]
pub fn Notice(#[prop(optional)] tone: Tone, children: Children) -> impl IntoView {
    let icon = match tone {
        Tone::Neutral | Tone::Accent => icondata_lu::LuInfo,
        Tone::Success => icondata_lu::LuCircleCheck,
        Tone::Warning => icondata_lu::LuTriangleAlert,
        Tone::Danger => icondata_lu::LuCircleAlert,
    };
    view! {
        <div class=tone.on("notice") role=(tone == Tone::Danger).then_some("alert")>
            <Icon icon />
            <div class="stack tight">{children()}</div>
        </div>
    }
    .into_any()
}

/// Nothing yet. The hint, or a button among the children, gives the next step.
#[component]
pub fn Empty(
    icon: Glyph,
    #[prop(into)] title: String,
    #[prop(into)] hint: String,
    #[prop(optional)] tone: Tone,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class=tone.on("state")>
            <Icon icon />
            <strong>{title}</strong>
            <p>{hint}</p>
            {children.map(|children| view! { <div class="state-action">{children()}</div> })}
        </div>
    }
    .into_any()
}

/// There are things, but the filters in the URL leave none.
#[component]
pub fn NoMatch() -> impl IntoView {
    let unfiltered = here().get_untracked().with_query("");
    view! {
        <Empty icon=icondata_lu::LuSearchX title=texts::NO_MATCH hint=texts::NO_MATCH_HINT>
            <LinkButton href=unfiltered>{texts::CLEAR_FILTERS}</LinkButton>
        </Empty>
    }
    .into_any()
}

#[component]
pub fn Failed(refusal: Refusal) -> impl IntoView {
    let hint = refusal.message();
    match refusal.status() {
        403 => view! { <Empty icon=icondata_lu::LuLock title=texts::NOT_ALLOWED hint /> }.into_any(),
        404 => view! { <Empty icon=icondata_lu::LuSearchX title=texts::NOT_THERE hint /> }.into_any(),
        _ => {
            // A whole new load also leads to sign-in, when the session has ended.
            let again = here().get_untracked().first_page();
            view! {
                <Empty icon=icondata_lu::LuTriangleAlert tone=Tone::Danger title=texts::FAILED hint>
                    <a class="button" rel="external" href=again>{texts::TRY_AGAIN}</a>
                </Empty>
            }
            .into_any()
        }
    }
}

/// A short message in the corner, which outlasts the form that caused it.
#[derive(Clone, Copy, Default)]
pub struct Toast(RwSignal<Option<(Tone, String)>>, StoredValue<Option<TimeoutHandle>>);

impl Toast {
    pub fn show(self, tone: Tone, message: impl Into<String>) {
        let Self(shown, timer) = self;
        shown.set(Some((tone, message.into())));
        if let Some(earlier) = timer.get_value() {
            earlier.clear();
        }
        timer.set_value(set_timeout_with_handle(move || shown.set(None), Duration::from_secs(6)).ok());
    }

    pub(crate) fn view(self) -> AnyView {
        let notice = move || self.0.get().map(|(tone, message)| view! { <Notice tone>{message}</Notice> });
        view! { <div class="toasts" role="status">{notice}</div> }.into_any()
    }
}

pub fn toast() -> Toast {
    expect_context()
}
