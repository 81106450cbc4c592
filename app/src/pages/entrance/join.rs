//! Where a one-time link leads.

use fanfare_types::staff::{Invitation, MIN_PASSWORD_CHARS};
use serde::{Deserialize, Serialize};
use web_sys::js_sys::{Intl::DateTimeFormat, Reflect};

use super::{SIGN_IN, texts};
use crate::{pages::role_name, prelude::*};

#[component]
pub fn JoinPage() -> impl IntoView {
    let token = query("token").get_untracked().unwrap_or_default();
    let asked = token.clone();
    let offer = load(move || asked.clone(), offer_or_gone);
    let join = action!(Join);
    offer.view(move |offer| match offer {
        Some(offer) => account_form(join, token.clone(), offer),
        None => view! {
            <PageHeader title=texts::LINK_GONE description=texts::LINK_GONE_HINT />
            <a class="button" rel="external" href=SIGN_IN>{texts::SIGN_IN}</a>
        }
        .into_any(),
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
    view! {
        <PageHeader title description />
        <Form action reload=true>
            <Hidden name="token" value=token />
            <Input name="name" label=texts::NAME autocomplete="name" required=true autofocus=true maxlength=100 />
            <Input name="email" label=texts::EMAIL kind="email" autocomplete="username" required=true />
            <Input
                name="password" label=texts::PASSWORD kind="password" autocomplete="new-password" required=true
                hint=texts::password_hint(MIN_PASSWORD_CHARS)
            />
            {invitation.is_setup.then(|| time_zone_field(time_zones))}
            <Button look=Look::Primary>{texts::CREATE_ACCOUNT}</Button>
        </Form>
    }
    .into_any()
}

fn time_zone_field(zones: Vec<String>) -> AnyView {
    let choices: Vec<_> = zones.iter().map(|zone| Choice::new(zone, zone.replace('_', " "))).collect();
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

async fn offer_or_gone(token: String) -> Answer<Option<Offer>> {
    match offer(token).await {
        Err(refusal) if refusal.status() == 410 => Ok(None),
        other => other.map(Some),
    }
}

#[server(name = ReadOffer, prefix = "/console", endpoint = "invitation")]
async fn offer(token: String) -> Answer<Offer> {
    let invitation = backend().platform.invitation(&token).await?;
    let is_place = |name: &&str| *name == "UTC" || (name.contains('/') && !name.starts_with("Etc/"));
    let zones = chrono_tz::TZ_VARIANTS.iter().filter(|_| invitation.is_setup).map(|zone| zone.name()).filter(is_place);
    Ok(Offer { time_zones: zones.map(str::to_owned).collect(), invitation })
}

#[server(prefix = "/console", endpoint = "join")]
async fn join(token: String, name: String, email: String, password: String, time_zone: Option<String>) -> Answer<()> {
    let member = backend().join(fanfare_types::staff::Join { token, name, email, password, time_zone }).await?;
    crate::server::visit::start_session(&member).await?;
    redirect("/");
    Ok(())
}
