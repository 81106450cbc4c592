use fanfare_platform::Proof;
use fanfare_types::access::{Role, Scope};
use fanfare_types::keys::NewApiKey;

use super::row::{Request, Row, console, empty, form};
use super::world::World;

const HELPDESK: &[Role] = &[Role::LiveOps, Role::Support];

pub fn rows() -> Vec<Row> {
    let history = |kind: &'static str, roles| {
        console("audit/history", roles, async move |_| form(&[("kind", kind), ("id", "1")]))
    };
    vec![
        console("keys/list", &[], empty),
        console("keys/create", &[], async |_| form(&[("name", "Shop"), ("scopes[0]", "feed:read")])),
        console("keys/read", &[], of_a_key),
        console("keys/limit", &[], of_a_key),
        console("keys/revoke", &[], of_a_key),
        console("signing-secrets/list", &[], empty),
        console("signing-secrets/create", &[], async |_| form(&[("name", "Login")])),
        console("signing-secrets/revoke", &[], async |world| {
            let secret = world.backend.platform.create_signing_secret(Proof::system(), "Old").await.unwrap();
            form(&[("id", &secret.id.to_string())])
        }),
        console("client-settings/read", &[], empty),
        console("client-settings/save", &[], async |world| {
            let revision = world.backend.platform.client_settings(Proof::system()).await.unwrap().revision;
            form(&[("revision", &revision.to_string()), ("user_requests_per_second", "100000")])
        }),
        console("audit/list", &[], async |_| form(&[("limit", "5")])),
        console("audit/choices", &[], empty),
        history("board", Role::ALL),
        history("broadcast", Role::ALL),
        history("product", Role::ALL),
        history("reward_item", Role::ALL),
        history("feed_settings", HELPDESK),
        history("post", HELPDESK),
        history("user", HELPDESK),
        history("key", &[]),
        history("mail_settings", &[]),
        history("staff", &[]),
    ]
}

async fn of_a_key(world: &World) -> Request {
    let key = world.backend.platform.create_key(Proof::system(), NewApiKey::new("Old", &[Scope::FeedRead])).await;
    form(&[("id", &key.unwrap().id.to_string()), ("revision", "1")])
}
