use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    BoardId, Page, PageRequest,
    ranking::{Backtest, BacktestRequest, NewRecompute, NewVersion, Preview, PreviewRequest, Recompute, Version},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::Answer,
    extract::{Body, Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(add_version, list_versions))
        .routes(routes!(restore_version))
        .routes(routes!(end_version))
        .routes(routes!(recompute, list_recomputes))
        .routes(routes!(preview))
        .routes(routes!(backtest))
}

/// Add a version of the weights
///
/// From its start it governs the open periods and all later ones. A closed period keeps the version that it closed with.
#[utoipa::path(post, path = "/v1/boards/{board}/weights", tag = "rankings", request_body = NewVersion,
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "Added", body = Version)))]
async fn add_version(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Body(version): Body<NewVersion>,
) -> Answer<Version> {
    Ok(Json(backend.ranking.add_version(caller.proof()?, &board, version).await?))
}

/// List the versions of the weights, newest first
#[utoipa::path(get, path = "/v1/boards/{board}/weights", tag = "rankings",
    params(("board" = BoardId, Path), PageRequest),
    responses((status = 200, description = "A page", body = Page<Version>)))]
async fn list_versions(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<Version>> {
    Ok(Json(backend.ranking.versions(caller.proof()?, &board, page).await?))
}

/// Roll back to a version
///
/// A copy of it becomes the newest version.
#[utoipa::path(post, path = "/v1/boards/{board}/weights/{version}/restore", tag = "rankings",
    params(("board" = BoardId, Path), ("version" = i32, Path)),
    responses((status = 200, description = "The copy", body = Version)))]
async fn restore_version(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((board, version)): Path<(BoardId, i32)>,
) -> Answer<Version> {
    Ok(Json(backend.ranking.restore_version(caller.proof()?, &board, version, None).await?))
}

/// Cancel a scheduled version, or end a temporary one now
#[utoipa::path(post, path = "/v1/boards/{board}/weights/{version}/end", tag = "rankings",
    params(("board" = BoardId, Path), ("version" = i32, Path)),
    responses((status = 200, description = "Ended", body = Version)))]
async fn end_version(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((board, version)): Path<(BoardId, i32)>,
) -> Answer<Version> {
    Ok(Json(backend.ranking.end_version(caller.proof()?, &board, version).await?))
}

/// Put closed periods under a version
///
/// They all change at one moment, by `idle`.
#[utoipa::path(post, path = "/v1/boards/{board}/recomputes", tag = "rankings", request_body = NewRecompute,
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "Begun", body = Recompute)))]
async fn recompute(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Body(range): Body<NewRecompute>,
) -> Answer<Recompute> {
    Ok(Json(backend.ranking.recompute(caller.proof()?, &board, range).await?))
}

/// List the latest recomputes, newest first
#[utoipa::path(get, path = "/v1/boards/{board}/recomputes", tag = "rankings",
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "At most 20", body = Page<Recompute>)))]
async fn list_recomputes(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
) -> Answer<Page<Recompute>> {
    Ok(Json(Page::whole(backend.ranking.recomputes(caller.proof()?, &board).await?)))
}

/// See a ranking under other weights
///
/// It has the carry that it has now. Nothing changes.
#[utoipa::path(post, path = "/v1/boards/{board}/preview", tag = "rankings", request_body = PreviewRequest,
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "Its top", body = Preview)))]
async fn preview(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Body(request): Body<PreviewRequest>,
) -> Answer<Preview> {
    Ok(Json(backend.ranking.preview(caller.proof()?, board, request).await?))
}

/// Test weights against past sales
///
/// Nothing changes.
#[utoipa::path(post, path = "/v1/boards/{board}/backtest", tag = "rankings", request_body = BacktestRequest,
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "Day by day", body = Backtest)))]
async fn backtest(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Body(request): Body<BacktestRequest>,
) -> Answer<Backtest> {
    Ok(Json(backend.ranking.backtest(caller.proof()?, board, request).await?))
}
