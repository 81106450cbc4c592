//! One object's part of the log, on that object's page.

use fanfare_types::audit::history_needs;

use super::{AREA, entry::Shown, log_of, object_name, texts};
use crate::{pages::users::UserPage, prelude::*};

/// The page's own list may use `cursor`.
const CURSOR: &str = "audit_cursor";

/// Shows nothing to a role that may not read it. It reads by itself, so put it outside any [`Data::view`].
#[component]
pub fn History(
    kind: &'static str,
    /// Without it, the history of the whole kind.
    #[prop(optional, into)]
    id: Option<Signal<String>>,
) -> impl IntoView {
    if !viewer().may(history_needs(kind)) {
        return ().into_any();
    }
    let (cursor, here) = (query(CURSOR), here());
    let entries = load(
        move || (id.map(|id| id.get()), cursor.get()),
        move |(id, cursor)| list_history(kind.to_owned(), id, cursor),
    );
    let list = move |Page { items, next_cursor }: Page<Shown>| {
        if items.is_empty() {
            return view! { <p class="muted">{texts::NO_TRAIL}</p> }.into_any();
        }
        let own = (kind.to_owned(), id.map(|id| id.get_untracked()).unwrap_or_default());
        let link = |cursor: String, label: Text| {
            view! { <a class="button" href=move || here.get().with(CURSOR, &cursor).to_string() data-noscroll="">{label}</a> }
        };
        let latest = cursor.get_untracked().map(|_| link(String::new(), texts::LATEST));
        let older = next_cursor.map(|cursor| link(cursor, texts::OLDER));
        let links =
            (latest.is_some() || older.is_some()).then(|| view! { <div class="row end">{latest} {older}</div> });
        view! { <ol class="trail">{items.iter().map(|entry| item(entry, &own)).collect_view()}</ol> {links} }.into_any()
    };
    let whole = viewer().may(AREA.needs).then(|| {
        let href = move || log_of(kind, &id.map(|id| id.get()).unwrap_or_default()).to_string();
        view! { <a href=href>{texts::IN_THE_LOG}</a> }
    });
    view! { <Card title=texts::TRAIL actions=move || whole>{entries.view(list)}</Card> }.into_any()
}

#[component]
pub fn UserHistoryTab() -> impl IntoView {
    view! { <UserPage><History kind="user" id=path_parameter("id") /></UserPage> }
}

/// It names the entry's objects, other than the page's `own`.
fn item(entry: &Shown, own: &(String, String)) -> AnyView {
    let others = entry.objects.iter().filter(|object| *object != own && !object.1.is_empty());
    let others: String = others.map(|(kind, id)| format!(" · {}", object_name(kind, id))).collect();
    view! {
        <li>
            <div class="row spread">
                <span><strong>{term(&entry.action)}</strong><span class="muted">{format!(" · {}{others}", entry.actor_name)}</span></span>
                <span class="muted small"><Time at=entry.at /></span>
            </div>
            {entry.change()}
        </li>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "audit/history")]
async fn list_history(kind: String, id: Option<String>, cursor: Option<String>) -> Answer<Page<Shown>> {
    let page = PageRequest { limit: Some(10), cursor };
    Ok(Shown::page(backend().platform.history(proof()?, &kind, id, page).await?))
}
