use std::time::Duration;

use fanfare_platform::Proof;
use fanfare_types::PageRequest;
use fanfare_types::access::Role::{self, LiveOps, Support};
use fanfare_types::access::Scope::{self, MailClaim, MailManage, MailRead, MailSend};
use fanfare_types::mail::{Decision, MailSettings};
use serde_json::{Value, json};

use super::row::{Request, Row, api, at, console, empty, form};
use super::world::World;

const ANY_READER: &[Scope] = &[MailRead, MailSend, MailManage];
const MAILBOX_READER: &[Scope] = &[MailRead, MailClaim];
const HELPDESK: &[Role] = &[LiveOps, Support];

pub fn rows() -> Vec<Row> {
    [api_rows(), broadcast_rows(), mailbox_rows(), admin_rows()].into_iter().flatten().collect()
}

fn api_rows() -> Vec<Row> {
    vec![
        api("PUT /v1/reward-items/{id}", &[MailManage], async |_| {
            at(&["gold"]).json(json!({"name": "Gold", "max_per_mail": 9}))
        }),
        api("GET /v1/reward-items", ANY_READER, empty),
        api("PUT /v1/mail/first-index", &[MailManage], async |_| at(&[]).json(json!({"first_index": 0}))),
        api("POST /v1/mail/import", &[MailManage], async |_| at(&[]).json(json!({"mail": []}))),
        api("POST /v1/audience-lists", &[MailManage], async |_| at(&[]).query("name=ids").json(json!({"id": "a"}))),
        api("POST /v1/broadcasts", &[MailManage], async |_| at(&[]).json(letter(0))),
        api("GET /v1/broadcasts", ANY_READER, empty),
        api("GET /v1/broadcasts/{id}", ANY_READER, async |world| at(&[&broadcast(world, 1).await])),
        api("PATCH /v1/broadcasts/{id}", &[MailManage], async |world| {
            at(&[&broadcast(world, 1).await]).json(json!({}))
        }),
        api("POST /v1/broadcasts/{id}/recall", &[MailManage], async |world| at(&[&broadcast(world, 1).await])),
        api("POST /v1/broadcasts/{id}/send-again", &[MailManage], async |world| {
            let id = broadcast(world, 1).await;
            world.server.post(&format!("/v1/broadcasts/{id}/recall"), json!({})).await.success();
            at(&[&id]).json(json!({}))
        }),
        api("GET /v1/broadcasts/{id}/recipients", MAILBOX_READER, async |world| at(&[&broadcast(world, 1).await])),
        api("GET /v1/common-mail", MAILBOX_READER, empty),
        api("GET /v1/common-mail", MAILBOX_READER, async |_| at(&[]).query("user=reader")).or_own_token(),
        api("GET /v1/claims", MAILBOX_READER, empty),
        api("GET /v1/users/{id}/mail", &[MailClaim], async |world| at(&[&user(world).await])).or_own_token(),
        api("GET /v1/users/{id}/mail", MAILBOX_READER, async |world| at(&[&user(world).await]).query("peek=true"))
            .or_own_token(),
        api("GET /v1/users/{id}/mail-counts", MAILBOX_READER, async |world| at(&[&user(world).await])).or_own_token(),
        api("POST /v1/users/{id}/mail", &[MailSend], async |world| at(&[&user(world).await]).json(letter(0))),
        api("POST /v1/users/{id}/mail/claim-all", &[MailClaim], async |world| at(&[&user(world).await])),
        api("POST /v1/users/{id}/mail/{mail}/read", &[MailClaim], at_a_mail).or_own_token(),
        api("POST /v1/users/{id}/mail/{mail}/claim", &[MailClaim], at_a_mail),
        api("DELETE /v1/users/{id}/mail/{mail}", &[MailClaim], at_a_mail),
    ]
}

fn broadcast_rows() -> Vec<Row> {
    const COMPOSED: [(&str, &str); 2] = [("mail[title]", "Gift"), ("mail[later_signups]", "true")];
    vec![
        console("mail/summary", Role::ALL, empty),
        console("mail/catalogue", Role::ALL, empty),
        console("mail/lists/list", Role::ALL, empty),
        console("mail/broadcasts/list", Role::ALL, empty),
        console("mail/broadcasts/timeline", Role::ALL, empty),
        console("mail/broadcasts/report", Role::ALL, async |world| form(&[("id", &broadcast(world, 1).await)])),
        console("mail/broadcasts/recipients", HELPDESK, async |world| {
            form(&[("id", &broadcast(world, 1).await), ("claimed", "true")])
        }),
        console("mail/broadcasts/recall", &[LiveOps], async |world| form(&[("id", &broadcast(world, 1).await)])),
        console("mail/broadcasts/copy", &[LiveOps], async |world| {
            form(&[("id", &broadcast(world, 1).await), ("kind", "draft")])
        }),
        console("mail/broadcasts/correct", &[LiveOps], async |world| {
            form(&[("id", &broadcast(world, 1).await), ("revision", "1"), ("title", "Mended"), ("content", "")])
        }),
        console("mail/drafts/create", &[LiveOps], async |_| form(&COMPOSED)),
        console("mail/drafts/save", &[LiveOps], async |world| {
            form(&[("id", &draft(world).await), ("revision", "1"), COMPOSED[0], COMPOSED[1]])
        }),
        console("mail/drafts/delete", &[LiveOps], async |world| form(&[("id", &draft(world).await)])),
        console("mail/drafts/publish", &[LiveOps], async |world| {
            form(&[("id", &draft(world).await), ("revision", "1")])
        }),
        console("mail/drafts/test", &[LiveOps], async |world| {
            let tester = user(world).await.parse().unwrap();
            change_settings(world, |settings| settings.test_users = vec![tester]).await;
            form(&[("id", &draft(world).await)])
        }),
        console("mail/items/save", &[LiveOps], async |world| {
            form(&[("id", &world.new_id()), ("revision", "0"), ("name", "New"), ("limits[max_per_mail]", "5")])
        }),
        console("mail/approvals/list", &[LiveOps], async |_| form(&[("is_open", "true")])),
        console("mail/approvals/approve", &[LiveOps], async |world| form(&[("id", &approval(world).await)])),
        console("mail/approvals/reject", &[LiveOps], async |world| {
            form(&[("id", &approval(world).await), ("reason", "No")])
        }),
        console("mail/approvals/emergency", &[LiveOps], async |world| {
            form(&[("id", &approval(world).await), ("reason", "Outage")])
        }),
        console("mail/approvals/reviewed", &[LiveOps], async |world| {
            let (id, decision) = (approval(world).await, Decision::ApproveInEmergency { reason: "Outage".into() });
            world.backend.mail.decide(Proof::system(), id.parse().unwrap(), decision).await.unwrap();
            form(&[("id", &id)])
        }),
    ]
}

