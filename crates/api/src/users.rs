use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::users::{UserBatch, UsersSaved};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{answer::Answer, extract::Body};

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new().routes(routes!(register_users))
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
