//! Imports of events and metrics, each of which can be undone.

use fanfare_types::ranking::{Import, ImportStatus};

use super::texts;
use crate::prelude::*;

#[component]
pub fn Counted() -> impl IntoView {
    let cursor = query("cursor");
    let imports = live(move || cursor.get(), list_imports);
    view! { <Card title=texts::IN_RANKINGS description=texts::IN_RANKINGS_HINT flush=true>{imports.view(table)}</Card> }
        .into_any()
}

fn table(Page { items, next_cursor }: Page<Import>) -> AnyView {
    let file = |import: &Import| {
        view! {
            <strong class="prose">{import.name.clone()}</strong>
            <div class="muted small">{import.author.clone()} " · " <Time at=import.created_at /></div>
        }
    };
    let covers = |import: &Import| {
        let (first, last) = import.first_at.zip(import.last_at)?;
        Some(view! { <div class="small"><Time at=first /> " – " <Time at=last /></div> })
    };
    let table = Table::new(texts::IN_RANKINGS, &items)
        .column(texts::FILE, file)
        .column(texts::COVERS, covers)
        .secondary()
        .figure(texts::ACCEPTED, |import| number(import.accepted))
        .secondary()
        .figure(texts::DUPLICATES, |import| number(import.duplicates))
        .secondary()
        .figure(texts::REJECTED, |import| number(import.rejected))
        .secondary()
        .column(texts::STATE, state)
        .actions(|import| (import.status == ImportStatus::Counted).then(|| undo_dialog(import)))
        .or_empty(|| {
            view! {
                <Empty icon=icons::LuImport title=texts::NO_IMPORTS hint=texts::NO_IMPORTS_HINT>
                    <Copyable text="fanfare import events orders.csv\nfanfare import metrics history.csv" />
                </Empty>
            }
        });
    view! { {table} <Pager next=next_cursor /> }.into_any()
}

fn state(import: &Import) -> AnyView {
    let (tone, words) = match import.status {
        ImportStatus::Counted => (Tone::Success, texts::COUNTED),
        ImportStatus::Undoing => (Tone::Warning, texts::UNDOING),
        ImportStatus::Undone => (Tone::Neutral, texts::UNDONE),
    };
    view! { <Badge tone>{words}</Badge> }.into_any()
}

fn undo_dialog(import: &Import) -> AnyView {
    let (id, title, hint) =
        (import.id, texts::undo_import_title(&import.name), texts::undo_import_hint(number(import.accepted)));
    view! {
        <FormDialog
            action=action!(UndoImport, id) opener=texts::UNDO needs=Permission::ManageRankings title
            verb=texts::UNDO danger=true done=texts::UNDO_STARTED
        >
            <Hidden name="id" value=id.to_string() />
            <p>{hint}</p>
        </FormDialog>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "imports/list")]
async fn list_imports(cursor: Option<String>) -> Answer<Page<Import>> {
    Ok(backend().ranking.imports(proof()?, PageRequest { limit: None, cursor }).await?)
}

#[server(prefix = "/console", endpoint = "imports/undo")]
async fn undo_import(id: i64) -> Answer<()> {
    Ok(backend().ranking.undo_import(proof()?, id).await.map(drop)?)
}
