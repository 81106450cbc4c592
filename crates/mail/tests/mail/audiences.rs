use fanfare_platform::Proof;
use fanfare_types::mail::*;
use serde_json::{Value, json};

use crate::game::*;

/// Who gets a broadcast to this audience. The review's count and a peek must agree with delivery.
async fn reached<'a>(game: &Game, audience: Value, users: &[&'a str]) -> Vec<&'a str> {
    let draft = game.mail.create_draft(live_ops(1), letter("gift", json!({"audience": audience}))).await.unwrap();
    let counted = game.mail.report(live_ops(1), draft.id).await.unwrap().audience.users;
    let index = game.mail.publish_draft(live_ops(1), draft.as_seen(), "send").await.unwrap().index;
    let mut reached = Vec::new();
    for id in users {
        let peeked = mailbox(&game.mail, id, true).await;
        assert_eq!(mailbox(&game.mail, id, false).await, peeked);
        reached.extend(peeked.iter().any(|mail| mail.common_mail_index == index).then_some(*id));
    }
    assert_eq!(counted, reached.len() as i64);
    reached
}

#[tokio::test]
async fn attribute_rules_must_all_hold_and_a_missing_attribute_fails() {
    let game = Game::with_users(&["bare"]).await;
    game.register(json!([
        {"id": "kr30", "attributes": {"level": 30, "country": "KR"}},
        {"id": "us9", "attributes": {"level": "9", "country": "US"}},
        {"id": "odd", "attributes": {"level": "high", "country": null, "a\"b\\": "\") || true", "vip": true}},
    ]))
    .await;
    let cases: [(Value, &[&str]); 9] = [
        (json!([{"name": "level", "at_least": 9}]), &["kr30", "us9"]),
        (json!([{"name": "level", "at_least": 1, "at_most": 29.5}]), &["us9"]),
        (json!([{"name": "level", "one_of": ["30", "high"]}]), &["kr30", "odd"]),
        (json!([{"name": "a\"b\\", "one_of": ["\") || true", "\u{1}"]}]), &["odd"]),
        (json!([{"name": "vip", "one_of": ["true"]}]), &["odd"]),
        (json!([{"name": "level", "none_of": ["9", "030", "-1.5", "NaN"]}]), &["kr30", "odd"]),
        (json!([{"name": "level", "one_of": Vec::from_iter((10..310).map(|level| level.to_string()))}]), &["kr30"]),
        (json!([{"name": "country", "none_of": ["US"]}]), &["kr30"]),
        (json!([{"name": "country", "one_of": ["KR"]}, {"name": "level", "at_most": 10}]), &[]),
    ];
    for (rules, wanted) in cases {
        assert_eq!(
            reached(&game, json!({"attributes": rules}), &["bare", "kr30", "us9", "odd"]).await,
            wanted,
            "{rules}"
        );
    }
}

#[tokio::test]
async fn a_user_is_judged_once_and_the_value_is_remembered() {
    let game = Game::with_users(&[]).await;
    game.register(json!([{"id": "ann", "attributes": {"level": 3}}])).await;
    let gift = game.publish("gift", json!({"audience": {"attributes": [{"name": "level", "at_least": 10}]}})).await;
    game.titles("ann").await;
    game.register(json!([{"id": "ann", "attributes": {"level": 12}}])).await;
    assert_eq!(game.titles("ann").await, [""; 0]);
    assert_eq!(game.mail.common_mail(Proof::system(), from(json!({"user": "ann"}))).await.unwrap().items, []);
    let WhyNot::OutsideAudience(miss) = game.why("ann", &gift).await else { panic!("ann was passed over") };
    assert_eq!((miss.rule, miss.value.as_deref()), (AudienceRule::Attribute, Some("3")));
    assert_eq!(miss.attribute, Some(from(json!({"name": "level", "at_least": 10}))));
}

