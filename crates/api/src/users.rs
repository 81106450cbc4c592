use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    UserId,
    deletions::{DeleteRequest, Deletion},
    users::{Account, Profile, UserBatch, UsersSaved},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::Answer,
    extract::{Body, Path, Query},
};

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(register_users))
        .routes(routes!(get_user, delete_user))
        .routes(routes!(restore_user))
        .routes(routes!(suspend_user))
        .routes(routes!(reinstate_user))
}

/// Create users, or update the fields given
///
/// The batch is taken whole or not at all. The id of a deleted user is refused with 409 until the purge ends.
#[utoipa::path(post, path = "/v1/users", tag = "users", request_body = UserBatch,
    responses((status = 200, description = "Saved", body = UsersSaved)))]
async fn register_users(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(batch): Body<UserBatch>,
) -> Answer<UsersSaved> {
    Ok(Json(backend.users.register(caller.proof()?, batch).await?))
}

/// Get a user
///
/// Answers for a deleted user until the purge ends.
#[utoipa::path(get, path = "/v1/users/{id}", tag = "users",
    params(("id" = UserId, Path)),
    responses((status = 200, description = "The user", body = Account)))]
async fn get_user(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Answer<Account> {
    Ok(Json(backend.account(caller.proof()?, &id).await?))
}

/// Delete a user
///
/// The user and their posts are hidden on return. The purge starts after the grace time.
#[utoipa::path(delete, path = "/v1/users/{id}", tag = "users",
    params(("id" = UserId, Path), DeleteRequest),
    responses((status = 200, description = "Hidden", body = Deletion)))]
async fn delete_user(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Query(request): Query<DeleteRequest>,
) -> Answer<Deletion> {
    Ok(Json(backend.users.delete(caller.proof()?, &id, request).await?))
}

/// Restore a deleted user
///
/// Within the grace time everything is back on return. After it the answer is 409, and after the purge 404.
#[utoipa::path(post, path = "/v1/users/{id}/restore", tag = "users",
    params(("id" = UserId, Path)),
    responses((status = 200, description = "Restored", body = Profile)))]
async fn restore_user(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Answer<Profile> {
    Ok(Json(backend.users.restore(caller.proof()?, &id).await?))
}

/// Suspend a user
///
/// From its return the user cannot post, and their posts are in no feed. They can still read.
#[utoipa::path(post, path = "/v1/users/{id}/suspend", tag = "users",
    params(("id" = UserId, Path)),
    responses((status = 200, description = "Suspended", body = Profile)))]
async fn suspend_user(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Answer<Profile> {
    Ok(Json(backend.users.set_suspended(caller.proof()?, &id, true).await?))
}

/// Reinstate a suspended user
#[utoipa::path(post, path = "/v1/users/{id}/reinstate", tag = "users",
    params(("id" = UserId, Path)),
    responses((status = 200, description = "Reinstated", body = Profile)))]
async fn reinstate_user(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Answer<Profile> {
    Ok(Json(backend.users.set_suspended(caller.proof()?, &id, false).await?))
}
