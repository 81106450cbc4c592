//! Which sites' pages may call the API, and how fast one user may.

use fanfare_types::keys::{ClientSettings, MAX_REQUESTS_PER_SECOND};

use super::{SettingsHeader, api_texts};
use crate::{pages::audit::History, prelude::*};

#[component]
pub fn ClientsPage() -> impl IntoView {
    let settings = load(|| (), |()| read_client_settings());
    view! {
        <SettingsHeader />
        <Card title=api_texts::CLIENTS_TAB description=api_texts::CLIENTS_HINT>{settings.view(form)}</Card>
        <History kind="client_settings" />
    }
}

fn form(ClientSettings { origins, user_requests_per_second, revision }: ClientSettings) -> AnyView {
    view! {
        <Form action=action!(SaveClientSettings) done=api_texts::SETTINGS_SAVED keep=true>
            <Hidden name="revision" value=revision.to_string() />
            <div class="columns">
                <TextArea
                    name="origins" label=api_texts::ORIGINS hint=api_texts::ORIGINS_HINT value=origins.join("\n")
                    placeholder="https://game.example.com"
                />
                <Input
                    name="user_requests_per_second" label=api_texts::USER_RATE hint=api_texts::USER_RATE_HINT required=true
                    value=user_requests_per_second.to_string() kind="number" min="1" max=MAX_REQUESTS_PER_SECOND.to_string()
                />
            </div>
            <div class="row end"><Button look=Look::Primary>{api_texts::SAVE_SETTINGS}</Button></div>
        </Form>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "client-settings/read")]
async fn read_client_settings() -> Answer<ClientSettings> {
    Ok(backend().platform.client_settings(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "client-settings/save")]
async fn save_client_settings(
    revision: i64,
    #[server(default)] origins: String,
    user_requests_per_second: String,
) -> Answer<()> {
    let settings = ClientSettings {
        origins: origins.split_whitespace().map(str::to_owned).collect(),
        user_requests_per_second: parse_field("user_requests_per_second", &user_requests_per_second)?,
        revision,
    };
    Ok(backend().platform.save_client_settings(proof()?, settings).await?)
}
