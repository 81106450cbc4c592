//! What support can see of a user's mail, and mend.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    MailId, Page, PageRequest, Problem, UserId,
    mail::{Action, BroadcastId, MailState, NewPersonalMail, PastMail, Reward, SentMail, Translations},
    page::Position,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, types::Json};

use crate::{Mail, locks, personal};

const REISSUE_LIFETIME: TimeDelta = TimeDelta::days(14);
const GRANTS_TO_WARN_OF: i64 = 3;

impl Mail {
    /// All the mail that a user has been given, newest first, until it is swept away.
    pub async fn history(
        &self,
        proof: Proof<can::InspectMailboxes>,
        user: &UserId,
        page: PageRequest,
    ) -> Result<Page<PastMail>> {
        let limit = page.limit()?;
        let key = self.look_at(&proof, user).await?;
        let db = &mut *self.platform.db().acquire().await?;
        let rows = history(db, key, Wanted::After(page.after()?), limit as i64 + 1, self.platform.now()).await?;
        Ok(Page::from_rows(rows, limit, |(last, _)| HistoryPosition(last.sent_at, last.id.clone()), |(mail, _)| mail))
    }

    /// The last few one-to-one mails with rewards, so that no one makes up for the same thing twice.
    pub async fn latest_grants(&self, proof: Proof<can::InspectMailboxes>, user: &UserId) -> Result<Vec<PastMail>> {
        let key = self.look_at(&proof, user).await?;
        let db = &mut *self.platform.db().acquire().await?;
        let rows = history(db, key, Wanted::Grants, GRANTS_TO_WARN_OF, self.platform.now()).await?;
        Ok(rows.into_iter().map(|(mail, _)| mail).collect())
    }

    /// Takes an unclaimed mail out of one mailbox, or out of the queue for approval.
    pub async fn take_back(&self, proof: Proof<can::SendPersonalMail>, user: &UserId, id: MailId) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let key = locks::mailbox(change.db(), user).await?;
        let now = self.platform.now();
        let (mail, _) = past_mail(change.db(), key, &id, now).await?;
        if !mail.can_be_taken_back() {
            return Err(
                Problem::conflict("cannot_take_back", format!("{id} was claimed, or has left the mailbox")).into()
            );
        }
        sqlx::query!(
            "with receipt as (
                 update receipts set is_taken_back = true, removed_at = $4 where user_key = $1 and index = $2
             ), personal as (
                 update personal_mail set is_taken_back = true, removed_at = $4 where user_key = $1 and id = $3 returning key
             )
             update mail_approvals set state = 'void' where personal_key in (select key from personal) and state = 'pending'",
            key,
            id.broadcast_index(),
            id.as_str(),
            now,
        )
        .execute(change.db())
        .await?;
        change.commit(Entry::new("user.take_back_mail", user).before(mail), ()).await
    }

    /// Sends an expired, unclaimed mail anew, under the same limits as any grant. The two share one claim id.
    pub async fn reissue(
        &self,
        proof: Proof<can::SendPersonalMail>,
        user: &UserId,
        id: MailId,
        ticket: Option<String>,
    ) -> Result<SentMail> {
        let mut change = self.platform.begin(&proof).await?;
        let key = personal::lock_for_grant(change.db(), proof.actor(), user).await?;
        let now = self.platform.now();
        let (expired, identity) = past_mail(change.db(), key, &id, now).await?;
        if !expired.can_be_reissued {
            return Err(Problem::conflict(
                "cannot_reissue",
                "only a reward that expired unclaimed can be reissued, once",
            )
            .into());
        }
        let text = sqlx::query!(
            r#"select content as "content!", translations as "translations!: Json<Translations>",
                      actions as "actions!: Json<Vec<Action>>"
               from (select content, translations, actions from broadcasts where index = $2
                     union all select content, translations, actions from personal_mail where user_key = $1 and id = $3) as mail"#,
            key,
            id.broadcast_index(),
            id.as_str(),
        )
        .fetch_one(change.db())
        .await?;
        let mail = NewPersonalMail {
            title: expired.title,
            content: text.content,
            actions: text.actions.0,
            expires_at: Some(now + REISSUE_LIFETIME),
            ticket,
        };
        let original = personal::Original {
            reissue_id: format!("reissue-{}", identity.claim_id),
            origin_id: identity.origin_id,
            reward_key: identity.reward_key,
            translations: text.translations.0,
        };
        let sent = personal::send(change.db(), proof.actor(), key, mail, Some(original), now).await?;
        let reissued = serde_json::json!({"original": id, "sent": sent});
        change.commit(Entry::new("user.reissue_mail", user).after(reissued), sent).await
    }

    /// The key of a user whose mail is about to be shown. It answers for a deleted user too.
    pub(crate) async fn look_at(&self, proof: &Proof<can::InspectMailboxes>, user: &UserId) -> Result<i64> {
        let key = fanfare_users::find(self.platform.db(), user).await?.key;
        self.platform.audit_look(proof, Entry::new("user.view_mailbox", user)).await?;
        Ok(key)
    }
}

pub(crate) fn mail_not_found(id: &str) -> Problem {
    Problem::not_found("mail_not_found", format!("this mailbox has no mail {id:?}"))
}

/// What makes a mail's reward pay once.
struct Identity {
    origin_id: i64,
    reward_key: String,
    claim_id: uuid::Uuid,
}

enum Wanted<'a> {
    One(&'a MailId),
    After(Option<HistoryPosition>),
    Grants,
}

async fn past_mail(
    db: &mut PgConnection,
    user_key: i64,
    id: &MailId,
    now: DateTime<Utc>,
) -> Result<(PastMail, Identity)> {
    Ok(history(db, user_key, Wanted::One(id), 1, now).await?.pop().ok_or_else(|| mail_not_found(id.as_str()))?)
}

async fn history(
    db: &mut PgConnection,
    user_key: i64,
    wanted: Wanted<'_>,
    limit: i64,
    now: DateTime<Utc>,
) -> Result<Vec<(PastMail, Identity)>> {
    let (only, after, only_grants) = match wanted {
        Wanted::One(id) => (Some(id), None, false),
        Wanted::After(position) => (None, position, false),
        Wanted::Grants => (None, None, true),
    };
    let (after_time, after_id) = after.map(|HistoryPosition(time, id)| (time, id.into_string())).unzip();
    let rows = sqlx::query_file!(
        "src/history.sql",
        now,
        user_key,
        only.map(MailId::as_str),
        after_time,
        after_id,
        limit,
        only_grants
    );
    let mut history = Vec::new();
    for row in rows.fetch_all(db).await? {
        let state = row.state.parse()?;
        let is_lost = state == MailState::Expired && row.claimed_at.is_none() && !row.rewards.is_empty();
        let mail = PastMail {
            id: MailId::from_stored(row.mail_id),
            broadcast: row.broadcast_id.map(BroadcastId),
            title: row.title,
            rewards: row.rewards.0,
            state,
            sent_at: row.sent_at,
            claimed_at: row.claimed_at,
            sent_by: row.sent_by,
            ticket: row.ticket,
            can_be_reissued: is_lost && !row.is_made_good,
        };
        history.push((mail, Identity { origin_id: row.origin_id, reward_key: row.reward_key, claim_id: row.claim_id }));
    }
    Ok(history)
}

#[derive(Serialize, Deserialize)]
struct HistoryPosition(DateTime<Utc>, MailId);

impl Position for HistoryPosition {
    const KIND: &'static str = "mail_history1";
}
