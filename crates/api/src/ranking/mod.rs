mod boards;
mod events;
mod repairs;
mod standings;
mod weights;

use fanfare_backend::Backend;
use utoipa_axum::router::OpenApiRouter;

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    events::routes()
        .merge(standings::routes())
        .merge(boards::routes())
        .merge(weights::routes())
        .merge(repairs::routes())
}
