//! Buttons. One that the role or the state forbids stays in view, and says why.

use fanfare_types::access::Permission;
use leptos::{
    ev::MouseEvent,
    prelude::*,
    task::spawn_local,
    wasm_bindgen::{JsCast, JsValue},
};

use super::{Glyph, Icon, Tone, texts, toast};
use crate::{href::Href, viewer::viewer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    #[default]
    Plain,
    /// The one thing that a page or a form is for.
    Primary,
    Danger,
    /// No outline, for rows and toolbars.
    Quiet,
}

/// Submits its form, unless it has `on_click`.
#[component]
pub fn Button(
    #[prop(optional)] look: Look,
    #[prop(optional)] icon: Option<Glyph>,
    #[prop(optional)] needs: Option<Permission>,
    /// Why it cannot be used now.
    #[prop(optional_no_strip)]
    blocked: Option<String>,
    /// A field's name and value, sent only by this button.
    #[prop(optional)]
    sends: Option<(&'static str, &'static str)>,
    #[prop(optional, into)] on_click: Option<Callback<()>>,
    children: Children,
) -> impl IntoView {
    let content = labelled(icon, children());
    if let Some(reason) = obstacle(needs, blocked) {
        return disabled_button(look, reason, content);
    }
    let click = move |event: MouseEvent| match on_click {
        // The second click of a double click, which may come after the first one's answer.
        _ if event.detail() > 1 => event.prevent_default(),
        Some(on_click) => on_click.run(()),
        None => {}
    };
    let (name, value) = sends.unzip();
    let kind = if on_click.is_some() { "button" } else { "submit" };
    view! { <button class=look.class() type=kind name=name value=value on:click=click>{content}</button> }.into_any()
}

#[component]
pub fn LinkButton(
    #[prop(into)] href: Href,
    #[prop(optional)] look: Look,
    #[prop(optional)] icon: Option<Glyph>,
    #[prop(optional)] needs: Option<Permission>,
    #[prop(optional_no_strip)] blocked: Option<String>,
    children: Children,
) -> impl IntoView {
    let content = labelled(icon, children());
    match obstacle(needs, blocked) {
        Some(reason) => disabled_button(look, reason, content),
        None => view! { <a class=look.class() href=href>{content}</a> }.into_any(),
    }
}

/// A command, a key or a link, with a button that copies it.
#[component]
pub fn Copyable(#[prop(into)] text: String) -> impl IntoView {
    let (toast, copied) = (toast(), text.clone());
    let copy = move |_| {
        let (done, refused) = (texts::COPIED.get(), texts::COPY_BY_HAND.get());
        // Browsers offer no clipboard to a page that came over plain HTTP from another machine.
        let clipboard = window().navigator().clipboard();
        let writing = (!clipboard.unchecked_ref::<JsValue>().is_undefined()).then(|| clipboard.write_text(&copied));
        spawn_local(async move {
            let written = match writing {
                Some(promise) => promise.await.is_ok(),
                None => false,
            };
            if written { toast.show(Tone::Success, done) } else { toast.show(Tone::Warning, refused) }
        });
    };
    view! {
        <div class="copyable">
            <pre><code>{text}</code></pre>
            <button class="button quiet needs-scripts" type="button" aria-label=texts::COPY title=texts::COPY on:click=copy>
                <Icon icon=icondata_lu::LuCopy />
            </button>
        </div>
    }
    .into_any()
}

impl Look {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Plain => "button",
            Self::Primary => "button primary",
            Self::Danger => "button danger",
            Self::Quiet => "button quiet",
        }
    }
}

/// This only informs: the operation itself refuses.
pub(super) fn obstacle(needs: Option<Permission>, blocked: Option<String>) -> Option<String> {
    needs.and_then(|permission| viewer().why_not(permission)).or(blocked)
}

pub(super) fn labelled(icon: Option<Glyph>, label: AnyView) -> AnyView {
    (icon.map(|icon| view! { <Icon icon /> }), label).into_any()
}

/// It keeps its place in the tab order, and a press shows the reason to those who cannot hover.
pub(super) fn disabled_button(look: Look, reason: String, content: AnyView) -> AnyView {
    let (toast, title) = (toast(), reason.clone());
    let explain = move |_| toast.show(Tone::Warning, reason.clone());
    view! { <button class=look.class() type="button" aria-disabled="true" title=title on:click=explain>{content}</button> }
        .into_any()
}
