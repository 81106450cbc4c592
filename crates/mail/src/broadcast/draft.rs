//! Writing a broadcast: drafts, templates, copies and test sends.

use chrono::{DateTime, Utc};
use fanfare_platform::{Actor, Proof, Result, audit::Entry, can};
use fanfare_types::{
    Problem,
    mail::{
        Action, Broadcast, BroadcastId, BroadcastStatus, Clearance, CopyKind, NewBroadcast, Revision, Schedule,
        TestSend, rewards_of,
    },
};
use sqlx::{PgConnection, types::Json};

use super::{check_revision, get, wrong_status};
use crate::{Mail, approvals, attributes::attribute_paths, audience, catalogue, locks, repeat, staff_id};

impl Mail {
    pub async fn create_draft(&self, proof: Proof<can::PublishMail>, mail: NewBroadcast) -> Result<Broadcast> {
        let mut change = self.platform.begin(&proof).await?;
        let now = change.now();
        let mail = prepare(change.db(), mail, now).await?;
        let draft = insert(change.db(), &mail, BroadcastStatus::Draft, None, proof.actor(), now).await?;
        change.commit(Entry::new("broadcast.draft", draft.id).after(&mail), draft).await
    }

    /// One that was scheduled, approved or waiting for approval becomes a draft again.
    pub async fn edit_draft(
        &self,
        proof: Proof<can::PublishMail>,
        seen: Revision,
        mail: NewBroadcast,
    ) -> Result<Broadcast> {
        let mut change = self.platform.begin(&proof).await?;
        let mail = prepare(change.db(), mail, self.platform.now()).await?;
        locks::broadcasts(change.db()).await?;
        let before = get(change.db(), seen.id).await?;
        if !before.status.is_unsent() {
            return Err(wrong_status(&before, "only unsent mail can be edited").into());
        }
        check_revision(&before, seen.revision)?;
        if before.again_of.is_some() && mail.repeat.is_some() {
            return Err(Problem::invalid("repeat", "mail that is sent again cannot repeat").into());
        }
        sqlx::query!(
            "update broadcasts
             set title = $2, content = $3, translations = $4, actions = $5, rewards = $6,
                 audience = coalesce($7::jsonb, '{}'), starts_at = $8, valid_until = $9, expires_at = $10, repeat = $11,
                 editors = editors || $12::bigint[], revision = revision + 1, is_approved = false,
                 status = case status when 'template' then status else 'draft' end,
                 attribute_paths = $13::text[]::jsonpath[], audience_size = null, series_key = null, series_start = null
             where id = $1",
            seen.id.0,
            mail.title,
            mail.content,
            Json(&mail.translations) as _,
            Json(&mail.actions) as _,
            Json(rewards_of(&mail.actions)) as _,
            mail.audience.as_ref().map(Json) as _,
            mail.starts_at,
            mail.valid_until,
            mail.expires_at,
            mail.repeat.as_ref().map(Json) as _,
            &Vec::from_iter(staff_id(proof.actor())),
            &attribute_paths(mail.audience.as_ref()),
        )
        .execute(change.db())
        .await?;
        approvals::void_for_broadcasts(change.db(), &[seen.id.0]).await?;
        let draft = get(change.db(), seen.id).await?;
        change.commit(Entry::new("broadcast.edit", seen.id).before(before.mail).after(mail), draft).await
    }

    /// The copy starts when it is published, and its deadlines lie as far from now as the original's from its start.
    pub async fn copy_broadcast(
        &self,
        proof: Proof<can::PublishMail>,
        id: BroadcastId,
        kind: CopyKind,
    ) -> Result<Broadcast> {
        let mut change = self.platform.begin(&proof).await?;
        let now = change.now();
        let original = get(change.db(), id).await?;
        let NewBroadcast { starts_at, valid_until, expires_at, .. } = original.mail;
        let shift = |deadline| now + (deadline - starts_at.unwrap_or(original.created_at));
        let times =
            Schedule { starts_at: None, valid_until: valid_until.map(shift), expires_at: expires_at.map(shift) };
        let mut mail = original.mail.clone().with_schedule(times);
        let (status, again_of) = match kind {
            CopyKind::Draft => (BroadcastStatus::Draft, None),
            CopyKind::Template => (BroadcastStatus::Template, None),
            CopyKind::Again => {
                mail.repeat = None;
                (BroadcastStatus::Draft, Some(origin_to_send_again(&original)?))
            }
        };
        let copy = insert(change.db(), &mail, status, again_of, proof.actor(), now).await?;
        change.commit(Entry::new("broadcast.copy", copy.id).also_about("broadcast", Some(id)).after(&mail), copy).await
    }

