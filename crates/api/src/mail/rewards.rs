use axum::{Extension, Json, extract::State};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    ItemId, Page, PageRequest,
    mail::{LedgerEntry, LedgerRequest, RewardItem, RewardItemUpdate},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::Answer,
    extract::{Body, Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(save_reward_item))
        .routes(routes!(list_reward_items))
        .routes(routes!(list_claims))
}

/// Add an item to the reward catalogue, or change it
#[utoipa::path(put, path = "/v1/reward-items/{id}", tag = "mail", params(("id" = String, Path)),
    request_body = RewardItemUpdate, responses((status = 200, description = "The item", body = RewardItem)))]
async fn save_reward_item(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<ItemId>,
    Body(update): Body<RewardItemUpdate>,
) -> Answer<RewardItem> {
    Ok(Json(backend.mail.save_reward_item(caller.proof()?, id, update).await?))
}

/// List the reward catalogue
#[utoipa::path(get, path = "/v1/reward-items", tag = "mail", params(PageRequest),
    responses((status = 200, description = "A page of items", body = Page<RewardItem>)))]
async fn list_reward_items(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<RewardItem>> {
    Ok(Json(backend.mail.reward_items(caller.proof()?, page).await?))
}

/// Read the ledger of claims, oldest first
///
/// Keep the last `position` and pass it as `after`. No entry ever appears behind one that was returned.
#[utoipa::path(get, path = "/v1/claims", tag = "mail", params(LedgerRequest),
    responses((status = 200, description = "A page of claims", body = Page<LedgerEntry>)))]
async fn list_claims(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(request): Query<LedgerRequest>,
) -> Answer<Page<LedgerEntry>> {
    Ok(Json(backend.mail.ledger(caller.proof()?, request).await?))
}