fn mailbox_rows() -> Vec<Row> {
    let of_a_user = async |world: &World| form(&[("user", &user(world).await)]);
    let of_a_mail = async |world: &World| {
        let (user, mail) = personal_mail(world).await;
        form(&[("user", &user), ("mail", &mail)])
    };
    vec![
        console("mail/mailbox/peek", HELPDESK, of_a_user),
        console("mail/mailbox/history", HELPDESK, of_a_user),
        console("mail/mailbox/grants", HELPDESK, of_a_user),
        console("mail/mailbox/explain-mail", HELPDESK, of_a_mail),
        console("mail/mailbox/take-back", HELPDESK, of_a_mail),
        console("mail/mailbox/explain-broadcast", HELPDESK, async |world| {
            form(&[("user", &user(world).await), ("broadcast", &broadcast(world, 1).await)])
        }),
        console("mail/mailbox/send", HELPDESK, async |world| {
            form(&[("user", &user(world).await), ("ticket", "T-1"), ("title", "Hello"), ("content", "")])
        }),
        console("mail/mailbox/reissue", HELPDESK, async |world| {
            let (user, mut expired) = (user(world).await, letter(1));
            (expired["id"], expired["user"]) = (json!("old"), json!(user));
            expired["expires_at"] = json!(world.backend.platform.now() - Duration::from_secs(60));
            world.server.post("/v1/mail/import", json!({"mail": [expired]})).await.success();
            form(&[("user", &user), ("mail", "old"), ("ticket", "T-1")])
        }),
    ]
}

fn admin_rows() -> Vec<Row> {
    // No claim follows, and no claim has this position, so the webhook is never called.
    let beyond_the_ledger = async |world: &World| {
        change_settings(world, |settings| settings.claim_webhook_url = Some(world.server.url().to_owned())).await;
        form(&[("position", "999999")])
    };
    vec![
        console("mail/webhook/log", &[], async |_| form(&[("undelivered", "true")])),
        console("mail/webhook/replay", &[], beyond_the_ledger),
        console("mail/webhook/replay-from", &[], beyond_the_ledger),
        console("mail/webhook/replay-undelivered", &[], beyond_the_ledger),
        console("mail/settings/read", &[], empty),
        console("mail/settings/renew-secret", &[], empty),
        console("mail/settings/first-index", &[], async |_| form(&[("first_index", "0")])),
        console("mail/settings/save", &[], async |world| {
            let revision = world.backend.mail.setup(Proof::system()).await.unwrap().settings.revision;
            form(&[("revision", &revision.to_string())])
        }),
    ]
}

fn letter(gems: i64) -> Value {
    let reward = (gems > 0).then(|| json!({"type": "reward", "item": "gem", "quantity": gems}));
    json!({"title": "Gift", "content": "", "actions": Vec::from_iter(reward)})
}

async fn user(world: &World) -> String {
    let id = world.new_id();
    world.server.post("/v1/users", json!({"users": [{"id": id}]})).await.success();
    id
}

/// More than five gems need approval.
async fn broadcast(world: &World, gems: i64) -> String {
    world
        .server
        .put("/v1/reward-items/gem", json!({"name": "Gem", "max_per_mail": 9, "approval_above": 5}))
        .await
        .success();
    world.server.post("/v1/broadcasts", letter(gems)).await.success()["id"].as_str().unwrap().to_owned()
}

async fn draft(world: &World) -> String {
    world
        .backend
        .mail
        .create_draft(Proof::system(), serde_json::from_value(letter(0)).unwrap())
        .await
        .unwrap()
        .id
        .to_string()
}

async fn approval(world: &World) -> String {
    broadcast(world, 9).await;
    change_settings(world, |settings| settings.emergency_ceilings = [("gem".parse().unwrap(), 9)].into()).await;
    world.backend.mail.approvals(Proof::system(), true, PageRequest::first(1)).await.unwrap().items[0].id.to_string()
}

async fn personal_mail(world: &World) -> (String, String) {
    let user = user(world).await;
    let mail = world.server.post(&format!("/v1/users/{user}/mail"), letter(0)).await.success();
    (user, mail["id"].as_str().unwrap().to_owned())
}

async fn at_a_mail(world: &World) -> Request {
    let (user, mail) = personal_mail(world).await;
    at(&[&user, &mail])
}

async fn change_settings(world: &World, change: impl FnOnce(&mut MailSettings)) {
    let mut settings = world.backend.mail.setup(Proof::system()).await.unwrap().settings;
    change(&mut settings);
    world.backend.mail.save_settings(Proof::system(), settings).await.unwrap();
}
