//! A member's own account: their password and their second factor.

mod texts;
mod two_factor;

use fanfare_types::staff::OwnAccount;

pub use self::texts::YOUR_ACCOUNT;
use self::two_factor::Actions;
use super::{
    entrance::{self, NewPassword},
    role_name,
};
use crate::prelude::*;

pub const ACCOUNT: &str = "/account";

#[component]
pub fn AccountPage() -> impl IntoView {
    let own = load(|| (), |()| read_own_account());
    let (actions, change) = (Actions::new(), action!(ChangePassword));
    let about = |member: &fanfare_types::staff::StaffMember| {
        format!("{} · {} · {}", member.name, member.email, role_name(member.role))
    };
    let description = viewer().member.as_ref().map(about).unwrap_or_default();
    let cards = move |own: OwnAccount| {
        let (must_enrol, has_password) = (own.account.member.must_enrol, own.account.has_password);
        view! {
            {must_enrol.then(|| view! { <Notice tone=Tone::Warning>{texts::MUST_ENROL}</Notice> })}
            <div class="columns account-cards">
                {two_factor::card(own, actions)}
                {(!must_enrol).then(|| password_card(change, has_password))}
            </div>
        }
    };
    view! {
        <PageHeader title=YOUR_ACCOUNT description />
        {move || actions.recovery_codes()}
        {own.view(cards)}
    }
}

fn password_card(action: FormAction<bool>, has_password: bool) -> AnyView {
    if !has_password {
        return view! { <Card title=texts::PASSWORD><p class="muted">{texts::NO_PASSWORD}</p></Card> }.into_any();
    }
    view! {
        <Card title=texts::PASSWORD description=texts::PASSWORD_HINT>
            {move || action.answer().map(|_| view! { <Notice tone=Tone::Success>{texts::PASSWORD_CHANGED}</Notice> })}
            <Form action>
                <Input name="current_password" label=texts::CURRENT_PASSWORD kind="password" autocomplete="current-password" required=true />
                <NewPassword label=entrance::texts::NEW_PASSWORD />
                <Button>{texts::CHANGE_PASSWORD}</Button>
            </Form>
        </Card>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "account/read")]
async fn read_own_account() -> Answer<OwnAccount> {
    Ok(backend().platform.own_account(proof()?).await?)
}

/// It has an answer so that a page without scripts can say that it worked: nothing else on it changes.
#[server(prefix = "/console", endpoint = "account/password")]
async fn change_password(current_password: String, password: String) -> Answer<bool> {
    let stamp = backend().platform.change_password(proof()?, current_password, password).await?;
    crate::server::visit::keep_session(stamp).await?;
    Ok(true)
}
