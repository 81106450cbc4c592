//! Where an invitation leads.

use fanfare_types::staff::Invitation;
use serde::{Deserialize, Serialize};
use web_sys::js_sys::{Intl::DateTimeFormat, Reflect};

use super::{NewPassword, TO_PROVIDER, link_gone, provider_link, texts, unless_gone};
use crate::{
    pages::{role_name, settings::zone_choices},
    prelude::*,
};

#[component]
pub fn JoinPage() -> impl IntoView {
    let token = query("token").get_untracked().unwrap_or_default();
    let asked = token.clone();
    let offer = load(move || asked.clone(), |token| async { unless_gone(offer(token).await) });
    let join = action!(Join);
    offer.view(move |offer| match offer {
        Some(offer) => account_form(join, token.clone(), offer),
        None => link_gone(),
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    invitation: Invitation,
    /// To choose from, for the first admin.
    time_zones: Vec<String>,
}

fn account_form(action: FormAction<()>, token: String, Offer { invitation, time_zones }: Offer) -> AnyView {
    let (title, description) = match invitation.is_setup {
        true => (texts::SET_UP, texts::SET_UP_HINT.into()),
        false => (texts::JOIN, texts::invited_as(role_name(invitation.role))),
    };
    let provider = provider_link(Href::new(TO_PROVIDER).with("invitation", &token)).filter(|_| !invitation.is_setup);
    let email = invitation.email.unwrap_or_default();
    view! {
        <PageHeader title description />
        {provider}
        <Form action reload=true>
            <Hidden name="token" value=token />
            <Input name="name" label=texts::NAME autocomplete="name" required=true autofocus=true maxlength=100 />
            <Input name="email" label=texts::EMAIL kind="email" autocomplete="username" required=true value=email />
            <NewPassword label=texts::PASSWORD />
            {invitation.is_setup.then(|| time_zone_field(time_zones))}
            <Button look=Look::Primary>{texts::CREATE_ACCOUNT}</Button>
        </Form>
    }
    .into_any()
}

fn time_zone_field(zones: Vec<String>) -> AnyView {
    let choices = zone_choices(&zones);
    let bind = RwSignal::new("UTC".to_owned());
    Effect::new(move || {
        let own = Reflect::get(&DateTimeFormat::default().resolved_options(), &"timeZone".into());
        let own = own.ok().and_then(|zone| zone.as_string()).filter(|zone| zones.contains(zone));
        if let Some(zone) = own.filter(|_| bind.get_untracked() == "UTC") {
            bind.set(zone);
        }
    });
    view! { <Select name="time_zone" label=texts::TIME_ZONE hint=texts::TIME_ZONE_HINT choices bind /> }.into_any()
}

#[server(name = ReadOffer, prefix = "/console", endpoint = "invitation")]
async fn offer(token: String) -> Answer<Offer> {
    let invitation = backend().platform.invitation(&token).await?;
    let time_zones = if invitation.is_setup { crate::pages::settings::zone_names() } else { Vec::new() };
    Ok(Offer { invitation, time_zones })
}

#[server(prefix = "/console", endpoint = "join")]
async fn join(token: String, name: String, email: String, password: String, time_zone: Option<String>) -> Answer<()> {
    let joined = backend().join(fanfare_types::staff::Join { token, name, email, password, time_zone }).await?;
    crate::server::visit::start_session(joined.pass, None).await
}
