use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page, PageRequest,
    ranking::{BatchOutcome, Correction, EventBatch, Import, MetricsBatch, NewCorrection, NewImport},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::Answer,
    extract::{Body, Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(begin_import, list_imports))
        .routes(routes!(import_events))
        .routes(routes!(import_metrics))
        .routes(routes!(undo_import))
        .routes(routes!(correct, list_corrections))
        .routes(routes!(undo_correction))
}

/// Begin an import
#[utoipa::path(post, path = "/v1/imports", tag = "rankings", request_body = NewImport,
    responses((status = 200, description = "Begun", body = Import)))]
async fn begin_import(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(import): Body<NewImport>,
) -> Answer<Import> {
    Ok(Json(backend.ranking.begin_import(caller.proof()?, import).await?))
}

/// List imports, newest first
#[utoipa::path(get, path = "/v1/imports", tag = "rankings",
    params(PageRequest),
    responses((status = 200, description = "A page", body = Page<Import>)))]
async fn list_imports(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<Import>> {
    Ok(Json(backend.ranking.imports(caller.proof()?, page).await?))
}

/// Add events to an import
///
/// Each needs `occurred_at`, and its id never expires. While any import is being undone, the answer is 429.
#[utoipa::path(post, path = "/v1/imports/{id}/events", tag = "rankings", request_body = EventBatch,
    params(("id" = i64, Path)),
    responses((status = 200, description = "What became of each event", body = BatchOutcome)))]
async fn import_events(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
    Body(batch): Body<EventBatch>,
) -> Answer<BatchOutcome> {
    Ok(Json(backend.ranking.import_events(caller.proof()?, id, batch).await?))
}

/// Add daily metrics to an import
///
/// They count in daily and longer periods. The same row again is a duplicate; with other figures it is `id_conflict`.
#[utoipa::path(post, path = "/v1/imports/{id}/metrics", tag = "rankings", request_body = MetricsBatch,
    params(("id" = i64, Path)),
    responses((status = 200, description = "What became of each row", body = BatchOutcome)))]
async fn import_metrics(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
    Body(batch): Body<MetricsBatch>,
) -> Answer<BatchOutcome> {
    Ok(Json(backend.ranking.import_metrics(caller.proof()?, id, batch).await?))
}

/// Undo an import
///
/// Its rows leave the rankings by `idle`, and can then be imported again.
#[utoipa::path(post, path = "/v1/imports/{id}/undo", tag = "rankings",
    params(("id" = i64, Path)),
    responses((status = 200, description = "Being undone", body = Import)))]
async fn undo_import(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
) -> Answer<Import> {
    Ok(Json(backend.ranking.undo_import(caller.proof()?, id).await?))
}

/// Correct a product's metric over a range of time
#[utoipa::path(post, path = "/v1/corrections", tag = "rankings", request_body = NewCorrection,
    responses((status = 200, description = "Corrected", body = Correction)))]
async fn correct(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(correction): Body<NewCorrection>,
) -> Answer<Correction> {
    Ok(Json(backend.ranking.correct(caller.proof()?, correction).await?))
}

/// List corrections, newest first
#[utoipa::path(get, path = "/v1/corrections", tag = "rankings",
    params(PageRequest),
    responses((status = 200, description = "A page", body = Page<Correction>)))]
async fn list_corrections(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<Correction>> {
    Ok(Json(backend.ranking.corrections(caller.proof()?, page).await?))
}

/// Undo a correction
#[utoipa::path(post, path = "/v1/corrections/{id}/undo", tag = "rankings",
    params(("id" = i64, Path)),
    responses((status = 200, description = "Undone", body = Correction)))]
async fn undo_correction(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<i64>,
) -> Answer<Correction> {
    Ok(Json(backend.ranking.undo_correction(caller.proof()?, id).await?))
}
