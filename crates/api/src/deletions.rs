use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page, PageRequest,
    deletions::{Deletion, DeletionChange},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::Answer,
    extract::{Body, Path, Query},
};

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new().routes(routes!(list_deletions)).routes(routes!(get_deletion, change_deletion))
}

/// List deletions, the latest first
#[utoipa::path(get, path = "/v1/deletions", tag = "users",
    params(PageRequest),
    responses((status = 200, description = "A page of deletions", body = Page<Deletion>)))]
async fn list_deletions(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<Deletion>> {
    Ok(Json(backend.deletions(caller.proof()?, page).await?))
}

/// Get a deletion's progress, or its receipt
#[utoipa::path(get, path = "/v1/deletions/{id}", tag = "users",
    params(("id" = i64, Path)),
    responses((status = 200, description = "The deletion", body = Deletion)))]
async fn get_deletion(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
) -> Answer<Deletion> {
    Ok(Json(backend.deletion(caller.proof()?, id).await?))
}

/// Pause or resume a purge
#[utoipa::path(patch, path = "/v1/deletions/{id}", tag = "users", request_body = DeletionChange,
    params(("id" = i64, Path)),
    responses((status = 200, description = "The deletion", body = Deletion)))]
async fn change_deletion(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
    Body(change): Body<DeletionChange>,
) -> Answer<Deletion> {
    Ok(Json(backend.change_deletion(caller.proof()?, id, change).await?))
}
