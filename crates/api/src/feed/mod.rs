mod follows;
mod posts;
mod reading;
mod vips;

use fanfare_backend::Backend;
use utoipa_axum::router::OpenApiRouter;

pub(crate) fn routes() -> OpenApiRouter<Backend> {
    follows::routes().merge(posts::routes()).merge(reading::routes()).merge(vips::routes())
}
