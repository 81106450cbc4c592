//! What surrounds every page.

mod account;
mod destinations;
mod finder;
mod texts;

use std::sync::Arc;

use leptos::{server::SharedValue, wasm_bindgen::JsCast};
use leptos_router::{components::Router, hooks::use_location};

use self::{
    account::{AccountMenu, LanguageSwitch},
    finder::Finder,
};
use crate::{
    pages::{self, entrance::is_entrance},
    prelude::*,
    ui::{Changes, link_row},
    viewer::Viewer,
};

#[component]
pub fn App() -> impl IntoView {
    // The server has the viewer already, and this hands it to the browser.
    let viewer: Arc<Viewer> = SharedValue::new(viewer).into_inner();
    provide_context(viewer);
    provide_context(Changes::default());
    provide_context(Toast::default());
    leptos_meta::provide_meta_context();

    // With this the router keeps the old page until the new one has its data.
    let (is_routing, set_is_routing) = signal(false);
    // The title stands in on a page whose subject cannot be loaded.
    view! { <leptos_meta::Title text="Fanfare" /> <Router set_is_routing><Layout is_routing /></Router> }
}

#[component]
fn Layout(is_routing: ReadSignal<bool>) -> impl IntoView {
    // No link leads from one layout to the other without a new page load.
    if is_entrance(&use_location().pathname.read_untracked()) {
        return view! {
            <main class="entrance">
                <Identity />
                <div class="entrance-panel stack">{pages::routes()}</div>
                <LanguageSwitch />
            </main>
        }
        .into_any();
    }
    focus_each_new_page(is_routing);
    let demo =
        viewer().is_demo.then(|| view! { <p class="demo-label"><strong>{texts::DEMO}</strong>{texts::DEMO_HINT}</p> });
    view! {
        <div class="frame" aria-busy=move || is_routing.get().to_string() on:click=spare_percent_signs>
            <header class="sidebar">
                <a class="button skip-link" href="#page" rel="external">{texts::SKIP}</a>
                <Identity />
                <Finder />
                <Navigation />
                <AccountMenu />
            </header>
            <main class="workspace" id="page" tabindex="-1">{demo} <div class="page">{pages::routes()}</div></main>
        </div>
        {toast().view()}
    }
    .into_any()
}

/// As a page load would, so that the keyboard and a screen reader go on from the new page's top.
fn focus_each_new_page(is_routing: ReadSignal<bool>) {
    let path = use_location().pathname;
    Effect::new(move |shown: Option<String>| match shown {
        Some(shown) if is_routing.get() || *path.read() == shown => shown,
        Some(_) => {
            request_animation_frame(focus_page);
            path.get()
        }
        None => path.get(),
    });
}

fn focus_page() {
    let is_left_behind = |focused: web_sys::Element| focused.matches("body, .navigation a") == Ok(true);
    if let Some(page) = document().get_element_by_id("page")
        && document().active_element().is_none_or(is_left_behind)
    {
        let scrolled = window().scroll_y().unwrap_or_default();
        _ = page.unchecked_into::<web_sys::HtmlElement>().focus();
        window().scroll_to_with_x_and_y(0.0, scrolled);
    }
}

/// The router would decode the path before it puts it in the address bar, where `a%2525` then names another id. The
/// browser follows such a link itself.
fn spare_percent_signs(click: leptos::ev::MouseEvent) {
    if let Ok(Some(_)) = event_target::<web_sys::Element>(&click).closest("a[href*='%25']") {
        click.stop_propagation();
    }
}

#[component]
fn Identity() -> impl IntoView {
    let viewer = viewer();
    let environment = viewer.environment.clone().or(viewer.is_demo.then(|| texts::DEMO_ENVIRONMENT.into()));
    let environment = environment.unwrap_or_else(|| texts::NO_ENVIRONMENT.into());
    let is_production = ["production", "prod"].iter().any(|name| environment.eq_ignore_ascii_case(name));
    view! {
        <div class="identity">
            <span class="brand"><img src=viewer.icon_url.clone() alt="" width="24" height="24" />"Fanfare"</span>
            <span class="environment" class:production=is_production title=texts::ENVIRONMENT>{environment}</span>
        </div>
    }
}

#[component]
fn Navigation() -> impl IntoView {
    let path = use_location().pathname;
    let entry = |area: &'static Area| {
        view! {
            {(area.path == pages::FIRST_PLATFORM_PATH).then(|| view! { <hr /> })}
            <a href=area.path aria-current=move || area.holds(&path.read()).then_some("page")>
                <Icon icon=area.icon />
                {area.name}
            </a>
        }
    };
    link_row("navigation", texts::NAVIGATION.into(), Area::visible().map(entry).collect_view().into_any())
}
