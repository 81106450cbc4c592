//! Mail's upload and download, which are too large for a server function.

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Path, Query, Request, multipart::MultipartError},
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};
use fanfare_platform::{Caller, Error};
use fanfare_types::{
    Problem,
    mail::{BroadcastId, ListUpload, MAX_LIST_FILE_BYTES, RecipientSearch},
};

use super::{
    Console,
    functions::{refuse, status_of},
    page,
    visit::Visit,
};
use crate::{pages::mail::LISTS_PATH, ui::PostedForm};

pub fn routes() -> Router<Arc<Console>> {
    Router::new()
        .route(LISTS_PATH, get(page::show).post(upload_list).layer(DefaultBodyLimit::max(MAX_LIST_FILE_BYTES)))
        .route("/mail/broadcasts/{id}/recipients.csv", get(export_recipients))
}

/// Answers with the page of lists, which shows how the ids matched.
async fn upload_list(visit: Visit, request: Request) -> Response {
    let (request, body) = request.into_parts();
    // The frame's own forms, such as signing out, are posted to the page that they are on.
    if !request.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        return page::submit(visit, Request::from_parts(request, body)).await;
    }
    let proof = match signed_in(&visit).and_then(|caller| caller.proof()) {
        Ok(proof) => proof,
        Err(refusal) => return refuse(refusal),
    };
    let outcome = async {
        let (upload, file) = read_upload(Request::from_parts(request.clone(), body)).await?;
        Ok(serde_json::to_string(&visit.console.backend.upload_audience_list(proof, upload, file).await?)?)
    };
    let outcome = outcome.await.map_err(|error: Error| Problem::from(error));
    let status = outcome.as_ref().err().map(status_of);
    let posted = PostedForm { form: LISTS_PATH.to_owned(), fields: Vec::new(), outcome: outcome.map_err(Into::into) };
    let page = page::render(visit, request, Some(posted)).await;
    (status.unwrap_or(page.status()), page).into_response()
}

async fn export_recipients(visit: Visit, Path(id): Path<String>, Query(search): Query<RecipientSearch>) -> Response {
    let export = async {
        let (proof, id) = (signed_in(&visit)?.proof()?, id.parse::<BroadcastId>()?);
        let file = visit.console.backend.export_recipients(proof, id, search.claimed).await?;
        let name = format!("attachment; filename=\"broadcast-{id}-recipients.csv\"");
        let headers =
            [(header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()), (header::CONTENT_DISPOSITION, name)];
        Ok::<_, Error>((headers, Body::from_stream(file)).into_response())
    };
    export.await.unwrap_or_else(refuse)
}

async fn read_upload(request: Request) -> Result<(ListUpload, axum::body::Bytes), Problem> {
    let unreadable = |error: MultipartError| match error.status().as_u16() {
        413 => Problem::too_large("file", format!("a file holds at most {} MB", MAX_LIST_FILE_BYTES >> 20)),
        _ => Problem::invalid("file", error.body_text()),
    };
    let mut form =
        Multipart::from_request(request, &()).await.map_err(|error| Problem::invalid("file", error.body_text()))?;
    let (mut upload, mut file) =
        (ListUpload { name: String::new(), column: None, ids_as_written: false }, Default::default());
    while let Some(field) = form.next_field().await.map_err(unreadable)? {
        match field.name() {
            Some("file") => {
                upload.name = field.file_name().unwrap_or_default().to_owned();
                file = field.bytes().await.map_err(unreadable)?;
            }
            Some("column") => {
                upload.column = Some(field.text().await.map_err(unreadable)?).filter(|typed| !typed.is_empty())
            }
            Some("ids_as_written") => upload.ids_as_written = true,
            _ => {}
        }
    }
    Ok((upload, file))
}

fn signed_in(visit: &Visit) -> Result<Caller, Error> {
    Ok(Caller::staff(visit.member.clone().ok_or_else(|| Problem::unauthenticated("sign in first"))?))
}
