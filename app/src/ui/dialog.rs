//! A button that opens a form in a dialog. The browser opens and closes it, so it needs no scripts.

use fanfare_types::access::Permission;
use leptos::prelude::*;

use super::{
    Button, Call, Form, Glyph, Look,
    button::{disabled_button, labelled, obstacle},
    subject::tied_to,
    texts,
};

/// Asks before something that cannot be undone, or for the few fields of something new.
///
/// The title names the object: "Revoke the key ‘Shop’?". The children say what follows, and hold the fields.
#[component]
pub fn FormDialog(
    #[prop(into)] action: Call,
    /// On the button that opens it.
    #[prop(into)]
    opener: String,
    #[prop(optional)] look: Look,
    #[prop(optional)] icon: Option<Glyph>,
    #[prop(optional)] needs: Option<Permission>,
    #[prop(optional_no_strip)] blocked: Option<String>,
    #[prop(into)] title: String,
    /// On the button that acts.
    #[prop(into)]
    verb: String,
    /// Makes that button red.
    #[prop(optional)]
    danger: bool,
    /// Said in a toast on success.
    #[prop(into)]
    done: String,
    children: Children,
) -> impl IntoView {
    let opener = labelled(icon, opener.into_any());
    if let Some(reason) = obstacle(needs, blocked) {
        return disabled_button(look, reason, opener);
    }
    let id = format!("{}-dialog", action.id.read_value());
    let refused_without_scripts = action.typed.read_value().is_some();
    let (opens, closes, name) = (id.clone(), id.clone(), title.clone());
    let dialog = view! {
        <dialog class="dialog" id=id aria-label=name>
            <h2>{title}</h2>
            <Form action done>
                {children()}
                <div class="row end">
                    <button class="button" type="button" command="close" commandfor=closes>{texts::CANCEL}</button>
                    <Button look=if danger { Look::Danger } else { Look::Primary }>{verb}</Button>
                </div>
            </Form>
        </dialog>
    };
    // Not `open=false`: a refresh would take the attribute off an open dialog, which leaves the page behind it inert.
    let dialog = if refused_without_scripts { dialog.attr("open", true).into_any() } else { dialog.into_any() };
    let opener =
        view! { <button class=look.class() type="button" command="show-modal" commandfor=opens>{opener}</button> };
    tied_to(action, (opener, dialog).into_any())
}
