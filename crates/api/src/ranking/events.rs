use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page,
    ranking::{BatchOutcome, EventBatch, Metric, NewMetric, ProductBatch, ProductsSaved, Refusals},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{answer::Answer, extract::Body};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(count_events))
        .routes(routes!(list_refusals))
        .routes(routes!(save_products))
        .routes(routes!(list_metrics, define_metric))
}

/// Count events
///
/// Durable on return. An event counts once per `id`, `type` and `product`. One bad event does not stop the others.
#[utoipa::path(post, path = "/v1/events", tag = "rankings", request_body = EventBatch,
    responses((status = 200, description = "What became of each event", body = BatchOutcome)))]
async fn count_events(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(batch): Body<EventBatch>,
) -> Answer<BatchOutcome> {
    Ok(Json(backend.ranking.count_events(caller.proof()?, batch).await?))
}

/// See which events were refused lately
#[utoipa::path(get, path = "/v1/events/refused", tag = "rankings",
    responses((status = 200, description = "Counts by cause, and the latest", body = Refusals)))]
async fn list_refusals(State(backend): State<Backend>, Extension(caller): Extension<Caller>) -> Answer<Refusals> {
    Ok(Json(backend.ranking.refusals(caller.proof()?).await?))
}

/// Create products, or update the fields given
///
/// The batch is taken whole or not at all. A product that is not in the catalogue still ranks, without a name.
#[utoipa::path(post, path = "/v1/products", tag = "rankings", request_body = ProductBatch,
    responses((status = 200, description = "Saved", body = ProductsSaved)))]
async fn save_products(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(batch): Body<ProductBatch>,
) -> Answer<ProductsSaved> {
    Ok(Json(backend.ranking.save_products(caller.proof()?, batch).await?))
}

/// List the metrics
#[utoipa::path(get, path = "/v1/metrics", tag = "rankings",
    responses((status = 200, description = "All of them", body = Page<Metric>)))]
async fn list_metrics(State(backend): State<Backend>, Extension(caller): Extension<Caller>) -> Answer<Page<Metric>> {
    Ok(Json(Page::whole(backend.ranking.metrics(caller.proof()?).await?)))
}

/// Define a custom metric
///
/// Events of its type are accepted on return. It weighs 0 until a version of the weights names it.
#[utoipa::path(post, path = "/v1/metrics", tag = "rankings", request_body = NewMetric,
    responses((status = 200, description = "Defined", body = Metric)))]
async fn define_metric(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(metric): Body<NewMetric>,
) -> Answer<Metric> {
    Ok(Json(backend.ranking.define_metric(caller.proof()?, metric).await?))
}
