//! The area's first page: a new upload, the latest ones, and what can be undone.

use fanfare_types::imports::{MAX_UPLOAD_BYTES, Upload, UploadState};

use super::{counted::Counted, kind_name, result::state_badge, sending::UploadForm, size_text, texts, upload_href};
use crate::prelude::*;

#[component]
pub fn ImportsPage() -> impl IntoView {
    let uploads = live(|| (), |()| list_uploads());
    let formats = texts::formats(size_text(MAX_UPLOAD_BYTES as i64));
    view! {
        <PageHeader title=texts::IMPORTS description=texts::IMPORTS_HINT>{uploads.freshness()}</PageHeader>
        <Card title=texts::NEW_IMPORT description=formats><UploadForm /></Card>
        <Card title=texts::UPLOADS description=texts::UPLOADS_HINT flush=true>{uploads.view(table)}</Card>
        <Counted />
    }
}

fn table(uploads: Vec<Upload>) -> AnyView {
    let file = |upload: &Upload| {
        let name = view! { <strong class="prose">{upload.name.clone()}</strong> };
        let name = match viewer().may(upload.kind.permission()) {
            true => view! { <a href=upload_href(upload.id)>{name}</a> }.into_any(),
            false => name.into_any(),
        };
        view! { {name} <div class="muted small">{upload.author.clone()} " · " <Time at=upload.created_at /></div> }
    };
    let count = |upload: &Upload, rows: i64| (upload.state != UploadState::Draft).then(|| number(rows));
    Table::new(texts::UPLOADS, &uploads)
        .column(texts::FILE, file)
        .column(texts::HOLDS, |upload| kind_name(upload.kind))
        .secondary()
        .figure(texts::ACCEPTED, |upload| count(upload, upload.taken))
        .secondary()
        .figure(texts::DUPLICATES, |upload| count(upload, upload.duplicates))
        .secondary()
        .figure(texts::REJECTED, |upload| count(upload, upload.refused))
        .secondary()
        .column(texts::STATE, state_badge)
        .or_empty(|| view! { <Empty icon=icons::LuFileUp title=texts::NO_UPLOADS hint=texts::NO_UPLOADS_HINT /> })
}

#[server(prefix = "/console", endpoint = "uploads/list")]
async fn list_uploads() -> Answer<Vec<Upload>> {
    Ok(backend().uploads.list(proof()?).await?)
}