    pub async fn delete_draft(&self, proof: Proof<can::PublishMail>, id: BroadcastId) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        locks::broadcasts(change.db()).await?;
        let draft = get(change.db(), id).await?;
        if !matches!(draft.status, BroadcastStatus::Draft | BroadcastStatus::Template) {
            return Err(wrong_status(&draft, "only a draft or a template can be deleted").into());
        }
        sqlx::query!("delete from broadcasts where id = $1", id.0).execute(change.db()).await?;
        change.commit(Entry::new("broadcast.delete", id).before(draft.mail), ()).await
    }

    /// Gives each test user a one-to-one copy for a day. It takes no index, so no one else can come by it.
    pub async fn send_test(&self, proof: Proof<can::PublishMail>, id: BroadcastId) -> Result<TestSend> {
        let mut change = self.platform.begin(&proof).await?;
        let mut mail = get(change.db(), id).await?.mail;
        let is_without_rewards = catalogue::judge(change.db(), &mail.actions).await? == Clearance::NeedsApproval;
        mail.actions.retain(|action| !(is_without_rewards && matches!(action, Action::Reward { .. })));
        let sent = sqlx::query!(
            "with testers as materialized (
                 select key, 'test-' || gen_random_uuid() as mail_id from users
                 where key = any((select test_user_keys from mail_settings)::bigint[]) and deleted_at is null
                 order by key for no key update
             )
             insert into personal_mail
                 (user_key, id, reward_key, title, content, translations, actions, rewards, sent_by, sent_at, expires_at)
             select key, mail_id, mail_id, $1, $2, $3, $4, $5, $6, $7, $7::timestamptz + interval '24 hours' from testers",
            mail.title,
            mail.content,
            Json(&mail.translations) as _,
            Json(&mail.actions) as _,
            Json(rewards_of(&mail.actions)) as _,
            proof.actor().name(),
            change.now(),
        );
        let users = sent.execute(change.db()).await?.rows_affected() as i64;
        if users == 0 {
            return Err(Problem::conflict("no_test_users", "an admin has to mark some test users first").into());
        }
        let sent = TestSend { users, is_without_rewards };
        change.commit(Entry::new("broadcast.send_test", id).after(&sent), sent).await
    }
}

/// Checks a broadcast, and gives it the form in which it is stored.
pub(super) async fn prepare(db: &mut PgConnection, mut mail: NewBroadcast, now: DateTime<Utc>) -> Result<NewBroadcast> {
    mail.check()?;
    mail.check_deadlines(now)?;
    mail.repeat.as_ref().map(repeat::zone_of).transpose()?;
    catalogue::judge(db, &mail.actions).await?;
    if let Some(audience) = &mut mail.audience {
        audience::resolve(db, audience, now).await?;
    }
    Ok(mail)
}

pub(super) fn origin_to_send_again(original: &Broadcast) -> Result<BroadcastId, Problem> {
    if original.index.is_none() || original.status == BroadcastStatus::Live {
        return Err(wrong_status(original, "only mail that went out and has ended or was recalled can be sent again"));
    }
    Ok(original.again_of.unwrap_or(original.id))
}

pub(super) async fn insert(
    db: &mut PgConnection,
    mail: &NewBroadcast,
    status: BroadcastStatus,
    again_of: Option<BroadcastId>,
    author: &Actor,
    now: DateTime<Utc>,
) -> Result<Broadcast> {
    let id = sqlx::query_scalar!(
        "insert into broadcasts (status, title, content, translations, actions, rewards, audience, starts_at,
             valid_until, expires_at, repeat, again_of, author, editors, created_at, attribute_paths, reward_key)
         values ($1, $2, $3, $4, $5, $6, coalesce($7::jsonb, '{}'), $8, $9, $10, $11, $12, $13, $14, $15,
             $16::text[]::jsonpath[], coalesce((select reward_key from broadcasts where id = $12), gen_random_uuid()::text))
         returning id",
        status.as_str(),
        mail.title,
        mail.content,
        Json(&mail.translations) as _,
        Json(&mail.actions) as _,
        Json(rewards_of(&mail.actions)) as _,
        mail.audience.as_ref().map(Json) as _,
        mail.starts_at,
        mail.valid_until,
        mail.expires_at,
        mail.repeat.as_ref().map(Json) as _,
        again_of.map(|id| id.0),
        author.name(),
        &Vec::from_iter(staff_id(author)),
        now,
        &attribute_paths(mail.audience.as_ref()),
    );
    let id = id.fetch_one(&mut *db).await?;
    get(db, BroadcastId(id)).await
}
