//! The secrets with which the customer's back end signs user tokens.

use fanfare_types::keys::{Issued, MAX_NAME_CHARS, SigningSecret};

use super::{
    SettingsHeader, api_texts,
    keys::{last_use, prefix},
    shown_once, texts,
};
use crate::{pages::audit::History, prelude::*};

#[component]
pub fn TokensPage() -> impl IntoView {
    let secrets = load(|| (), |()| list_signing_secrets());
    let create = action!(CreateSigningSecret);
    let secret = |new: Issued| shown_once(api_texts::secret_ready(new.name), api_texts::SECRET_HINT.into(), new.secret);
    view! {
        <SettingsHeader />
        {move || create.answer().map(secret)}
        <Card title=api_texts::SECRETS description=api_texts::SECRETS_HINT flush=true actions=move || create_dialog(create)>
            {secrets.view(secret_table)}
        </Card>
        <History kind="signing_secret" />
    }
}

fn secret_table(secrets: Vec<SigningSecret>) -> AnyView {
    Table::new(api_texts::SECRETS, &secrets)
        .column(texts::NAME, |secret| view! { <strong class="prose">{secret.name.clone()}</strong> })
        .column(api_texts::SECRET, |secret| prefix(&secret.prefix))
        .secondary()
        .column(api_texts::CREATED, |secret| view! { <Time at=secret.created_at /> })
        .secondary()
        .column(api_texts::LAST_USED, |secret| last_use(secret.last_used_at))
        .actions(revoke_dialog)
        .or_empty(
            || view! { <Empty icon=icons::LuSignature title=api_texts::NO_SECRETS hint=api_texts::NO_SECRETS_HINT /> },
        )
}

fn create_dialog(action: FormAction<Issued>) -> AnyView {
    view! {
        <FormDialog
            action opener=api_texts::NEW_SECRET look=Look::Primary icon=icons::LuPlus needs=Permission::ManageKeys
            title=api_texts::NEW_SECRET_TITLE verb=api_texts::CREATE_SECRET done=api_texts::SECRET_CREATED
        >
            <p>{api_texts::NEW_SECRET_HINT}</p>
            <Input name="name" label=texts::NAME placeholder=api_texts::SECRET_NAME_EXAMPLE required=true maxlength=MAX_NAME_CHARS />
        </FormDialog>
    }
    .into_any()
}

fn revoke_dialog(&SigningSecret { id, ref name, is_revoked, .. }: &SigningSecret) -> AnyView {
    if is_revoked {
        return view! { <Badge tone=Tone::Danger>{api_texts::REVOKED}</Badge> }.into_any();
    }
    view! {
        <FormDialog
            action=action!(RevokeSigningSecret, id) opener=api_texts::REVOKE needs=Permission::ManageKeys
            title=api_texts::revoke_secret_title(name) verb=api_texts::REVOKE_SECRET danger=true done=api_texts::SECRET_REVOKED
        >
            <Hidden name="id" value=id.to_string() />
            <p>{api_texts::REVOKE_SECRET_HINT}</p>
        </FormDialog>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "signing-secrets/list")]
async fn list_signing_secrets() -> Answer<Vec<SigningSecret>> {
    Ok(backend().platform.signing_secrets(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "signing-secrets/create")]
async fn create_signing_secret(name: String) -> Answer<Issued> {
    Ok(backend().platform.create_signing_secret(proof()?, &name).await?)
}

#[server(prefix = "/console", endpoint = "signing-secrets/revoke")]
async fn revoke_signing_secret(id: i64) -> Answer<()> {
    Ok(backend().platform.revoke_signing_secret(proof()?, id).await?)
}
