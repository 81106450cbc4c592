//! From a draft to live mail.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    Problem,
    mail::{Broadcast, BroadcastId, BroadcastStatus, CONFIRMATION_WORD, Clearance, NewBroadcast, Revision, Schedule},
};
use sqlx::PgConnection;

use super::{check_revision, draft, get, wrong_status};
use crate::{Mail, approvals, catalogue, locks, repeat, staff_id};

impl Mail {
    /// Writes and publishes in one step.
    pub async fn publish(&self, proof: Proof<can::PublishMail>, mail: NewBroadcast) -> Result<Broadcast> {
        self.publish_new(proof, mail, None).await
    }

    /// The same mail under a new index, for those who did not claim it.
    pub async fn send_again(
        &self,
        proof: Proof<can::PublishMail>,
        id: BroadcastId,
        times: Schedule,
    ) -> Result<Broadcast> {
        let original = get(self.platform.db(), id).await?;
        let origin = draft::origin_to_send_again(&original)?;
        self.publish_new(proof, NewBroadcast { repeat: None, ..original.mail.with_schedule(times) }, Some(origin)).await
    }

    /// Publishes exactly the revision that was reviewed, or nothing.
    pub async fn publish_draft(
        &self,
        proof: Proof<can::PublishMail>,
        reviewed: Revision,
        typed: &str,
    ) -> Result<Broadcast> {
        let audience = self.audience_size(&get(self.platform.db(), reviewed.id).await?, TimeDelta::hours(1)).await?;
        let mut change = self.platform.begin(&proof).await?;
        let version = locks::broadcasts(change.db()).await?;
        let draft = get(change.db(), reviewed.id).await?;
        check_revision(&draft, reviewed.revision)?;
        if draft.status != BroadcastStatus::Draft {
            return Err(wrong_status(&draft, "only a draft can be published").into());
        }
        if draft.mail.needs_confirmation(audience.users) && !typed.trim().eq_ignore_ascii_case(CONFIRMATION_WORD) {
            let detail = format!("type {CONFIRMATION_WORD} to confirm");
            return Err(Problem::new(422, "not_confirmed", detail).at("confirmation").into());
        }
        sqlx::query!(
            "update broadcasts set audience_size = $2, editors = editors || $3::bigint[] where id = $1",
            draft.id.0,
            audience.users,
            &Vec::from_iter(staff_id(proof.actor())),
        )
        .execute(change.db())
        .await?;
        let published = submit(change.db(), &draft, proof.actor().name(), version, self.platform.now()).await?;
        change.commit(Entry::new("broadcast.publish", draft.id).after(&published), published).await
    }

    async fn publish_new(
        &self,
        proof: Proof<can::PublishMail>,
        mail: NewBroadcast,
        again_of: Option<BroadcastId>,
    ) -> Result<Broadcast> {
        let mut change = self.platform.begin(&proof).await?;
        let now = change.now();
        let mail = draft::prepare(change.db(), mail, now).await?;
        let version = locks::broadcasts(change.db()).await?;
        let draft = draft::insert(change.db(), &mail, BroadcastStatus::Draft, again_of, proof.actor(), now).await?;
        let published = submit(change.db(), &draft, proof.actor().name(), version, self.platform.now()).await?;
        change.commit(Entry::new("broadcast.publish", draft.id).after(&published), published).await
    }
}

/// Approval stands in for the threshold, but not for the cap or the deadlines.
pub(crate) async fn release_approved(
    db: &mut PgConnection,
    id: BroadcastId,
    version: i64,
    now: DateTime<Utc>,
) -> Result<()> {
    let broadcast = get(&mut *db, id).await?;
    check_fit(db, &broadcast, now).await?;
    sqlx::query!("update broadcasts set is_approved = true where id = $1", id.0).execute(&mut *db).await?;
    release(db, &broadcast, version, now).await
}

