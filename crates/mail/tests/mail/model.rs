//! Random histories, against a model that keeps a full copy of each mail for each user.

use chrono::{DateTime, Utc};
use fanfare_platform::Proof;
use fanfare_types::{MailId, mail::*};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

use crate::game::*;

const USERS: [&str; 3] = ["ann", "bo", "cy"];

struct Copy {
    owner: &'static str,
    id: MailId,
    broadcast: Option<BroadcastId>,
    has_rewards: bool,
    valid_until: DateTime<Utc>,
    expires_at: DateTime<Utc>,
    is_delivered: bool,
    is_read: bool,
    is_claimed: bool,
    is_gone: bool,
}

impl Copy {
    fn shows(&self, now: DateTime<Utc>) -> bool {
        !self.is_gone && now < self.expires_at && (self.is_delivered || now <= self.valid_until)
    }

    fn is_owed(&self) -> bool {
        self.has_rewards && !self.is_claimed
    }
}

#[tokio::test]
async fn mailboxes_badges_figures_and_the_ledger_follow_the_model() {
    tokio::join!(follow_the_model(1), follow_the_model(2));
}

async fn follow_the_model(seed: u64) {
    let (game, mut random, mut copies) =
        (Game::with_users(&USERS).await, StdRng::seed_from_u64(seed), Vec::<Copy>::new());
    let other = game.other_process().await;
    for step in 0..200 {
        game.clock.advance(chrono::TimeDelta::minutes(random.random_range(1..20)));
        let (now, owner, choice) = (game.clock.now(), USERS[random.random_range(0..3)], random.random_range(0..10));
        let recent = copies.len().saturating_sub(random.random_range(1..15));
        if choice < 3 || copies.is_empty() {
            let (has_rewards, valid_until) = (random.random_bool(0.7), game.in_hours(random.random_range(1..4)));
            let expires_at = game.in_hours(random.random_range(1..12));
            let mut fields =
                json!({"actions": if has_rewards { gems(1) } else { json!([]) }, "expires_at": expires_at});
            let (id, broadcast, owners) = if choice == 0 {
                (game.send(owner, "personal", fields).await, None, vec![owner])
            } else {
                fields["valid_until"] = json!(valid_until);
                fields["audience"] = json!((choice == 1).then(|| json!({"users": [owner]})));
                let sent = game.publish("broadcast", fields).await;
                (
                    MailId::of_broadcast(sent.index.unwrap()),
                    Some(sent.id),
                    if choice == 1 { vec![owner] } else { USERS.to_vec() },
                )
            };
            copies.extend(owners.into_iter().map(|owner| Copy {
                owner,
                id: id.clone(),
                broadcast,
                has_rewards,
                valid_until,
                expires_at,
                is_delivered: broadcast.is_none(),
                is_read: false,
                is_claimed: false,
                is_gone: false,
            }));
        } else if let (3, Some(id)) = (choice, copies[recent].broadcast) {
            game.mail.recall(Proof::system(), id).await.unwrap();
            copies
                .iter_mut()
                .filter(|copy| copy.broadcast == Some(id) && !copy.is_claimed)
                .for_each(|copy| copy.is_gone = true);
        } else {
            visit(&game, &mut copies, recent, choice).await;
        }

        let shown: Vec<_> = copies.iter().rev().filter(|copy| copy.owner == owner && copy.shows(now)).collect();
        let wanted: Vec<_> = shown.iter().map(|copy| (copy.id.clone(), copy.is_read, copy.is_claimed)).collect();
        let peeked = mailbox(&other, owner, true).await.into_iter();
        let peeked: Vec<_> = peeked.map(|mail| (mail.id, mail.read_at.is_some(), mail.claimed_at.is_some())).collect();
        assert_eq!(peeked, wanted, "seed {seed}, step {step}");
        let count = |test: fn(&Copy) -> bool| shown.iter().filter(|copy| test(copy)).count() as i64;
        let counts = MailCounts { unread: count(|copy| !copy.is_read), unclaimed: count(Copy::is_owed) };
        assert_eq!(other.counts(Proof::system(), &user(owner)).await.unwrap(), counts, "seed {seed}, step {step}");
    }

    assert_eq!(game.ledger().await.len(), copies.iter().filter(|copy| copy.is_claimed).count());
    for id in copies.iter().filter_map(|copy| copy.broadcast) {
        let count = |test: fn(&Copy) -> bool| {
            copies.iter().filter(|copy| copy.broadcast == Some(id) && test(copy)).count() as i64
        };
        let (delivered, read, claimed) =
            (count(|it| it.is_delivered), count(|it| it.is_read), count(|it| it.is_claimed));
        assert_eq!(game.broadcast(id).await.stats, BroadcastStats { delivered, read, claimed }, "seed {seed}");
    }
}

/// The owner of one copy does something with it, or claims all they have.
async fn visit(game: &Game, copies: &mut [Copy], target: usize, choice: i32) {
    let (now, owner, id) = (game.clock.now(), copies[target].owner, copies[target].id.clone());
    copies.iter_mut().filter(|copy| copy.owner == owner && copy.shows(now)).for_each(|copy| copy.is_delivered = true);
    let copy = &mut copies[target];
    match choice {
        ..=5 => {
            assert_eq!(game.mail.mark_read(Proof::system(), &user(owner), id).await.is_ok(), copy.shows(now));
            copy.is_read |= copy.shows(now);
        }
        6 | 7 => {
            let is_paid = copy.shows(now) && !copy.is_claimed;
            assert_eq!(game.claim(owner, id).await.is_ok(), is_paid);
            (copy.is_read, copy.is_claimed) = (copy.is_read || is_paid, copy.is_claimed || is_paid);
        }
        8 => {
            let outcome = game.mail.delete(Proof::system(), &user(owner), id).await;
            assert!(!copy.shows(now) || outcome.is_ok() != copy.is_owed());
            copy.is_gone |= outcome.is_ok();
        }
        _ => {
            let claims = game.mail.claim_all(Proof::system(), &user(owner)).await.unwrap().claims;
            let mut wanted = Vec::new();
            for copy in copies.iter_mut().filter(|copy| copy.owner == owner && copy.shows(now) && copy.is_owed()) {
                (copy.is_read, copy.is_claimed) = (true, true);
                wanted.push(copy.id.clone());
            }
            assert_eq!(claims.into_iter().map(|claim| claim.mail).collect::<Vec<_>>(), wanted);
        }
    }
}
