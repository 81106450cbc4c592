//! "Why didn't they get it?"

use chrono::{DateTime, Utc};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    MailId, UserId,
    mail::{AudienceMiss, Broadcast, BroadcastId, Explanation, MailState, WhyNot},
};
use sqlx::{PgConnection, types::Json};

use crate::{Mail, broadcast, support, webhook};

impl Mail {
    pub async fn explain_broadcast(
        &self,
        proof: Proof<can::InspectMailboxes>,
        user: &UserId,
        id: BroadcastId,
    ) -> Result<Explanation> {
        let case = Case { user, key: self.look_at(&proof, user).await?, now: self.platform.now() };
        let db = &mut *self.platform.db().acquire().await?;
        let broadcast = broadcast::get(&mut *db, id).await?;
        Ok(Explanation { answer: case.of_broadcast(db, &broadcast).await?, title: broadcast.mail.title })
    }

    /// For a mail in the user's history.
    pub async fn explain_mail(
        &self,
        proof: Proof<can::InspectMailboxes>,
        user: &UserId,
        id: MailId,
    ) -> Result<Explanation> {
        let case = Case { user, key: self.look_at(&proof, user).await?, now: self.platform.now() };
        let explanation = case.of_received(&mut *self.platform.db().acquire().await?, &id).await?;
        Ok(explanation.ok_or_else(|| support::mail_not_found(id.as_str()))?)
    }
}

struct Case<'a> {
    user: &'a UserId,
    key: i64,
    now: DateTime<Utc>,
}

impl Case<'_> {
    async fn of_broadcast(&self, db: &mut PgConnection, broadcast: &Broadcast) -> Result<WhyNot> {
        let Some((index, went_live_at)) = broadcast.index.zip(broadcast.went_live_at) else {
            return Ok(WhyNot::NotLive { status: broadcast.status });
        };
        if let Some(explanation) = self.of_received(db, &MailId::of_broadcast(index)).await? {
            return Ok(explanation.answer);
        }
        let facts = sqlx::query!(
            r#"select origin_id, reward_key, is_swept, coalesce(
                      (select evidence || jsonb_build_object('rule', miss) from audience_misses m
                       where m.user_key = $2 and m.index = b.index),
                      (select coalesce(evidence, '{}') || jsonb_build_object('rule', miss) from audience_verdicts($3)
                       where user_key = $2 and broadcast_id = b.id and miss is not null)
                  ) as "miss: Json<AudienceMiss>"
               from broadcasts b where id = $1"#,
            broadcast.id.0,
            self.key,
            self.now,
        )
        .fetch_one(&mut *db)
        .await?;
        if let Some(claimed) = self.in_ledger(db, facts.origin_id, &facts.reward_key).await? {
            return Ok(claimed);
        }
        let mail = &broadcast.mail;
        if let Some(at) = mail.expires_at.filter(|_| facts.is_swept) {
            return Ok(WhyNot::Expired { at });
        }
        if let Some(Json(miss)) = facts.miss {
            return Ok(WhyNot::OutsideAudience(miss));
        }
        let deadline = [mail.valid_until, mail.expires_at].into_iter().flatten().min().filter(|time| *time < self.now);
        Ok(match (deadline, broadcast.withdrawn_at) {
            (_, Some(at)) if deadline.is_none_or(|deadline| at < deadline) => WhyNot::Recalled { at },
            (Some(deadline), _) => WhyNot::MissedDeadline { deadline },
            _ => WhyNot::NotOpenedSince { went_live_at },
        })
    }

    async fn of_received(&self, db: &mut PgConnection, id: &MailId) -> Result<Option<Explanation>> {
        let entry = sqlx::query!(
            r#"select title as "title!", origin_id as "origin_id!", reward_key as "reward_key!", state as "state!",
                      read_at, claimed_at,
                      coalesce(removed_at, case state when 'expired' then expires_at end,
                               (select withdrawn_at from broadcasts where id = broadcast_id), sent_at) as "left_at!"
               from mailbox_entries($1) where user_key = $2 and mail_id = $3"#,
            self.now,
            self.key,
            id.as_str(),
        );
        let Some(entry) = entry.fetch_optional(&mut *db).await? else { return Ok(None) };
        let at = entry.left_at;
        let answer = match (self.in_ledger(db, entry.origin_id, &entry.reward_key).await?, entry.claimed_at) {
            (Some(claimed), _) => claimed,
            (None, Some(at)) => WhyNot::Claimed { at, claim_id: None, webhook: None },
            (None, None) => match entry.state.parse()? {
                MailState::AwaitingApproval => WhyNot::AwaitingApproval,
                MailState::Unread | MailState::Read | MailState::Claimed => {
                    WhyNot::InMailbox { read_at: entry.read_at }
                }
                MailState::Deleted => WhyNot::Deleted { at },
                MailState::TakenBack => WhyNot::TakenBack { at },
                MailState::Recalled => WhyNot::Recalled { at },
                MailState::Expired => WhyNot::Expired { at },
            },
        };
        Ok(Some(Explanation { title: entry.title, answer }))
    }

    async fn in_ledger(&self, db: &mut PgConnection, origin_id: i64, reward_key: &str) -> Result<Option<WhyNot>> {
        let claim = sqlx::query!(
            "select claim_id, claimed_at, position from claims where origin_id = $1 and claim_id = claim_id($2, $3)",
            origin_id,
            reward_key,
            self.user.as_str(),
        );
        let Some(claim) = claim.fetch_optional(&mut *db).await? else { return Ok(None) };
        let webhook = webhook::deliveries_at(db, claim.position.as_slice()).await?.pop();
        Ok(Some(WhyNot::Claimed { at: claim.claimed_at, claim_id: Some(claim.claim_id), webhook }))
    }
}
