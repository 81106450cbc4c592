use fanfare_types::{
    access::Scope,
    keys::{ApiKey, CreatedApiKey},
};

use super::{SettingsHeader, shown_once, texts};
use crate::prelude::*;

#[component]
pub fn KeysPage() -> impl IntoView {
    let keys = load(|| (), |()| list_keys());
    let create = action!(CreateKey);
    let secret = |new: CreatedApiKey| shown_once(texts::key_ready(new.key.name), texts::KEY_HINT.into(), new.secret);
    view! {
        <SettingsHeader />
        {move || create.answer().map(secret)}
        <Card title=texts::KEYS description=texts::KEYS_HINT flush=true actions=move || create_dialog(create)>
            {keys.view(key_table)}
        </Card>
    }
}

fn key_table(keys: Vec<ApiKey>) -> AnyView {
    let scopes = |key: &ApiKey| {
        let badges = key.scopes.iter().map(|&scope| view! { <Badge>{scope.as_str()}</Badge> }).collect_view();
        view! { <div class="row">{badges}</div> }
    };
    Table::new(texts::KEYS, &keys)
        .column(texts::NAME, |key| view! { <strong>{key.name.clone()}</strong> })
        .column(texts::KEY, |key| view! { <code>{format!("{}…", key.prefix)}</code> })
        .snug()
        .column(texts::SCOPES, scopes)
        .secondary()
        .column(texts::CREATED, |key| view! { <Time at=key.created_at /> })
        .secondary()
        .actions(revoke_dialog)
        .or_empty(|| view! { <Empty icon=icons::LuKeyRound title=texts::NO_KEYS hint=texts::NO_KEYS_HINT /> })
}

fn create_dialog(action: FormAction<CreatedApiKey>) -> AnyView {
    let choice = |&scope: &Scope| Choice::new(scope, scope.as_str()).hint(describe(scope));
    view! {
        <FormDialog
            action opener=texts::NEW_KEY look=Look::Primary icon=icons::LuPlus needs=Permission::ManageKeys
            title=texts::NEW_KEY_TITLE verb=texts::CREATE_KEY done=texts::KEY_CREATED
        >
            <Input name="name" label=texts::NAME placeholder=texts::KEY_NAME_EXAMPLE required=true maxlength=100 />
            <Choices name="scopes" label=texts::SCOPES choices=Scope::ALL.iter().map(choice).collect() multiple=true />
        </FormDialog>
    }
    .into_any()
}

fn revoke_dialog(&ApiKey { id, ref name, revoked_at, .. }: &ApiKey) -> AnyView {
    if revoked_at.is_some() {
        return view! { <Badge tone=Tone::Danger>{texts::REVOKED}</Badge> }.into_any();
    }
    view! {
        <FormDialog
            action=action!(RevokeKey, id) opener=texts::REVOKE needs=Permission::ManageKeys
            title=texts::revoke_title(name) verb=texts::REVOKE_KEY danger=true done=texts::KEY_REVOKED
        >
            <Hidden name="id" value=id.to_string() />
            <p>{texts::REVOKE_HINT}</p>
        </FormDialog>
    }
    .into_any()
}

fn describe(scope: Scope) -> Text {
    match scope {
        Scope::UsersRead => texts::USERS_READ,
        Scope::UsersWrite => texts::USERS_WRITE,
        Scope::UsersDelete => texts::USERS_DELETE,
        Scope::FeedRead => texts::FEED_READ,
        Scope::FeedWrite => texts::FEED_WRITE,
        Scope::FeedManage => texts::FEED_MANAGE,
        Scope::MailRead => texts::MAIL_READ,
        Scope::MailClaim => texts::MAIL_CLAIM,
        Scope::MailSend => texts::MAIL_SEND,
        Scope::MailManage => texts::MAIL_MANAGE,
        Scope::RankingsRead => texts::RANKINGS_READ,
        Scope::RankingsWrite => texts::RANKINGS_WRITE,
        Scope::RankingsManage => texts::RANKINGS_MANAGE,
    }
}

#[server(prefix = "/console", endpoint = "keys/list")]
async fn list_keys() -> Answer<Vec<ApiKey>> {
    Ok(backend().platform.keys(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "keys/create")]
async fn create_key(name: String, #[server(default)] scopes: Vec<Scope>) -> Answer<CreatedApiKey> {
    Ok(backend().platform.create_key(proof()?, fanfare_types::keys::NewApiKey { name, scopes }).await?)
}

#[server(prefix = "/console", endpoint = "keys/revoke")]
async fn revoke_key(id: i64) -> Answer<()> {
    Ok(backend().platform.revoke_key(proof()?, id).await?)
}
