use fanfare_platform::{Error, Proof};
use fanfare_types::mail::*;
use serde_json::{Value, json};

use crate::game::*;

fn old(id: &str, mut fields: Value) -> ImportedMail {
    fields["id"] = id.into();
    fields.as_object_mut().unwrap().entry("user").or_insert("ann".into());
    letter(id, fields)
}

#[tokio::test]
async fn indexes_go_on_from_the_earlier_back_end() {
    let game = Game::with_users(&["ann"]).await;
    let set = async |first_index| game.mail.set_first_index(Proof::system(), FirstIndex { first_index }).await;
    assert_eq!(refusal(set(-1).await), "invalid_input");
    game.publish("scheduled", json!({"starts_at": game.in_hours(1)})).await;
    set(4200).await.unwrap();
    game.pass_hours(1).await;
    assert_eq!(game.publish("next", json!({})).await.index, Some(4201));
    assert_eq!(refusal(set(7).await), "first_index_taken");
    game.claim("ann", "common4200").await.unwrap();
    let newer = game.mail.common_mail(Proof::system(), from(json!({"after": 4199}))).await.unwrap();
    assert_eq!(newer.items.len(), 2);
}

#[tokio::test]
async fn imported_mail_keeps_its_state_and_pays_nothing() {
    let game = Game::with_users(&["ann"]).await;
    let import = async |mail| game.mail.import(Proof::system(), MailImport { mail }).await.unwrap();
    let (then, retired) = ("2029-01-01T00:00:00Z", json!([{"type": "reward", "item": "retired", "quantity": 5}]));
    let batch = vec![
        old("claimed", json!({"sent_at": then, "claimed_at": then, "actions": retired})),
        old("open", json!({"sent_at": "2029-06-01T00:00:00Z", "read_at": then})),
        old("paid meanwhile", json!({})),
        old("open", json!({})),
        old("common3", json!({})),
        old("lost", json!({"user": "ghost"})),
        old("unknown", json!({"actions": retired})),
        old("large", json!({"actions": gems(501)})),
    ];
    let first = import(batch.clone()).await;
    let rejected: Vec<_> = first.rejected.iter().map(|entry| (entry.index, &*entry.code)).collect();
    assert_eq!((first.accepted, first.duplicates), (3, 1));
    assert_eq!(rejected, [(4, "reserved_id"), (5, "user_not_found"), (6, "unknown_item"), (7, "approval_required")]);
    assert_eq!(import(vec![old("paid meanwhile", json!({"claimed_at": then}))]).await.duplicates, 1);
    assert_eq!(import(batch).await.duplicates, 4);
    assert_eq!(game.ledger().await, []);

    assert_eq!(game.titles("ann").await, ["paid meanwhile", "open", "claimed"]);
    assert_eq!(game.mail.counts(Proof::system(), &user("ann")).await.unwrap(), MailCounts { unread: 0, unclaimed: 1 });
    let Err(Error::Refused(again)) = game.claim("ann", "paid meanwhile").await else { panic!("it paid twice") };
    assert_eq!((&*again.code, &again.extra["rewards"]), ("already_claimed", &json!([])));
    let claims = game.mail.claim_all(Proof::system(), &user("ann")).await.unwrap().claims;
    assert_eq!(claims.iter().map(|claim| claim.mail.as_str()).collect::<Vec<_>>(), ["open"]);
}
