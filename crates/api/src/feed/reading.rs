use axum::{Extension, Json, extract::State, http::StatusCode};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page, PageRequest, PostId, UserId,
    feed::{Explanation, FeedCheck, FeedItem, NewerPosts, NewerRequest},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done},
    extract::{Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(read_feed))
        .routes(routes!(read_newer))
        .routes(routes!(preview_feed))
        .routes(routes!(explain_post))
        .routes(routes!(check_feed))
        .routes(routes!(rebuild_feed))
}

/// Read a user's feed
///
/// Every live post of every live account that the user follows, newest first.
#[utoipa::path(get, path = "/v1/users/{id}/feed", tag = "feed",
    params(("id" = UserId, Path), PageRequest),
    security(("user_token" = [])),
    responses((status = 200, description = "A page of the feed", body = Page<FeedItem>)))]
async fn read_feed(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<FeedItem>> {
    Ok(Json(backend.feed.read(caller.proof_for(&id)?, &id, page).await?))
}

/// Read what is newer than a post, and count it
#[utoipa::path(get, path = "/v1/users/{id}/feed/newer", tag = "feed",
    params(("id" = UserId, Path), NewerRequest),
    security(("user_token" = [])),
    responses((status = 200, description = "The newer posts", body = NewerPosts)))]
async fn read_newer(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(request): Query<NewerRequest>,
) -> Answer<NewerPosts> {
    Ok(Json(backend.feed.read_newer(caller.proof_for(&id)?, &id, request).await?))
}

/// Look at a user's feed
///
/// It changes nothing for the user, and says how each post came.
#[utoipa::path(get, path = "/v1/users/{id}/feed/preview", tag = "feed",
    params(("id" = UserId, Path), PageRequest),
    responses((status = 200, description = "A page of the feed", body = Page<FeedItem>)))]
async fn preview_feed(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<FeedItem>> {
    Ok(Json(backend.feed.preview(caller.proof()?, &id, page).await?))
}

/// Ask why a post is, or is not, in a user's feed
#[utoipa::path(get, path = "/v1/users/{id}/feed/why/{post}", tag = "feed",
    params(("id" = UserId, Path), ("post" = PostId, Path)),
    responses((status = 200, description = "The verdict and its evidence", body = Explanation)))]
async fn explain_post(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((id, post)): Path<(UserId, PostId)>,
) -> Answer<Explanation> {
    Ok(Json(backend.feed.explain(caller.proof()?, &id, &post).await?))
}

/// Compare a user's cached feed with the stored posts
#[utoipa::path(get, path = "/v1/users/{id}/feed/check", tag = "feed",
    params(("id" = UserId, Path)),
    responses((status = 200, description = "Any difference", body = FeedCheck)))]
async fn check_feed(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Answer<FeedCheck> {
    Ok(Json(backend.feed.check(caller.proof()?, &id).await?))
}

/// Rebuild a user's cached feed
#[utoipa::path(delete, path = "/v1/users/{id}/feed/cache", tag = "feed",
    params(("id" = UserId, Path)),
    responses((status = 204, description = "Rebuilt")))]
async fn rebuild_feed(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Done {
    backend.feed.rebuild(caller.proof()?, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
