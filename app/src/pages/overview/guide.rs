//! The first steps, shown until the installation holds any data.

use super::texts;
use crate::{pages::settings::KEYS_PATH, prelude::*};

#[component]
pub fn Guide() -> impl IntoView {
    live(|| (), |()| is_empty()).view(|is_empty| is_empty.then(steps))
}

fn steps() -> AnyView {
    let call = |path: &str, json: &str| {
        format!(
            "curl {}/v1/{path} -H \"Authorization: Bearer $FANFARE_API_KEY\" \\\n  -H 'Content-Type: application/json' -d '{json}'",
            viewer().origin
        )
    };
    let step = |title: Text, hint: Text, action: AnyView| {
        view! { <li class="stack tight"><div><h3>{title}</h3> <p class="muted">{hint}</p></div> {action}</li> }
    };
    let command = |text: String| view! { <Copyable text /> }.into_any();
    let key = view! {
        <div class="row">
            <LinkButton href=KEYS_PATH look=Look::Primary icon=icons::LuKeyRound needs=Permission::ManageKeys>
                {texts::TO_KEYS}
            </LinkButton>
        </div>
    };
    let event = call("events", r#"{"events": [{"id": "1", "type": "PRODUCT_VIEWED", "product": "hat"}]}"#);
    let user = call("users", r#"{"users": [{"id": "1", "name": "First user"}]}"#);
    let steps = [
        step(texts::STEP_KEY, texts::STEP_KEY_HINT, key.into_any()),
        step(texts::STEP_EVENT, texts::STEP_EVENT_HINT, command(event)),
        step(texts::STEP_USER, texts::STEP_USER_HINT, command(user)),
        step(texts::STEP_IMPORT, texts::STEP_IMPORT_HINT, command("fanfare import events orders.csv".into())),
    ];
    view! { <Card title=texts::GUIDE description=texts::GUIDE_HINT><ol class="stack guide">{steps}</ol></Card> }
        .into_any()
}

#[server(prefix = "/console", endpoint = "overview/is-empty")]
async fn is_empty() -> Answer<bool> {
    Ok(backend().is_empty(proof()?).await?)
}
