use fanfare_types::{
    UserId,
    mail::{Catalogue, MailSettings, MailSetup, Reward},
};

use super::{
    MailHeader,
    fields::{self, RewardRow},
    letter::with_catalogue,
    texts,
};
use crate::{pages::audit::History, prelude::*};

#[component]
pub fn SettingsPage() -> impl IntoView {
    let setup = load(|| (), |()| with_catalogue(read_setup()));
    let cards = |(setup, catalogue): (MailSetup, _)| {
        view! {
            <div class="with-aside">
                {settings_form(setup.settings, catalogue)}
                <div class="stack">{secret_card(setup.signing_secret)} {first_index_card(setup.first_index, setup.has_broadcasts)}</div>
            </div>
        }
    };
    view! { <MailHeader /> {setup.view(cards)} <History kind="mail_settings" /> }
}

fn settings_form(settings: MailSettings, catalogue: Catalogue) -> AnyView {
    let MailSettings { revision, claim_webhook_url, chat_webhook_url, emergency_ceilings, test_users } = settings;
    let ceilings: Vec<_> = emergency_ceilings.into_iter().map(|(item, quantity)| Reward { item, quantity }).collect();
    let test_users = test_users.iter().map(UserId::as_str).collect::<Vec<_>>().join("\n");
    view! {
        <Form action=action!(SaveMailSettings) done=texts::SAVED keep=true>
            <Hidden name="revision" value=revision.to_string() />
            <Card title=texts::WEBHOOKS>
                <Input name="claim_webhook_url" label=texts::CLAIM_WEBHOOK hint=texts::CLAIM_WEBHOOK_HINT value=fields::typed(claim_webhook_url) />
                <Input name="chat_webhook_url" label=texts::CHAT_WEBHOOK hint=texts::CHAT_WEBHOOK_HINT value=fields::typed(chat_webhook_url) />
            </Card>
            <Card title=texts::TEST_USERS>
                <TextArea name="test_users" label=texts::TEST_USER_IDS hint=texts::TEST_USERS_HINT value=test_users rows=3 />
            </Card>
            <Card title=texts::EMERGENCY description=texts::CEILINGS_HINT>
                {fields::reward_fields("ceilings", fields::reward_rows(&ceilings), catalogue)}
            </Card>
            <Button look=Look::Primary>{texts::SAVE_SETTINGS}</Button>
        </Form>
    }
    .into_any()
}

fn secret_card(secret: String) -> AnyView {
    view! {
        <Card title=texts::SIGNING_SECRET description=texts::SIGNING_SECRET_HINT>
            <details class="narrowing"><summary>{texts::SHOW_SECRET}</summary> <Copyable text=secret /></details>
            <div class="row">
                <FormDialog
                    action=action!(RenewSigningSecret) opener=texts::RENEW title=texts::RENEW_TITLE verb=texts::RENEW_SECRET danger=true
                    done=texts::SAVED
                >
                    <p>{texts::RENEW_HINT}</p>
                </FormDialog>
            </div>
        </Card>
    }
    .into_any()
}

fn first_index_card(first_index: i64, has_broadcasts: bool) -> AnyView {
    let blocked = has_broadcasts.then(|| texts::FIRST_INDEX_FIXED.into());
    view! {
        <Card title=texts::MOVING_IN description=texts::MOVING_IN_HINT>
            <Form action=action!(SetFirstIndex) done=texts::SAVED keep=true>
                <Input name="first_index" label=texts::FIRST_INDEX value=first_index.to_string() />
                <Button blocked>{texts::SET_FIRST_INDEX}</Button>
            </Form>
        </Card>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "mail/settings/read")]
pub async fn read_setup() -> Answer<MailSetup> {
    Ok(backend().mail.setup(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "mail/settings/save")]
async fn save_mail_settings(
    revision: i32,
    claim_webhook_url: Option<String>,
    chat_webhook_url: Option<String>,
    #[server(default)] test_users: String,
    #[server(default)] ceilings: Vec<RewardRow>,
) -> Answer<()> {
    let ceilings = fanfare_types::mail::rewards_of(&fields::read::rewards(&ceilings)?);
    let emergency_ceilings = ceilings.into_iter().map(|ceiling| (ceiling.item, ceiling.quantity)).collect();
    let test_users = fields::read::users("test_users", &test_users)?;
    let settings = MailSettings { revision, claim_webhook_url, chat_webhook_url, emergency_ceilings, test_users };
    Ok(backend().mail.save_settings(proof()?, settings).await?)
}

#[server(prefix = "/console", endpoint = "mail/settings/renew-secret")]
async fn renew_signing_secret() -> Answer<()> {
    Ok(backend().mail.renew_signing_secret(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "mail/settings/first-index")]
async fn set_first_index(first_index: String) -> Answer<()> {
    let first = fanfare_types::mail::FirstIndex { first_index: fields::read::quantity("first_index", &first_index)? };
    Ok(backend().mail.set_first_index(proof()?, first).await.map(drop)?)
}
