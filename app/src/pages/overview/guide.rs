//! The way to the first event, post and mail, shown until all three have come.

use fanfare_types::overview::FirstSteps;

use super::texts;
use crate::{pages::settings::KEYS_PATH, prelude::*};

const SCOPES: &str = "rankings:write, users:write, feed:write, mail:send";

/// A path under `/v1`, and what to post there.
type Request = (&'static str, &'static str);

const EVENT: Request = ("events", r#"{"events": [{"id": "first", "type": "PRODUCT_VIEWED", "product": "demo"}]}"#);
const USERS: Request = ("users", r#"{"users": [{"id": "first-reader"}, {"id": "first-author"}]}"#);
const FOLLOW: Request = ("follows", r#"{"follows": [{"follower": "first-reader", "followee": "first-author"}]}"#);
const POST: Request = ("posts", r#"{"id": "first", "author": "first-author", "body": "Hello, feed"}"#);
/// To one user: a broadcast would also reach every real user who signs up later.
const MAIL: Request = ("users/first-reader/mail", r#"{"title": "Welcome", "content": "Hello, mailbox"}"#);

#[component]
pub fn Guide() -> impl IntoView {
    live(|| (), |()| read_first_steps()).view(|steps| steps.map(card))
}

fn card(taken: FirstSteps) -> AnyView {
    let key = view! {
        <div class="row">
            <LinkButton href=KEYS_PATH look=Look::Primary icon=icons::LuKeyRound needs=Permission::ManageKeys>
                {texts::TO_KEYS}
            </LinkButton>
        </div>
    };
    let steps = [
        step(texts::STEP_KEY, texts::step_key_hint(SCOPES), taken.key, key.into_any()),
        step(texts::STEP_EVENT, texts::STEP_EVENT_HINT.into(), taken.event, commands(&[EVENT])),
        step(texts::STEP_POST, texts::STEP_POST_HINT.into(), taken.post, commands(&[USERS, FOLLOW, POST])),
        step(texts::STEP_MAIL, texts::STEP_MAIL_HINT.into(), taken.mail, commands(&[MAIL])),
    ];
    let hide = || {
        view! {
            <FormDialog
                action=action!(HideGuide) opener=texts::HIDE look=Look::Quiet needs=Permission::ManageKeys
                title=texts::HIDE_TITLE verb=texts::HIDE done=texts::HIDDEN
            >
                <p>{texts::HIDE_HINT}</p>
            </FormDialog>
        }
    };
    view! { <Card title=texts::GUIDE description=texts::GUIDE_HINT actions=hide flush=true><ol class="guide">{steps}</ol></Card> }
        .into_any()
}

fn step(title: Text, hint: String, is_taken: bool, action: AnyView) -> AnyView {
    let done = is_taken.then(|| view! { <Badge tone=Tone::Success icon=icons::LuCheck>{texts::DONE}</Badge> });
    view! {
        <li>
            <div><div class="row"><h3>{title}</h3> {done}</div> <p class="muted">{hint}</p></div>
            {action}
        </li>
    }
    .into_any()
}

fn commands(requests: &[Request]) -> AnyView {
    let command = |(path, json): &Request| {
        format!(
            "curl {}/v1/{path} \\\n  -H \"Authorization: Bearer $FANFARE_API_KEY\" -H 'Content-Type: application/json' \\\n  -d '{json}'",
            viewer().origin
        )
    };
    let text = requests.iter().map(command).collect::<Vec<_>>().join("\n");
    view! { <Copyable text /> }.into_any()
}

#[server(prefix = "/console", endpoint = "overview/first-steps")]
async fn read_first_steps() -> Answer<Option<FirstSteps>> {
    Ok(backend().first_steps(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "overview/hide-guide")]
async fn hide_guide() -> Answer<()> {
    Ok(backend().hide_guide(proof()?).await?)
}
