//! The page for a path that has none.

use crate::prelude::*;

crate::texts! {
    TITLE = "Page not found", "페이지를 찾을 수 없습니다";
    NOTHING_HERE = "There is nothing at this address", "이 주소에는 아무것도 없습니다";
    HINT = "The link may be mistyped, or out of date.", "링크가 잘못되었거나 오래된 것일 수 있습니다.";
    TO_OVERVIEW = "Go to the overview", "개요로 이동";
}

#[component]
pub fn NotFoundPage() -> impl IntoView {
    #[cfg(feature = "ssr")]
    expect_context::<leptos_axum::ResponseOptions>().set_status(axum::http::StatusCode::NOT_FOUND);
    view! {
        <PageHeader title=TITLE />
        <Card>
            <Empty icon=icons::LuCompass title=NOTHING_HERE hint=HINT>
                <LinkButton href="/">{TO_OVERVIEW}</LinkButton>
            </Empty>
        </Card>
    }
}
