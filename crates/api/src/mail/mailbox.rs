use axum::{Extension, Json, extract::State, http::StatusCode};
use fanfare_backend::Backend;
use fanfare_platform::Caller;
use fanfare_types::{
    MailId, Page, UserId,
    mail::{
        Claim, Claims, CommonMail, CommonMailRequest, MailCounts, MailItem, MailRead, MailboxRequest, NewPersonalMail,
        SentMail,
    },
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    answer::{Answer, Done},
    extract::{Body, Path, Query},
};

pub(super) fn routes() -> OpenApiRouter<Backend> {
    OpenApiRouter::new()
        .routes(routes!(list_mail, send_mail))
        .routes(routes!(count_mail))
        .routes(routes!(read_mail))
        .routes(routes!(claim_mail))
        .routes(routes!(claim_all_mail))
        .routes(routes!(delete_mail))
        .routes(routes!(list_common_mail))
}

/// List a user's mail, newest first
///
/// It first delivers the live broadcasts that the user has not had. That needs `mail:claim`; a peek needs only
/// `mail:read`.
#[utoipa::path(get, path = "/v1/users/{id}/mail", tag = "mail", params(("id" = String, Path), MailboxRequest),
    security(("user_token" = [])),
    responses((status = 200, description = "A page of mail", body = Page<MailItem>)))]
async fn list_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(user): Path<UserId>,
    Query(request): Query<MailboxRequest>,
) -> Answer<Page<MailItem>> {
    Ok(Json(backend.mail.mailbox(caller.proof_for(&user)?, &user, request).await?))
}

/// Send one-to-one mail
///
/// A reward above its item's threshold waits for approval in the console.
#[utoipa::path(post, path = "/v1/users/{id}/mail", tag = "mail", params(("id" = String, Path)),
    request_body = NewPersonalMail, responses((status = 200, description = "The mail", body = SentMail)))]
async fn send_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(user): Path<UserId>,
    Body(mail): Body<NewPersonalMail>,
) -> Answer<SentMail> {
    Ok(Json(backend.mail.send(caller.proof()?, &user, mail).await?))
}

/// Count a user's unread and unclaimed mail, for a badge
///
/// It includes the broadcasts that are waiting for the user, and delivers none.
#[utoipa::path(get, path = "/v1/users/{id}/mail-counts", tag = "mail", params(("id" = String, Path)),
    security(("user_token" = [])),
    responses((status = 200, description = "The counts", body = MailCounts)))]
async fn count_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(user): Path<UserId>,
) -> Answer<MailCounts> {
    Ok(Json(backend.mail.counts(caller.proof_for(&user)?, &user).await?))
}

/// Mark a mail as read
#[utoipa::path(post, path = "/v1/users/{id}/mail/{mail}/read", tag = "mail",
    params(("id" = String, Path), ("mail" = String, Path)),
    security(("user_token" = [])),
    responses((status = 200, description = "When it was first read", body = MailRead)))]
async fn read_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((user, mail)): Path<(UserId, MailId)>,
) -> Answer<MailRead> {
    Ok(Json(backend.mail.mark_read(caller.proof_for(&user)?, &user, mail).await?))
}

/// Claim a mail's rewards
///
/// Grant them once per `claim_id`. A second claim is 409 `already_claimed`, with the same `claim_id` and `rewards`.
#[utoipa::path(post, path = "/v1/users/{id}/mail/{mail}/claim", tag = "mail",
    params(("id" = String, Path), ("mail" = String, Path)),
    responses((status = 200, description = "The claim", body = Claim)))]
async fn claim_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((user, mail)): Path<(UserId, MailId)>,
) -> Answer<Claim> {
    Ok(Json(backend.mail.claim(caller.proof()?, &user, mail).await?))
}

/// Claim the rewards of all of a user's mail
#[utoipa::path(post, path = "/v1/users/{id}/mail/claim-all", tag = "mail", params(("id" = String, Path)),
    responses((status = 200, description = "The claims that this call made", body = Claims)))]
async fn claim_all_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path(user): Path<UserId>,
) -> Answer<Claims> {
    Ok(Json(backend.mail.claim_all(caller.proof()?, &user).await?))
}

/// Delete a mail for good
///
/// One with unclaimed rewards is 409 `unclaimed_rewards`.
#[utoipa::path(delete, path = "/v1/users/{id}/mail/{mail}", tag = "mail",
    params(("id" = String, Path), ("mail" = String, Path)), responses((status = 204, description = "Deleted")))]
async fn delete_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Path((user, mail)): Path<(UserId, MailId)>,
) -> Done {
    backend.mail.delete(caller.proof()?, &user, mail).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List live broadcasts after an index, oldest first
///
/// For clients that keep their own last index. It delivers nothing.
#[utoipa::path(get, path = "/v1/common-mail", tag = "mail", params(CommonMailRequest),
    security(("user_token" = [])),
    responses((status = 200, description = "A page of broadcasts", body = Page<CommonMail>)))]
async fn list_common_mail(
    State(backend): State<Backend>,
    Extension(caller): Extension<Caller>,
    Query(request): Query<CommonMailRequest>,
) -> Answer<Page<CommonMail>> {
    Ok(Json(backend.mail.common_mail(caller.proof_for(&request.user)?, request).await?))
}
