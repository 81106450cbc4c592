use axum::{Extension, Json, extract::State, http::StatusCode};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    Page, PageRequest, UserId,
    feed::{FeedSettings, FeedSettingsChange, Prominent, VipOverride},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done},
    extract::{Body, Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(get_feed_settings, change_feed_settings))
        .routes(routes!(list_vips))
        .routes(routes!(override_vip, clear_vip_override))
}

/// Get the feed's settings
#[utoipa::path(get, path = "/v1/settings/feed", tag = "feed",
    responses((status = 200, description = "The settings", body = FeedSettings)))]
async fn get_feed_settings(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
) -> Answer<FeedSettings> {
    Ok(Json(backend.feed.settings(caller.proof()?).await?))
}

/// Change the feed's settings
///
/// They change what a feed costs, never what it holds.
#[utoipa::path(patch, path = "/v1/settings/feed", tag = "feed", request_body = FeedSettingsChange,
    responses((status = 200, description = "The settings", body = FeedSettings)))]
async fn change_feed_settings(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Body(change): Body<FeedSettingsChange>,
) -> Answer<FeedSettings> {
    Ok(Json(backend.feed.change_settings(caller.proof()?, change).await?))
}

/// List the VIPs, the most followed first
#[utoipa::path(get, path = "/v1/vips", tag = "feed",
    params(PageRequest),
    responses((status = 200, description = "A page of VIPs", body = Page<Prominent>)))]
async fn list_vips(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(page): Query<PageRequest>,
) -> Answer<Page<Prominent>> {
    Ok(Json(backend.feed.vips(caller.proof()?, page).await?))
}

/// Make a user always, or never, a VIP
#[utoipa::path(put, path = "/v1/users/{id}/vip", tag = "feed", request_body = VipOverride,
    params(("id" = UserId, Path)),
    responses((status = 204, description = "Overridden")))]
async fn override_vip(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
    Body(given): Body<VipOverride>,
) -> Done {
    backend.feed.override_vip(caller.proof()?, &id, Some(given.vip)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Let the threshold decide again whether a user is a VIP
#[utoipa::path(delete, path = "/v1/users/{id}/vip", tag = "feed",
    params(("id" = UserId, Path)),
    responses((status = 204, description = "Cleared")))]
async fn clear_vip_override(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(id): Path<UserId>,
) -> Done {
    backend.feed.override_vip(caller.proof()?, &id, None).await?;
    Ok(StatusCode::NO_CONTENT)
}
