mod broadcasts;
mod mailbox;
mod moving_in;
mod rewards;

use fanfare_backend::Backend;
use utoipa_axum::router::OpenApiRouter;

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    broadcasts::routes().merge(mailbox::routes()).merge(moving_in::routes()).merge(rewards::routes())
}
