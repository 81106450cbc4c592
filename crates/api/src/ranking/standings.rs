use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    BoardId, ProductId,
    ranking::{Period, RankRequest, RankingPage, RankingRequest, Selection, Standing},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::Answer,
    extract::{Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new().routes(routes!(get_ranking)).routes(routes!(get_standing))
}

/// Read a ranking
///
/// A cursor that a new version of the weights has outdated is refused with 409 `stale_cursor`.
#[utoipa::path(get, path = "/v1/boards/{board}/rankings/{period}", tag = "rankings",
    params(("board" = BoardId, Path), ("period" = Period, Path), RankingRequest),
    responses((status = 200, description = "A page", body = RankingPage)))]
async fn get_ranking(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((board, period)): Path<(BoardId, Period)>,
    Query(request): Query<RankingRequest>,
) -> Answer<RankingPage> {
    Ok(Json(backend.ranking.ranking(caller.proof()?, board, period, request).await?))
}

/// Read one product's rank, at any depth
#[utoipa::path(get, path = "/v1/boards/{board}/rankings/{period}/products/{id}", tag = "rankings",
    params(("board" = BoardId, Path), ("period" = Period, Path), ("id" = ProductId, Path), RankRequest),
    responses((status = 200, description = "Its standing", body = Standing)))]
async fn get_standing(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((board, period, id)): Path<(BoardId, Period, ProductId)>,
    Query(RankRequest { at, weights_version }): Query<RankRequest>,
) -> Answer<Standing> {
    Ok(Json(backend.ranking.standing(caller.proof()?, Selection { board, period, at, weights_version }, id).await?))
}
