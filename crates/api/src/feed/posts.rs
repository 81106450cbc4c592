use axum::{
    Extension, Json,
    extract::{FromRequestParts, State},
    http::{StatusCode, request::Parts},
    routing::get,
};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page, PageRequest, PostId, UserId,
    feed::{NewPost, Post, PostBatch, PostEdit, PostReport, PostsSaved},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done, Failure},
    extract::{Body, Path, Query},
};

const BATCH_PATH: &str = "/v1/posts/batch";

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(create_post))
        .routes(routes!(add_posts))
        .routes(routes!(get_post, edit_post, delete_post))
        .routes(routes!(hide_post))
        .routes(routes!(unhide_post))
        .routes(routes!(get_fan_out, fan_out_again))
        .routes(routes!(list_posts))
        .route(BATCH_PATH, get(get_post).patch(edit_post).delete(delete_post))
}

/// Post
///
/// The same id and content again changes nothing. Other content under the id is 409.
#[utoipa::path(post, path = "/v1/posts", tag = "posts", request_body = NewPost,
    responses((status = 200, description = "The post", body = Post)))]
async fn create_post(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(post): Body<NewPost>,
) -> Answer<Post> {
    Ok(Json(backend.feed.publish(caller.proof()?, post).await?))
}

/// Add many posts
///
/// One bad post does not stop the others.
#[utoipa::path(post, path = "/v1/posts/batch", tag = "posts", request_body = PostBatch,
    responses((status = 200, description = "What became of them", body = PostsSaved)))]
async fn add_posts(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(batch): Body<PostBatch>,
) -> Answer<PostsSaved> {
    Ok(Json(backend.feed.publish_batch(caller.proof()?, batch).await?))
}

/// Get a post
///
/// A hidden or deleted post, or one of a suspended or deleted user, is not found.
#[utoipa::path(get, path = "/v1/posts/{id}", tag = "posts",
    params(("id" = PostId, Path)),
    responses((status = 200, description = "The post", body = Post)))]
async fn get_post(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Named(id): Named,
) -> Answer<Post> {
    Ok(Json(backend.feed.post(caller.proof()?, &id).await?))
}

/// Edit a post
#[utoipa::path(patch, path = "/v1/posts/{id}", tag = "posts", request_body = PostEdit,
    params(("id" = PostId, Path)),
    responses((status = 200, description = "The post", body = Post)))]
async fn edit_post(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Named(id): Named,
    Body(edit): Body<PostEdit>,
) -> Answer<Post> {
    Ok(Json(backend.feed.edit_post(caller.proof()?, &id, edit).await?))
}

/// Delete a post
///
/// It is out of every feed on return, and a late retry of its creation does not bring it back.
#[utoipa::path(delete, path = "/v1/posts/{id}", tag = "posts",
    params(("id" = PostId, Path)),
    responses((status = 204, description = "Deleted")))]
async fn delete_post(State(backend): State<Backend>, Extension(caller): Extension<Caller>, Named(id): Named) -> Done {
    backend.feed.delete_post(caller.proof()?, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Hide a post
///
/// It is out of every feed on return.
#[utoipa::path(post, path = "/v1/posts/{id}/hide", tag = "posts",
    params(("id" = PostId, Path)),
    responses((status = 200, description = "The post", body = Post)))]
async fn hide_post(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<PostId>,
) -> Answer<Post> {
    Ok(Json(backend.feed.hide_post(caller.proof()?, &id).await?))
}

/// Unhide a post
///
/// It is back in its place in every feed by `idle`.
#[utoipa::path(post, path = "/v1/posts/{id}/unhide", tag = "posts",
    params(("id" = PostId, Path)),
    responses((status = 200, description = "The post", body = Post)))]
async fn unhide_post(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<PostId>,
) -> Answer<Post> {
    Ok(Json(backend.feed.unhide_post(caller.proof()?, &id).await?))
}

/// Get a post's fan-out: its progress, reach and duration
#[utoipa::path(get, path = "/v1/posts/{id}/fan-out", tag = "posts",
    params(("id" = PostId, Path)),
    responses((status = 200, description = "The post and its fan-out", body = PostReport)))]
async fn get_fan_out(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<PostId>,
) -> Answer<PostReport> {
    Ok(Json(backend.feed.post_report(caller.proof()?, &id).await?))
}

/// Run a post's fan-out again
#[utoipa::path(post, path = "/v1/posts/{id}/fan-out", tag = "posts",
    params(("id" = PostId, Path)),
    responses((status = 200, description = "Queued", body = Post)))]
async fn fan_out_again(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<PostId>,
) -> Answer<Post> {
    Ok(Json(backend.feed.fan_out_again(caller.proof()?, &id).await?))
}

/// List an author's own posts, newest first
#[utoipa::path(get, path = "/v1/users/{id}/posts", tag = "posts",
    params(("id" = UserId, Path), PageRequest),
    responses((status = 200, description = "A page of posts", body = Page<Post>)))]
async fn list_posts(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<Post>> {
    Ok(Json(backend.feed.posts_by(caller.proof()?, &id, page).await?))
}

/// The post that a path names. `batch` is a valid id too, so that path takes a post's methods as well.
struct Named(PostId);

impl<S: Send + Sync> FromRequestParts<S> for Named {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        match parts.uri.path() {
            BATCH_PATH => Ok(Self(PostId::from_stored("batch".to_owned()))),
            _ => Ok(Self(Path::from_request_parts(parts, state).await?.0)),
        }
    }
}
