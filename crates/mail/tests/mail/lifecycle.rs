use fanfare_platform::Proof;
use fanfare_types::mail::{BroadcastStatus::*, *};
use serde_json::json;

use crate::game::*;

#[tokio::test]
async fn a_scheduled_broadcast_takes_its_index_when_it_goes_live() {
    let game = Game::with_users(&["ann"]).await;
    let later = game.publish("later", json!({"starts_at": game.in_hours(1), "valid_until": game.in_hours(3)})).await;
    let slept =
        game.publish("slept through", json!({"starts_at": game.in_hours(3), "expires_at": game.in_hours(4)})).await;
    assert_eq!((later.status, later.index), (Scheduled, None));
    assert_eq!(game.publish("now", json!({})).await.index, Some(0));
    game.titles("ann").await;
    game.pass_hours(2).await;
    assert_eq!(game.titles("ann").await, ["later", "now"]);
    game.pass_hours(3).await;
    let (later, slept) = (game.broadcast(later.id).await, game.broadcast(slept.id).await);
    assert_eq!([(later.status, later.index), (slept.status, slept.index)], [(Ended, Some(1)), (Ended, None)]);
}

#[tokio::test]
async fn only_the_reviewed_revision_is_published_and_only_once() {
    let game = Game::with_users(&["ann"]).await;
    let reviewed = game.mail.create_draft(live_ops(1), letter("fair", json!({}))).await.unwrap().as_seen();
    let edit =
        async || game.mail.edit_draft(live_ops(2), reviewed, letter("rich", json!({"actions": gems(400)}))).await;
    let edited = edit().await.unwrap().as_seen();
    assert_eq!(refusal(edit().await), "edit_conflict");
    assert_eq!(refusal(game.mail.publish_draft(live_ops(1), reviewed, "send").await), "edit_conflict");
    assert_eq!(refusal(game.mail.publish_draft(live_ops(1), edited, "").await), "not_confirmed");
    assert_eq!(game.titles("ann").await, [""; 0]);
    game.mail.publish_draft(live_ops(1), edited, "send").await.unwrap();
    assert_eq!(refusal(game.mail.publish_draft(live_ops(1), edited, "send").await), "wrong_status");
    assert_eq!(refusal(game.mail.edit_draft(live_ops(1), edited, letter("late", json!({}))).await), "wrong_status");
    assert_eq!(refusal(game.mail.delete_draft(live_ops(1), edited.id).await), "wrong_status");
    assert_eq!(game.titles("ann").await, ["rich"]);
}

#[tokio::test]
async fn a_correction_shows_at_once_in_every_process() {
    let game = Game::with_users(&["ann"]).await;
    let other = game.other_process().await;
    let id = game.publish("Tpyo", json!({"expires_at": game.in_hours(1), "valid_until": game.in_hours(1)})).await.id;
    assert_eq!(mailbox(&other, "ann", false).await[0].title, "Tpyo");
    let correct = async |fields| game.mail.correct(Proof::system(), id, from(fields)).await;
    correct(json!({"title": "Typo", "expires_at": null})).await.unwrap();
    assert_eq!(refusal(correct(json!({"expires_at": game.in_hours(-1)})).await), "deadline_passed");
    game.pass_hours(2).await;
    assert_eq!(mailbox(&other, "ann", false).await[0].title, "Typo");
    assert_eq!(refusal(correct(json!({"valid_until": game.in_hours(1)})).await), "deadline_is_over");
    for fixed in [json!({"actions": gems(1)}), json!({"audience": {"users": ["ann"]}})] {
        assert!(serde_json::from_value::<Correction>(fixed).is_err());
    }
}

#[tokio::test]
async fn mail_sent_again_reaches_only_those_who_did_not_claim_it() {
    let game = Game::with_users(&["claimed", "holding", "away"]).await;
    let first = game.publish("gift", json!({"valid_until": game.in_hours(1)})).await;
    game.claim("claimed", "common0").await.unwrap();
    game.titles("holding").await;
    let again = async || game.mail.send_again(Proof::system(), first.id, Schedule::default()).await;
    assert_eq!(refusal(again().await), "wrong_status");
    game.pass_hours(2).await;
    assert_eq!(again().await.unwrap().index, Some(1));
    assert_eq!(again().await.unwrap().index, Some(2));
    for (id, index) in [("claimed", 0), ("holding", 2), ("away", 2)] {
        let indexes: Vec<_> = mailbox(&game.mail, id, false).await.iter().map(|mail| mail.common_mail_index).collect();
        assert_eq!(indexes, [Some(index)], "{id}");
        game.mail.claim_all(Proof::system(), &user(id)).await.unwrap();
    }
    assert_eq!(game.ledger().await.len(), 3);
}

#[tokio::test]
async fn a_recall_reports_what_was_paid_and_a_corrected_copy_goes_to_the_rest() {
    let game = Game::with_users(&["quick", "slow"]).await;
    let mistake = game.publish("mistake", json!({"actions": gems(500)})).await;
    game.claim("quick", "common0").await.unwrap();
    game.titles("slow").await;
    let recalled = game.mail.recall(live_ops(1), mistake.id).await.unwrap();
    assert_eq!(json!(recalled.paid), json!([{"item": "gem", "quantity": "500"}]));
    let claimers = game.mail.recipients(live_ops(1), mistake.id, from(json!({"claimed": true}))).await.unwrap().items;
    assert_eq!(claimers.into_iter().map(|claimer| claimer.user).collect::<Vec<_>>(), [user("quick")]);

    let copy = game.mail.copy_broadcast(live_ops(1), mistake.id, CopyKind::Again).await.unwrap();
    let copy =
        game.mail.edit_draft(live_ops(1), copy.as_seen(), letter("mended", json!({"actions": gems(5)}))).await.unwrap();
    assert_eq!(game.mail.report(live_ops(1), copy.id).await.unwrap().audience.users, 1);
    game.mail.publish_draft(live_ops(1), copy.as_seen(), "send").await.unwrap();
    assert_eq!([game.titles("quick").await, game.titles("slow").await], [["mistake"], ["mended"]]);
}

