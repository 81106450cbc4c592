//! Who changed what: the whole log, and each object's part of it.

mod entry;
mod filters;
mod history;
mod texts;

use self::{entry::Shown, filters::LogFilters};
pub use self::{
    filters::Asked,
    history::{History, UserHistoryTab},
    texts::TRAIL,
};
use crate::prelude::*;

pub const EXPORT_PATH: &str = "/audit/export.csv";
pub const AREA: Area = Area {
    terms: texts::TERMS,
    refusals: texts::REFUSALS,
    ..Area::new(texts::AUDIT, "/audit", icons::LuScrollText, Permission::ReadAudit)
};

#[component]
pub fn AuditPage() -> impl IntoView {
    let (asked, cursor) = (Asked::here(), query("cursor"));
    let entries = load(move || (asked.get(), cursor.get()), |(asked, cursor)| list_entries(asked, cursor, None));
    let export = viewer().may(AREA.needs).then(|| {
        let file = move || Href::new(EXPORT_PATH).with_query(&asked.read().encoded()).to_string();
        view! { <a class="button" href=file rel="external"><Icon icon=icons::LuDownload />{texts::EXPORT}</a> }
    });
    view! {
        <PageHeader title=texts::AUDIT description=texts::AUDIT_HINT>{export}</PageHeader>
        <LogFilters />
        <Card flush=true>{entries.view(move |entries| entry_table(entries, asked.get_untracked() != Asked::default()))}</Card>
    }
}

/// The latest entries, for the overview.
#[component]
pub fn RecentActivity() -> impl IntoView {
    let entries = live(|| (), |()| list_entries(Asked::default(), None, Some(6)));
    let table = |entries: Page<Shown>| {
        Table::new(texts::RECENT, &entries.items)
            .column(texts::WHO, actor)
            .column(texts::ACTION, |entry| term(&entry.action))
            .figure(texts::WHEN, |entry| view! { <span class="muted"><Time at=entry.at /></span> })
            .secondary()
            .or_empty(no_entries)
    };
    view! {
        <Card title=texts::RECENT flush=true actions=|| view! { <a href=AREA.path>{texts::WHOLE_LOG}</a> }>
            {entries.view(table)}
        </Card>
    }
}

fn entry_table(Page { items, next_cursor }: Page<Shown>, is_filtered: bool) -> AnyView {
    let table = Table::new(texts::AUDIT, &items)
        .column(texts::WHEN, |entry| view! { <span class="muted"><Time at=entry.at seconds=true /></span> })
        .snug()
        .column(texts::WHO, actor)
        .column(texts::ACTION, |entry| term(&entry.action))
        .column(texts::OBJECT, objects)
        .column(texts::CHANGE, Shown::change)
        .or_empty(|| if is_filtered { view! { <NoMatch /> }.into_any() } else { no_entries() });
    view! { <div class="audit-log">{table}</div> <Pager next=next_cursor /> }.into_any()
}

/// Links to everything that they did.
fn actor(entry: &Shown) -> AnyView {
    let (href, is_staff) = (Href::new(AREA.path).with("actor", &entry.actor), entry.actor.starts_with("staff:"));
    let detail = if entry.actor.starts_with("key:") { term("key") } else { String::new() };
    view! { <Named name=entry.actor_name.clone() detail href square=!is_staff /> }.into_any()
}

/// Each links to everything that happened to it.
fn objects(entry: &Shown) -> AnyView {
    let link = |(kind, id): &(String, String)| view! { <a href=log_of(kind, id)>{object_name(kind, id)}</a> };
    view! { <div class="audit-objects">{entry.objects.iter().map(link).collect_view()}</div> }.into_any()
}

fn object_name(kind: &str, id: &str) -> String {
    format!("{} {id}", term(kind))
}

fn log_of(kind: &str, id: &str) -> Href {
    Href::new(AREA.path).with("kind", kind).with("object", id)
}

fn no_entries() -> AnyView {
    view! { <Empty icon=AREA.icon title=texts::NO_ENTRIES hint=texts::NO_ENTRIES_HINT /> }.into_any()
}

#[server(prefix = "/console", endpoint = "audit/list")]
async fn list_entries(
    #[server(default)] asked: Asked,
    cursor: Option<String>,
    limit: Option<usize>,
) -> Answer<Page<Shown>> {
    let (proof, filter) = (proof()?, asked.filter(&operators_zone().await?)?);
    Ok(Shown::page(backend().platform.audit_log(proof, filter, PageRequest { limit, cursor }).await?))
}
