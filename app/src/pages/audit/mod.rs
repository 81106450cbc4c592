//! Who changed what.

mod texts;

use fanfare_types::audit::AuditEntry;

use crate::{pages::AREAS, prelude::*};

pub const AREA: Area = Area::new(texts::AUDIT, "/audit", icons::LuScrollText, Permission::ReadAudit);

#[component]
pub fn AuditPage() -> impl IntoView {
    let (kind, object, cursor) = (query("kind"), query("object"), query("cursor"));
    let entries = load(
        move || (kind.get(), object.get(), cursor.get()),
        |(kind, object, cursor)| list_entries(kind, object, cursor, None),
    );
    let is_filtered = move || kind.read_untracked().is_some() || object.read_untracked().is_some();
    view! {
        <PageHeader title=texts::AUDIT description=texts::AUDIT_HINT />
        <Filters>
            <Select name="kind" label=texts::KIND choices=object_kinds() />
            <Input name="object" label=texts::OBJECT_ID kind="search" />
        </Filters>
        <Card flush=true>{entries.view(move |entries| entry_table(entries, is_filtered()))}</Card>
    }
}

/// The latest entries, for the overview.
#[component]
pub fn RecentActivity() -> impl IntoView {
    let entries = live(|| (), |()| list_entries(None, None, None, Some(6)));
    let table = |entries: Page<AuditEntry>| {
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

fn entry_table(Page { items, next_cursor }: Page<AuditEntry>, is_filtered: bool) -> AnyView {
    let table = Table::new(texts::AUDIT, &items)
        .column(texts::WHO, actor)
        .column(texts::ACTION, |entry| term(&entry.action))
        .column(texts::OBJECT, object)
        .column(texts::CHANGE, change)
        .figure(texts::WHEN, |entry| view! { <span class="muted"><Time at=entry.at seconds=true /></span> })
        .or_empty(|| if is_filtered { view! { <NoMatch /> }.into_any() } else { no_entries() });
    view! { {table} <Pager next=next_cursor /> }.into_any()
}

fn actor(entry: &AuditEntry) -> AnyView {
    let is_staff = entry.actor_kind == "staff";
    let detail = if entry.actor_kind == "key" { term("key") } else { String::new() };
    view! { <Named name=entry.actor_name.clone() detail square=!is_staff /> }.into_any()
}

/// Links to everything that happened to the object.
fn object(AuditEntry { object_kind, object_id, .. }: &AuditEntry) -> AnyView {
    let history = Href::new(AREA.path).with("kind", object_kind).with("object", object_id);
    view! { <a href=history>{format!("{} {object_id}", term(object_kind))}</a> }.into_any()
}

fn change(entry: &AuditEntry) -> Option<AnyView> {
    let state = |(name, state): (Text, &Option<serde_json::Value>)| {
        state.as_ref().map(|state| view! { <pre><strong>{name}</strong>{format!("\n{state:#}")}</pre> })
    };
    let states: Vec<_> =
        [(texts::BEFORE, &entry.before), (texts::AFTER, &entry.after)].into_iter().filter_map(state).collect();
    (!states.is_empty()).then(|| {
        view! { <details class="audit-detail"><summary>{texts::DETAILS}</summary>{states}</details> }.into_any()
    })
}

fn no_entries() -> AnyView {
    view! { <Empty icon=AREA.icon title=texts::NO_ENTRIES hint=texts::NO_ENTRIES_HINT /> }.into_any()
}

/// An action's name is its kind of object, a dot and a verb. So a kind is a term that some action starts with.
fn object_kinds() -> Vec<Choice> {
    let terms = || AREAS.iter().flat_map(|area| area.terms);
    let is_kind =
        |kind: &str| terms().any(|(action, _)| action.split_once('.').is_some_and(|(start, _)| start == kind));
    let kinds = terms().filter(|(code, _)| is_kind(code)).map(|(code, name)| Choice::new(code, *name));
    [Choice::new("", texts::ANY_KIND)].into_iter().chain(kinds).collect()
}

#[server(prefix = "/console", endpoint = "audit/list")]
async fn list_entries(
    object_kind: Option<String>,
    object_id: Option<String>,
    cursor: Option<String>,
    limit: Option<usize>,
) -> Answer<Page<AuditEntry>> {
    let filter = fanfare_types::audit::AuditFilter { object_kind, object_id };
    Ok(backend().platform.audit_log(proof()?, filter, PageRequest { limit, cursor }).await?)
}
