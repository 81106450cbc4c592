use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::mail::{FirstIndex, MailImport, MailImported};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{answer::Answer, extract::Body};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new().routes(routes!(import_mail)).routes(routes!(set_first_index))
}

/// Import personal mail with its read and claimed state
///
/// It pays nothing. One bad entry does not stop the others, and an id that the user has already is a duplicate.
#[utoipa::path(post, path = "/v1/mail/import", tag = "mail", request_body = MailImport,
    responses((status = 200, description = "What became of the entries", body = MailImported)))]
async fn import_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(batch): Body<MailImport>,
) -> Answer<MailImported> {
    Ok(Json(backend.mail.import(caller.proof()?, batch).await?))
}

/// Set the index that the first broadcast will take
///
/// Once a broadcast has gone live, another value is 409.
#[utoipa::path(put, path = "/v1/mail/first-index", tag = "mail", request_body = FirstIndex,
    responses((status = 200, description = "Saved", body = FirstIndex)))]
async fn set_first_index(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(first): Body<FirstIndex>,
) -> Answer<FirstIndex> {
    Ok(Json(backend.mail.set_first_index(caller.proof()?, first).await?))
}