/// Whether it could go out as the catalogue and the clock now stand.
pub(super) async fn check_fit(db: &mut PgConnection, broadcast: &Broadcast, now: DateTime<Utc>) -> Result<Clearance> {
    broadcast.mail.check_deadlines(now)?;
    let start = broadcast.mail.starts_at.unwrap_or(now);
    if broadcast.mail.repeat.as_ref().and_then(|repeat| repeat.until).is_some_and(|until| until < start) {
        return Err(Problem::new(422, "deadline_before_start", "repeat.until lies before the start")
            .at("repeat.until")
            .into());
    }
    catalogue::judge(db, &broadcast.mail.actions).await
}

pub(super) async fn hold(
    db: &mut PgConnection,
    broadcast: &Broadcast,
    requester: &str,
    now: DateTime<Utc>,
) -> Result<()> {
    let editors = sqlx::query_scalar!(
        "update broadcasts set status = 'awaiting_approval', is_approved = false where id = $1 returning editors",
        broadcast.id.0,
    );
    let authors = editors.fetch_one(&mut *db).await?;
    let request = approvals::Request {
        subject: approvals::Subject::Broadcast(broadcast.id),
        title: &broadcast.mail.title,
        actions: &broadcast.mail.actions,
        authors: &authors,
        requester,
    };
    approvals::request(db, request, now).await
}

pub(super) async fn go_live(
    db: &mut PgConnection,
    broadcast: &Broadcast,
    version: i64,
    now: DateTime<Utc>,
) -> Result<()> {
    if let Some(origin) = broadcast.again_of {
        // Its earlier sendings leave the mailboxes where they are unclaimed, so that no one holds it twice.
        locks::against_visits(db).await?;
        sqlx::query!(
            "update broadcasts set status = 'ended', withdrawn_at = $2, version = $3
             where origin_id = $1 and index is not null and withdrawn_at is null",
            origin.0,
            now,
            version,
        )
        .execute(&mut *db)
        .await?;
    }
    sqlx::query!(
        "update broadcasts
         set index = coalesce((select max(index) + 1 from broadcasts), (select first_index from mail_settings)),
             status = 'live', version = $2, went_live_at = $3, starts_at = coalesce(starts_at, $3)
         where id = $1",
        broadcast.id.0,
        version,
        now,
    )
    .execute(&mut *db)
    .await?;
    schedule_next(db, broadcast, now).await
}

/// Occurrences that were missed meanwhile are skipped, not sent in a heap.
pub(super) async fn schedule_next(db: &mut PgConnection, broadcast: &Broadcast, now: DateTime<Utc>) -> Result<()> {
    let Some(repeat) = &broadcast.mail.repeat else { return Ok(()) };
    let first = sqlx::query_scalar!(
        r#"update broadcasts
           set series_key = coalesce(series_key, reward_key), series_start = coalesce(series_start, starts_at)
           where id = $1 returning series_start as "first!""#,
        broadcast.id.0,
    );
    if let Some(start) = repeat::next_start(repeat, first.fetch_one(&mut *db).await?, now)? {
        sqlx::query_file!("src/broadcast/schedule_next.sql", broadcast.id.0, start, now).execute(db).await?;
    }
    Ok(())
}

async fn submit(
    db: &mut PgConnection,
    draft: &Broadcast,
    requester: &str,
    version: i64,
    now: DateTime<Utc>,
) -> Result<Broadcast> {
    match check_fit(db, draft, now).await? {
        Clearance::NeedsApproval => hold(db, draft, requester, now).await?,
        Clearance::Clear => release(db, draft, version, now).await?,
    }
    get(db, draft.id).await
}

async fn release(db: &mut PgConnection, broadcast: &Broadcast, version: i64, now: DateTime<Utc>) -> Result<()> {
    if broadcast.mail.starts_at.is_none_or(|start| start <= now) {
        return go_live(db, broadcast, version, now).await;
    }
    sqlx::query!("update broadcasts set status = 'scheduled' where id = $1", broadcast.id.0).execute(db).await?;
    Ok(())
}
