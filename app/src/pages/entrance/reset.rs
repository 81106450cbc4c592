//! Where a reset link leads.

use super::{NewPassword, link_gone, texts, unless_gone};
use crate::prelude::*;

#[component]
pub fn ResetPage() -> impl IntoView {
    let token = query("token").get_untracked().unwrap_or_default();
    let asked = token.clone();
    let email = load(move || asked.clone(), |token| async { unless_gone(read_reset_link(token).await) });
    let action = action!(ResetPassword);
    email.view(move |email: Option<String>| {
        let (Some(email), token) = (email, token.clone()) else { return link_gone() };
        view! {
            <PageHeader title=texts::RESET description=texts::reset_hint(email) />
            <Form action reload=true>
                <Hidden name="token" value=token />
                <NewPassword label=texts::NEW_PASSWORD />
                <Button look=Look::Primary>{texts::SET_PASSWORD}</Button>
            </Form>
        }
        .into_any()
    })
}

#[server(prefix = "/console", endpoint = "reset/read")]
async fn read_reset_link(token: String) -> Answer<String> {
    Ok(backend().platform.reset_link_email(&token).await?)
}

#[server(prefix = "/console", endpoint = "reset")]
async fn reset_password(token: String, password: String) -> Answer<()> {
    let pass = backend().platform.reset_password(&token, password).await?;
    crate::server::visit::start_session(pass, None).await
}
