use fanfare_platform::Proof;
use fanfare_types::{
    access::Role,
    mail::{BroadcastStatus::*, *},
};
use serde_json::json;

use crate::game::*;

#[tokio::test]
async fn large_rewards_wait_for_a_second_person_even_past_their_start() {
    let game = Game::with_users(&["ann"]).await;
    let split = json!([gems(300)[0], gems(300)[0]]);
    let large = letter("large", json!({"actions": split, "starts_at": game.in_hours(1)}));
    assert_eq!(game.mail.publish(staff(1, Role::Admin), large).await.unwrap().status, AwaitingApproval);
    game.pass_hours(2).await;
    assert_eq!(game.titles("ann").await, [""; 0]);
    let request = game.pending().await[0].id;
    assert_eq!(refusal(game.mail.decide(staff(1, Role::Admin), request, Decision::Approve).await), "own_mail");
    game.mail.decide(live_ops(2), request, Decision::Approve).await.unwrap();
    assert_eq!(refusal(game.mail.decide(live_ops(3), request, Decision::Approve).await), "approval_closed");
    assert_eq!(game.titles("ann").await, ["large"]);
}

#[tokio::test]
async fn an_edit_voids_the_approval_and_makes_its_editor_an_author() {
    let game = Game::with_users(&["ann"]).await;
    let mail = |gift| letter("large", json!({"actions": gems(gift), "starts_at": game.in_hours(1)}));
    let mut broadcast = game.mail.publish(live_ops(1), mail(600)).await.unwrap();
    let stale = game.pending().await[0].id;
    for gift in [900, 1000] {
        let draft = game.mail.edit_draft(live_ops(2), broadcast.as_seen(), mail(gift)).await.unwrap();
        broadcast = game.mail.publish_draft(live_ops(1), draft.as_seen(), "send").await.unwrap();
        assert_eq!(broadcast.status, AwaitingApproval);
        assert_eq!(refusal(game.mail.decide(live_ops(3), stale, Decision::Approve).await), "approval_closed");
        let request = game.pending().await[0].id;
        assert_eq!(refusal(game.mail.decide(live_ops(2), request, Decision::Approve).await), "own_mail");
        game.mail.decide(live_ops(3), request, Decision::Approve).await.unwrap();
    }
    game.pass_hours(1).await;
    assert_eq!(game.claim("ann", "common0").await.unwrap().rewards[0].quantity, 1000);
}

#[tokio::test]
async fn a_rejected_or_recalled_request_sends_nothing() {
    let game = Game::with_users(&["ann"]).await;
    let recalled = game.publish("recalled", json!({"actions": gems(600)})).await;
    let rejected = game.publish("rejected", json!({"actions": gems(600)})).await;
    let requests = game.pending().await;
    game.mail.recall(live_ops(1), recalled.id).await.unwrap();
    game.mail.decide(live_ops(1), requests[0].id, Decision::Reject { reason: "Too much".into() }).await.unwrap();
    assert_eq!(refusal(game.mail.decide(live_ops(1), requests[1].id, Decision::Approve).await), "approval_closed");
    assert_eq!(game.broadcast(rejected.id).await.status, Draft);
    assert_eq!(game.titles("ann").await, [""; 0]);
}

#[tokio::test]
async fn one_to_one_mail_waits_too() {
    let game = Game::with_users(&["ann"]).await;
    let large = json!({"actions": gems(501)});
    let (kept, dropped) = (game.send("ann", "kept", large.clone()).await, game.send("ann", "dropped", large).await);
    assert_eq!(refusal(game.claim("ann", &kept).await), "mail_not_found");
    assert_eq!(game.mail.claim_all(Proof::system(), &user("ann")).await.unwrap().claims, []);
    let requests = game.pending().await;
    game.mail.take_back(live_ops(1), &user("ann"), dropped).await.unwrap();
    assert_eq!(refusal(game.mail.decide(live_ops(1), requests[0].id, Decision::Approve).await), "approval_closed");
    game.mail.decide(live_ops(1), requests[1].id, Decision::Approve).await.unwrap();
    assert_eq!(game.titles("ann").await, ["kept"]);
    game.claim("ann", kept).await.unwrap();
}

#[tokio::test]
async fn a_tightened_catalogue_holds_back_what_was_scheduled() {
    let game = Game::with_users(&["ann"]).await;
    let id = game.publish("gift", json!({"starts_at": game.in_hours(1)})).await.id;
    assert_eq!(game.save_gem(json!({"max_per_mail": 50})).await.approval_above, Some(500));
    game.pass_hours(1).await;
    assert_eq!(game.broadcast(id).await.status, AwaitingApproval);
    let request = game.pending().await[0].id;
    assert_eq!(refusal(game.mail.decide(live_ops(1), request, Decision::Approve).await), "reward_above_cap");
    assert_eq!(game.save_gem(json!({"max_per_mail": 100, "approval_above": null})).await.approval_above, None);
    game.mail.decide(live_ops(1), request, Decision::Approve).await.unwrap();
    assert_eq!(game.titles("ann").await, ["gift"]);
}

#[tokio::test]
async fn an_emergency_approval_needs_leave_a_ceiling_a_reason_and_a_review() {
    let game = Game::with_users(&["ann"]).await;
    let alone = async |fields, reason: &str| {
        game.mail.publish(live_ops(1), letter("urgent", fields)).await.unwrap();
        let decision = Decision::ApproveInEmergency { reason: reason.into() };
        game.mail.decide(live_ops(1), game.pending().await[0].id, decision).await
    };
    let gift = |quantity| json!({"actions": gems(quantity)});
    assert_eq!(refusal(alone(gift(600), "Outage").await), "not_an_allowed_emergency");
    game.change_settings(|settings| settings.emergency_ceilings = from(json!({"gem": 700}))).await.unwrap();
    assert_eq!(refusal(alone(gift(701), "Outage").await), "not_an_allowed_emergency");
    let daily =
        json!({"actions": gems(600), "expires_at": game.in_hours(1), "repeat": {"every": "day", "time_zone": "UTC"}});
    assert_eq!(refusal(alone(daily, "Outage").await), "not_an_allowed_emergency");
    assert_eq!(refusal(alone(gift(700), " ").await), "required");
    assert_eq!(game.titles("ann").await, [""; 0]);
    alone(gift(700), "Outage").await.unwrap();
    assert_eq!(game.titles("ann").await, ["urgent"]);

    let unreviewed = game.pending().await.remove(0);
    assert!(unreviewed.is_emergency);
    assert_eq!(refusal(game.mail.decide(live_ops(1), unreviewed.id, Decision::MarkReviewed).await), "own_mail");
    game.mail.decide(live_ops(2), unreviewed.id, Decision::MarkReviewed).await.unwrap();
    assert!(game.pending().await.iter().all(|request| request.id != unreviewed.id));
}
