use fanfare_platform::Proof;
use fanfare_types::{MailId, access::Role, mail::*};
use futures::future::join_all;
use serde_json::json;

use crate::game::*;

async fn grant(game: &Game, agent: i64, to: &str, quantity: i64) -> fanfare_platform::Result<SentMail> {
    let mail = letter("Sorry", json!({"actions": gems(quantity), "ticket": "T-1"}));
    game.mail.send(staff(agent, Role::Support), &user(to), mail).await
}

#[tokio::test]
async fn many_small_grants_get_round_nothing() {
    let game = Game::with_users(&["ann", "bo", "cy"]).await;
    game.save_gem(json!({"max_per_mail": 1000, "daily_per_agent": 700})).await;
    let at_once = join_all((0..12).map(|agent| grant(&game, 10 + agent, "ann", 100))).await;
    assert_eq!(at_once.iter().filter(|outcome| outcome.is_ok()).count(), 5, "a player gets the threshold's worth");
    assert_eq!(refusal(grant(&game, 1, "ann", 1).await), "player_cap_reached");

    let mistake = grant(&game, 1, "bo", 500).await.unwrap().mail.id;
    assert_eq!(refusal(grant(&game, 1, "cy", 201).await), "agent_cap_reached");
    assert_eq!(grant(&game, 1, "cy", 600).await.unwrap().status, SentStatus::AwaitingApproval);
    game.mail.take_back(staff(1, Role::Support), &user("bo"), mistake).await.unwrap();
    grant(&game, 1, "cy", 201).await.unwrap();
    game.pass_hours(24).await;
    grant(&game, 1, "ann", 500).await.unwrap();
    assert_eq!(game.mail.latest_grants(Proof::system(), &user("ann")).await.unwrap()[0].ticket.as_deref(), Some("T-1"));
}

#[tokio::test]
async fn only_unclaimed_mail_can_be_taken_back() {
    let game = Game::with_users(&["ann"]).await;
    game.publish("gift", json!({})).await;
    let claimed = game.send("ann", "claimed", json!({})).await;
    game.claim("ann", &claimed).await.unwrap();
    assert_eq!(refusal(game.mail.take_back(live_ops(1), &user("ann"), claimed).await), "cannot_take_back");
    game.mail.take_back(live_ops(1), &user("ann"), MailId::of_broadcast(0)).await.unwrap();
    assert_eq!(refusal(game.claim("ann", "common0").await), "mail_recalled");
    assert_eq!(game.titles("ann").await, ["claimed"]);
    let states: Vec<_> = game.history("ann").await.iter().map(|mail| mail.state).collect();
    assert_eq!(states, [MailState::Claimed, MailState::TakenBack]);
}

#[tokio::test]
async fn an_expired_reward_is_reissued_once_and_pays_once() {
    let game = Game::with_users(&["ann", "bo"]).await;
    let gift = game.publish("gift", json!({"expires_at": game.in_hours(1)})).await;
    game.titles("ann").await;
    game.titles("bo").await;
    let reissue =
        async |id, mail: &MailId| game.mail.reissue(staff(1, Role::Support), &user(id), mail.clone(), None).await;
    let original = MailId::of_broadcast(0);
    assert_eq!(refusal(reissue("ann", &original).await), "cannot_reissue");
    game.pass_hours(2).await;
    let lapsing = reissue("bo", &original).await.unwrap().mail.id;
    game.pass_hours(24 * 15).await;
    assert_eq!(refusal(reissue("bo", &lapsing).await), "cannot_reissue");
    reissue("ann", &original).await.unwrap();
    assert_eq!(refusal(reissue("ann", &original).await), "cannot_reissue");

    game.mail.send_again(Proof::system(), gift.id, Schedule::default()).await.unwrap();
    assert_eq!(game.titles("ann").await, ["gift", "gift"]);
    assert_eq!(game.mail.claim_all(Proof::system(), &user("ann")).await.unwrap().claims.len(), 1);
    assert_eq!(game.mail.counts(Proof::system(), &user("ann")).await.unwrap().unclaimed, 0);
    assert_eq!(game.ledger().await.len(), 1);
}

#[tokio::test]
async fn why_they_did_not_get_it_has_one_answer() {
    let game = Game::with_users(&["ann", "bo", "late", "unlisted"]).await;
    let (sent, deadline, expiry) = (game.clock.now(), game.in_hours(1), game.in_hours(3));
    let audience = json!({"users": ["ann", "bo", "late"]});
    let gift = game.publish("gift", json!({"audience": audience, "valid_until": deadline, "expires_at": expiry})).await;
    let mistake = game.publish("mistake", json!({})).await;
    let scheduled = game.publish("later", json!({"starts_at": game.in_hours(100)})).await;
    assert_eq!(game.why("ann", &scheduled).await, WhyNot::NotLive { status: BroadcastStatus::Scheduled });
    assert_eq!(game.why("ann", &gift).await, WhyNot::NotOpenedSince { went_live_at: sent });
    let unlisted = game.why("unlisted", &gift).await;
    assert!(matches!(unlisted, WhyNot::OutsideAudience(AudienceMiss { rule: AudienceRule::List, .. })));
    game.titles("ann").await;
    assert_eq!(game.why("ann", &gift).await, WhyNot::InMailbox { read_at: None });
    let claim_id = Some(game.claim("bo", "common0").await.unwrap().claim_id);
    game.mail.recall(Proof::system(), mistake.id).await.unwrap();

    game.pass_hours(4).await;
    game.titles("late").await;
    assert_eq!(game.why("late", &gift).await, WhyNot::MissedDeadline { deadline });
    assert_eq!(game.why("ann", &gift).await, WhyNot::Expired { at: expiry });
    assert_eq!(game.why("bo", &gift).await, WhyNot::Claimed { at: sent, claim_id, webhook: None });
    for id in ["ann", "late"] {
        assert_eq!(game.why(id, &mistake).await, WhyNot::Recalled { at: sent });
    }
}
