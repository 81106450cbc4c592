//! Keeps a form with the thing that it is about.
//!
//! A refresh patches the page by position. When a row leaves a list, the next row's words and hidden fields would be
//! written into its elements, among them a dialog that is open, or a button that is half pressed.

use leptos::{
    attr::{Attribute, any_attribute::AnyAttribute},
    prelude::*,
    tachys::{
        hydration::Cursor,
        renderer::types::{Element, Node},
        ssr::StreamBuilder,
        view::{Position, PositionState, any_view::AnyViewState},
    },
};
use leptos_router::hooks::use_url;

use super::Call;

/// A refresh patches `view` only while the page and the action's subject stay the same. Otherwise it replaces it.
pub(super) fn tied_to(action: Call, view: AnyView) -> AnyView {
    let subject = format!("{} {}", use_url().read_untracked().path(), action.id.read_value());
    Tied { subject, inner: view }.into_any()
}

struct Tied<Inner> {
    subject: String,
    inner: Inner,
}

impl Render for Tied<AnyView> {
    type State = Tied<AnyViewState>;

    fn build(self) -> Self::State {
        Tied { subject: self.subject, inner: self.inner.build() }
    }

    fn rebuild(self, state: &mut Self::State) {
        if self.subject == state.subject {
            return self.inner.rebuild(&mut state.inner);
        }
        let mut replaced = std::mem::replace(state, self.build());
        replaced.insert_before_this(state);
        replaced.unmount();
    }
}

// All the rest is passed on.

impl Mountable for Tied<AnyViewState> {
    fn unmount(&mut self) {
        self.inner.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.inner.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.inner.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.inner.elements()
    }
}

impl AddAnyAttr for Tied<AnyView> {
    type Output<Added: Attribute> = <AnyView as AddAnyAttr>::Output<Added>;

    fn add_any_attr<Added: Attribute>(self, attribute: Added) -> Self::Output<Added> {
        self.inner.add_any_attr(attribute)
    }
}

impl RenderHtml for Tied<AnyView> {
    type AsyncOutput = AnyView;
    type Owned = Self;

    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {
        self.inner.dry_resolve();
    }

    async fn resolve(self) -> AnyView {
        self.inner.resolve().await
    }

    fn to_html_with_buf(
        self,
        html: &mut String,
        at: &mut Position,
        escape: bool,
        mark: bool,
        extra: Vec<AnyAttribute>,
    ) {
        self.inner.to_html_with_buf(html, at, escape, mark, extra);
    }

    fn to_html_async_with_buf<const OUT_OF_ORDER: bool>(
        self,
        html: &mut StreamBuilder,
        at: &mut Position,
        escape: bool,
        mark: bool,
        extra: Vec<AnyAttribute>,
    ) {
        self.inner.to_html_async_with_buf::<OUT_OF_ORDER>(html, at, escape, mark, extra);
    }

    fn hydrate<const FROM_SERVER: bool>(self, cursor: &Cursor, at: &PositionState) -> Self::State {
        Tied { subject: self.subject, inner: self.inner.hydrate::<FROM_SERVER>(cursor, at) }
    }

    fn into_owned(self) -> Self {
        self
    }
}
