//! Pins and exclusions. They are applied on reading, so they show on return.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    BoardId, Problem,
    ranking::{MAX_RULES_PER_BOARD, NewRule, Product, Rule, RuleKind},
};

use crate::{
    Ranking,
    memory::settings::{Policy, StoredRule},
    rules::timeline::Validity,
};

impl Ranking {
    /// Newest first.
    pub async fn board_rules(&self, _: Proof<can::ReadRankings>, board: &BoardId) -> Result<Vec<Rule>> {
        let (settings, now) = (self.mirror.current().await?.settings, self.platform.now());
        let rules = &settings.policy(board)?.rules;
        let products = self.mirror.describe(rules.iter().map(|rule| rule.product).collect::<Vec<_>>()).await?;
        Ok(rules.iter().zip(products).rev().map(|(rule, product)| described(rule, product, now)).collect())
    }

    pub async fn add_rule(&self, proof: Proof<can::ManageRankings>, board: &BoardId, new: NewRule) -> Result<Rule> {
        self.mirror.current().await?;
        let key = self.mirror.catalogue().key_of(new.product.as_str()).ok_or_else(|| {
            let detail = format!("product {:?} has no events and is not in the catalogue", new.product.as_str());
            Problem::new(422, "unknown_product", detail).at("product")
        })?;
        let product = self.mirror.describe([key]).await?.remove(0);
        let (mut change, _, settings) = self.change_settings(&proof).await?;
        let (policy, now) = (settings.policy(board)?, change.now());
        new.check(now)?;
        let mut rule = StoredRule {
            id: 0,
            product: key,
            position: new.position,
            validity: Validity { starts_at: new.start(now), ends_at: new.ends_at },
            note: new.note.filter(|note| !note.trim().is_empty()),
            author: proof.actor().name().to_owned(),
        };
        check_room_for(policy, &rule)?;
        let id = sqlx::query_scalar!(
            "insert into board_rules (board, product, position, starts_at, ends_at, note, author)
             values ($1, $2, $3, $4, $5, $6, $7) returning id",
            policy.key,
            rule.product as i32,
            rule.position.map(|position| position as i32),
            rule.validity.starts_at,
            rule.validity.ends_at,
            rule.note,
            rule.author,
        );
        rule.id = id.fetch_one(change.db()).await?;
        let rule = described(&rule, product, now);
        change
            .commit(
                Entry::new("board.add_rule", board).also_about("product", Some(&rule.product.id)).after(&rule),
                rule,
            )
            .await
    }

    /// Past periods, too, are then as if it had never been.
    pub async fn remove_rule(&self, proof: Proof<can::ManageRankings>, board: &BoardId, id: i64) -> Result<()> {
        let rules = self.board_rules(Proof::system(), board).await?;
        let missing = || Problem::not_found("rule_not_found", format!("this board has no pin or exclusion {id}"));
        let rule = rules.into_iter().find(|rule| rule.id == id).ok_or_else(missing)?;
        let (mut change, ..) = self.change_settings(&proof).await?;
        let removed = sqlx::query_scalar!("delete from board_rules where id = $1 returning id", id);
        removed.fetch_optional(change.db()).await?.ok_or_else(missing)?;
        change
            .commit(
                Entry::new("board.remove_rule", board).also_about("product", Some(&rule.product.id)).before(rule),
                (),
            )
            .await
    }
}

fn check_room_for(policy: &Policy, new: &StoredRule) -> Result<(), Problem> {
    if policy.rules.len() >= MAX_RULES_PER_BOARD {
        let detail = format!("a board holds at most {MAX_RULES_PER_BOARD} pins and exclusions");
        return Err(Problem::conflict("too_many_rules", detail));
    }
    let rivals = policy.rules.iter().filter(|rule| rule.position.is_some() == new.position.is_some());
    for rival in rivals.filter(|rule| rule.validity.overlaps(&new.validity)) {
        if rival.product == new.product {
            return Err(Problem::conflict("rule_exists", "this product has such a rule for that time").at("product"));
        }
        if rival.position.is_some() && rival.position == new.position {
            return Err(
                Problem::conflict("position_taken", "another product is pinned there at that time").at("position")
            );
        }
    }
    Ok(())
}

fn described(rule: &StoredRule, product: Arc<Product>, now: DateTime<Utc>) -> Rule {
    Rule {
        id: rule.id,
        kind: if rule.position.is_some() { RuleKind::Pin } else { RuleKind::Exclude },
        product: Arc::unwrap_or_clone(product),
        position: rule.position,
        starts_at: rule.validity.starts_at,
        ends_at: rule.validity.ends_at,
        phase: rule.validity.phase(now),
        note: rule.note.clone(),
        author: rule.author.clone(),
    }
}
