use axum::{Extension, Json, extract::State, http::StatusCode};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page, PageRequest, UserId,
    feed::{FollowBatch, FollowsSaved},
    users::UserName,
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done},
    extract::{Body, Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(follow, unfollow))
        .routes(routes!(add_follows))
        .routes(routes!(list_followers))
        .routes(routes!(list_following))
}

/// Follow an account
///
/// Its earlier posts come into the feed too. A user follows at most 10,000 accounts.
#[utoipa::path(put, path = "/v1/users/{id}/following/{target}", tag = "follows",
    params(("id" = UserId, Path), ("target" = UserId, Path)),
    responses((status = 204, description = "Following")))]
async fn follow(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((id, target)): Path<(UserId, UserId)>,
) -> Done {
    backend.feed.follow(caller.proof()?, &id, &target).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Unfollow an account
///
/// Its posts are out of the feed on return.
#[utoipa::path(delete, path = "/v1/users/{id}/following/{target}", tag = "follows",
    params(("id" = UserId, Path), ("target" = UserId, Path)),
    responses((status = 204, description = "Not following")))]
async fn unfollow(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((id, target)): Path<(UserId, UserId)>,
) -> Done {
    backend.feed.unfollow(caller.proof()?, &id, &target).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Add many follows
///
/// The batch is taken whole or not at all. Every user that it names must be registered.
#[utoipa::path(post, path = "/v1/follows", tag = "follows", request_body = FollowBatch,
    responses((status = 200, description = "Saved", body = FollowsSaved)))]
async fn add_follows(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(batch): Body<FollowBatch>,
) -> Answer<FollowsSaved> {
    Ok(Json(backend.feed.follow_batch(caller.proof()?, batch).await?))
}

/// List a user's live followers
#[utoipa::path(get, path = "/v1/users/{id}/followers", tag = "follows",
    params(("id" = UserId, Path), PageRequest),
    responses((status = 200, description = "A page of users", body = Page<UserName>)))]
async fn list_followers(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<UserName>> {
    Ok(Json(backend.feed.followers(caller.proof()?, &id, page).await?))
}

/// List the live accounts that a user follows
#[utoipa::path(get, path = "/v1/users/{id}/following", tag = "follows",
    params(("id" = UserId, Path), PageRequest),
    responses((status = 200, description = "A page of users", body = Page<UserName>)))]
async fn list_following(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<UserName>> {
    Ok(Json(backend.feed.following(caller.proof()?, &id, page).await?))
}
