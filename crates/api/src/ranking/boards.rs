use axum::{Extension, Json, extract::State, http::StatusCode};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    BoardId, Page,
    ranking::{Board, BoardUpdate, NewRule, Rule},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done},
    extract::{Body, Path},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(list_boards))
        .routes(routes!(save_board, delete_board))
        .routes(routes!(list_rules, add_rule))
        .routes(routes!(remove_rule))
}

/// List the boards
#[utoipa::path(get, path = "/v1/boards", tag = "rankings",
    responses((status = 200, description = "All of them", body = Page<Board>)))]
async fn list_boards(State(backend): State<Backend>, Extension(caller): Extension<Caller>) -> Answer<Page<Board>> {
    Ok(Json(Page::whole(backend.ranking.boards(caller.proof()?).await?)))
}

/// Create a board, or change its zone or category
///
/// A board is a view of the same events, past ones too. A change recuts all its history, by `idle`.
#[utoipa::path(put, path = "/v1/boards/{board}", tag = "rankings", request_body = BoardUpdate,
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "Saved", body = Board)))]
async fn save_board(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Body(update): Body<BoardUpdate>,
) -> Answer<Board> {
    Ok(Json(backend.ranking.save_board(caller.proof()?, board, update).await?))
}

/// Delete a board
///
/// Its versions, pins and exclusions go with it. The events stay.
#[utoipa::path(delete, path = "/v1/boards/{board}", tag = "rankings",
    params(("board" = BoardId, Path)),
    responses((status = 204, description = "Deleted")))]
async fn delete_board(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
) -> Done {
    backend.ranking.delete_board(caller.proof()?, &board).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List a board's pins and exclusions, newest first
#[utoipa::path(get, path = "/v1/boards/{board}/rules", tag = "rankings",
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "All of them", body = Page<Rule>)))]
async fn list_rules(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
) -> Answer<Page<Rule>> {
    Ok(Json(Page::whole(backend.ranking.board_rules(caller.proof()?, &board).await?)))
}

/// Pin or exclude a product
#[utoipa::path(post, path = "/v1/boards/{board}/rules", tag = "rankings", request_body = NewRule,
    params(("board" = BoardId, Path)),
    responses((status = 200, description = "Added", body = Rule)))]
async fn add_rule(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(board): Path<BoardId>,
    Body(rule): Body<NewRule>,
) -> Answer<Rule> {
    Ok(Json(backend.ranking.add_rule(caller.proof()?, &board, rule).await?))
}

/// Remove a pin or an exclusion
#[utoipa::path(delete, path = "/v1/boards/{board}/rules/{id}", tag = "rankings",
    params(("board" = BoardId, Path), ("id" = i64, Path)),
    responses((status = 204, description = "Removed")))]
async fn remove_rule(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((board, id)): Path<(BoardId, i64)>,
) -> Done {
    backend.ranking.remove_rule(caller.proof()?, &board, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
