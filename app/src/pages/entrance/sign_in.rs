use super::texts;
use crate::prelude::*;

#[component]
pub fn SignInPage() -> impl IntoView {
    let next = query("next").get_untracked().unwrap_or_default();
    view! {
        <PageHeader title=texts::SIGN_IN />
        <Form action=action!(SignIn) reload=true>
            <Hidden name="next" value=next />
            <Input name="email" label=texts::EMAIL kind="email" autocomplete="username" required=true autofocus=true />
            <Input name="password" label=texts::PASSWORD kind="password" autocomplete="current-password" required=true />
            <Button look=Look::Primary>{texts::SIGN_IN}</Button>
        </Form>
        <p class="muted small">{texts::NO_ACCOUNT}</p>
    }
}

#[server(prefix = "/console", endpoint = "sign-in")]
async fn sign_in(email: String, password: String, next: Option<String>) -> Answer<()> {
    let member = backend().platform.sign_in(&email, password).await?;
    crate::server::visit::start_session(&member).await?;
    redirect(super::safe_destination(next.as_deref()));
    Ok(())
}
