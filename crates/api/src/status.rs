use axum::{Extension, Json, extract::State, http::StatusCode};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::status::{Status, StatusRequest};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done},
    extract::Query,
};

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new().routes(routes!(get_status))
}

pub(crate) fn public_routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new().routes(routes!(check_ready))
}

/// Ask whether earlier writes show in reads
#[utoipa::path(get, path = "/v1/status", tag = "status", params(StatusRequest),
    responses((status = 200, description = "The backlog", body = Status)))]
async fn get_status(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(request): Query<StatusRequest>,
) -> Answer<Status> {
    Ok(Json(backend.background.status(caller.proof()?, request).await?))
}

/// Ask whether requests can be served
///
/// Needs no key. The server is ready while Postgres answers, also if Redis is away.
#[utoipa::path(get, path = "/readyz", tag = "status",
    responses((status = 200, description = "Ready"), (status = 503, description = "Postgres is away")))]
async fn check_ready(State(backend): State<Backend>) -> Done {
    backend.platform.check_ready().await?;
    Ok(StatusCode::OK)
}