#[tokio::test]
async fn last_seen_is_judged_as_of_going_live() {
    let game = Game::with_users(&["never"]).await;
    let (recently, long_ago) = (game.in_hours(-24), game.in_hours(-24 * 40));
    game.register(json!([{"id": "active", "last_seen_at": recently}, {"id": "lapsed", "last_seen_at": long_ago}]))
        .await;
    let thanks = game.publish("thanks", json!({"audience": {"seen_within_days": 7}})).await;
    game.publish("come back", json!({"audience": {"away_for_days": 30}})).await;
    // The game reports their return before any of them opens the mailbox.
    game.pass_hours(24 * 50).await;
    let seen_now = |id| json!({"id": id, "last_seen_at": game.clock.now()});
    game.register(json!([seen_now("lapsed"), seen_now("never"), seen_now("new")])).await;
    game.publish("thanks again", json!({"audience": {"seen_within_days": 7}})).await;
    game.pass_hours(1).await;
    game.register(json!([seen_now("lapsed"), seen_now("active")])).await;

    assert_eq!(game.titles("active").await, ["thanks"]);
    assert_eq!(game.titles("lapsed").await, ["thanks again", "come back"]);
    let WhyNot::OutsideAudience(miss) = game.why("lapsed", &thanks).await else { panic!("they were passed over") };
    assert_eq!((miss.rule, miss.last_seen_at), (AudienceRule::LastSeen, Some(long_ago)));
    assert_eq!(game.titles("never").await, ["thanks again"]);
    assert_eq!(game.titles("new").await, ["thanks again"]);
}

#[tokio::test]
async fn later_sign_ups_get_it_unless_it_says_otherwise() {
    let game = Game::with_users(&["early"]).await;
    let all = game.publish("all", json!({})).await;
    game.publish("existing", json!({"audience": {"existing_only": true}, "starts_at": game.in_hours(1)})).await;
    game.register(json!([{"id": "in time"}])).await;
    game.pass_hours(1).await;
    game.pass_hours(1).await;
    game.register(json!([{"id": "late"}, {"id": "migrated", "created_at": "2020-01-01T00:00:00Z"}])).await;
    game.register(json!([{"id": "away"}])).await;
    for id in ["early", "in time", "migrated"] {
        assert_eq!(game.titles(id).await, ["existing", "all"]);
    }
    game.claim("late", "common0").await.unwrap();
    assert_eq!(game.mail.report(live_ops(1), all.id).await.unwrap().audience.users, 5);
    assert_eq!(game.titles("late").await, ["all"]);
}

#[tokio::test]
async fn a_review_counts_those_left_out_only_for_want_of_a_date() {
    let game = Game::with_users(&["undated", "unlisted"]).await;
    game.register(json!([{"id": "old", "created_at": "2020-01-01T00:00:00Z"}, {"id": "young", "created_at": "2029-01-01T00:00:00Z"}]))
        .await;
    let audience = json!({"created_before": "2025-01-01T00:00:00Z", "users": ["undated", "old", "young"]});
    let draft = game.mail.create_draft(live_ops(1), letter("gift", json!({"audience": audience}))).await.unwrap();
    assert_eq!(game.mail.report(live_ops(1), draft.id).await.unwrap().audience, AudienceSize { users: 1, undated: 1 });
}

#[tokio::test]
async fn lists_include_and_exclude() {
    let everyone = ["007", "7", "ann"];
    let game = Game::with_users(&everyone).await;
    let ids = ["007", "ghost", "ann", "007", "007"].map(user).to_vec();
    let upload = game.mail.save_list(live_ops(1), "winners.csv", ids).await.unwrap();
    assert_eq!((upload.list.matched, upload.list.unknown, upload.list.repeated), (2, 1, 2));
    assert_eq!(upload.unknown_examples, [user("ghost")]);
    assert_eq!(reached(&game, json!({"list": upload.list.id}), &everyone).await, ["007", "ann"]);
    assert_eq!(reached(&game, json!({"exclude_list": upload.list.id}), &everyone).await, ["7"]);
    game.claim("ann", "common0").await.unwrap();
    assert_eq!(reached(&game, json!({"exclude_claimed": ["1"]}), &everyone).await, ["007", "7"]);

    for audience in [
        json!({}),
        json!({"users": null}),
        json!({"existing_only": false}),
        json!({"users": ["ghost"]}),
        json!({"attributes": []}),
        json!({"attributes": [{"name": "level"}]}),
        json!({"exclude_list": "99"}),
        json!({"exclude_claimed": ["99"]}),
        json!({"seen_within_days": 0}),
    ] {
        refusal(game.mail.publish(Proof::system(), letter("gift", json!({"audience": audience}))).await);
    }
}