#[tokio::test]
async fn a_copy_of_a_template_is_a_new_mail_with_fresh_deadlines() {
    let game = Game::with_users(&["ann"]).await;
    let old = game.publish("weekend", json!({"expires_at": game.in_hours(48)})).await;
    game.claim("ann", "common0").await.unwrap();
    let template = game.mail.copy_broadcast(live_ops(1), old.id, CopyKind::Template).await.unwrap();
    assert_eq!(refusal(game.mail.publish_draft(live_ops(1), template.as_seen(), "send").await), "wrong_status");
    game.pass_hours(1000).await;
    let copy = game.mail.copy_broadcast(live_ops(1), template.id, CopyKind::Draft).await.unwrap();
    assert_eq!(copy.mail.expires_at, Some(game.in_hours(48)));
    game.mail.publish_draft(live_ops(1), copy.as_seen(), "send").await.unwrap();
    game.claim("ann", "common1").await.unwrap();
    let listed = async |search| game.mail.broadcasts(live_ops(1), from(search)).await.unwrap().items.len();
    assert_eq!(listed(json!({})).await, 2);
    assert_eq!(listed(json!({"status": "template", "text": "WEEK"})).await, 1);
    assert_eq!(listed(json!({"text": "common1"})).await, 1);
}

#[tokio::test]
async fn a_repeating_broadcast_pays_each_day_skips_missed_days_and_stops_on_recall() {
    let game = Game::with_users(&["ann"]).await;
    let repeat = json!({"every": "day", "time_zone": "Asia/Seoul"});
    let endless = game.mail.publish(Proof::system(), letter("daily", json!({"repeat": repeat}))).await;
    assert_eq!(refusal(endless), "repeat_needs_deadline");
    let first = game.publish("daily", json!({"repeat": repeat, "expires_at": game.in_hours(12)})).await;
    game.claim("ann", "common0").await.unwrap();
    game.pass_hours(24).await;
    assert_eq!(mailbox(&game.mail, "ann", false).await[0].expires_at, Some(game.in_hours(12)));
    game.claim("ann", "common1").await.unwrap();
    game.pass_hours(24 * 5 - 1).await;
    assert_eq!(game.titles("ann").await, [""; 0]);
    game.pass_hours(1).await;
    game.claim("ann", "common2").await.unwrap();

    game.mail.recall(Proof::system(), first.id).await.unwrap();
    game.pass_hours(24).await;
    assert_eq!(game.count("select count(index) from broadcasts").await, 3);
    assert_eq!(game.mail.summary(Proof::system()).await.unwrap().scheduled, 0);
}

#[tokio::test]
async fn a_test_send_reaches_the_test_users_alone() {
    let game = Game::with_users(&["tester", "player"]).await;
    let draft = async |gift| {
        game.mail.create_draft(live_ops(1), letter("test", json!({"actions": gems(gift)}))).await.unwrap().id
    };
    let (small, large) = (draft(5).await, draft(900).await);
    assert_eq!(refusal(game.mail.send_test(live_ops(1), small).await), "no_test_users");
    game.change_settings(|settings| settings.test_users = vec![user("tester")]).await.unwrap();
    assert_eq!(game.count("select count(*) from audit_entries where after::text like '%tester%'").await, 0);
    game.mail.send_test(live_ops(1), small).await.unwrap();
    assert!(game.mail.send_test(live_ops(1), large).await.unwrap().is_without_rewards);
    let actions: Vec<_> =
        mailbox(&game.mail, "tester", false).await.into_iter().map(|mail| json!(mail.actions)).collect();
    assert_eq!(actions, [json!([]), gems(5)]);
    assert_eq!(game.titles("player").await, [""; 0]);
    assert_eq!(game.publish("real", json!({})).await.index, Some(0));
}

#[tokio::test]
async fn a_review_gives_the_most_it_can_cost_and_warns_of_the_unusual() {
    let game = Game::with_users(&["ann", "bo", "cy"]).await;
    let review = async |gift| {
        let draft = game.mail.create_draft(live_ops(1), letter("gift", json!({"actions": gems(gift)}))).await.unwrap();
        game.mail.report(live_ops(1), draft.id).await.unwrap()
    };
    for gift in [10, 20, 30] {
        game.mail.publish_draft(live_ops(1), review(gift).await.broadcast.as_seen(), "send").await.unwrap();
    }
    let (usual, slip) = (review(50).await, review(1000).await);
    assert_eq!((usual.costs[0].is_unusual, usual.needs_approval), (false, false));
    let cost = &slip.costs[0];
    assert_eq!((cost.is_unusual, slip.needs_approval, &*cost.most.quantity), (true, true, "3000"));
    assert_eq!((cost.usual_quantity, cost.usual_total), (Some(20.0), Some(60.0)));

    game.claim("ann", "common0").await.unwrap();
    game.pass_hours(2).await;
    game.claim("bo", "common0").await.unwrap();
    let claims = game.mail.report(live_ops(1), BroadcastId(1)).await.unwrap().claims;
    let busy: Vec<_> = claims.steps.into_iter().filter(|(_, claims)| *claims > 0).collect();
    assert_eq!(busy, [(time("2030-03-01T12:00:00Z"), 1), (time("2030-03-01T14:00:00Z"), 1)]);
}
