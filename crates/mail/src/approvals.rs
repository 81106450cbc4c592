//! A second person's consent to mail above an item's threshold.
//!
//! A request stands for one revision of one mail: an edit voids it, so approving it cannot approve anything else.

use chrono::{DateTime, Utc};
use fanfare_platform::{Actor, Proof, Result, audit::Entry, can};
use fanfare_types::{
    Page, PageRequest, Problem, UserId, limits,
    mail::{Action, Approval, ApprovalId, ApprovalState, BroadcastId, Decision, MAX_REASON_CHARS, Reward, rewards_of},
    page::Position,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, types::Json};

use crate::{Mail, broadcast, locks, personal, settings, staff_id, webhook};

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Broadcast(BroadcastId),
    Personal(i64),
}

pub(crate) struct Request<'a> {
    pub(crate) subject: Subject,
    pub(crate) title: &'a str,
    pub(crate) actions: &'a [Action],
    /// The staff who cannot approve it.
    pub(crate) authors: &'a [i64],
    pub(crate) requester: &'a str,
}

impl Mail {
    /// Those that wait for a decision or for a review, or else those that are settled. Newest first.
    pub async fn approvals(
        &self,
        proof: Proof<can::ApproveMail>,
        is_open: bool,
        page: PageRequest,
    ) -> Result<Page<Approval>> {
        let limit = page.limit()?;
        let db = &mut *self.platform.db().acquire().await?;
        let ids = sqlx::query_scalar!(
            "select id from mail_approvals where is_open = $1 and id < $2 order by id desc limit $3",
            is_open,
            page.after()?.map_or(i64::MAX, |ApprovalPosition(id)| id),
            limit as i64 + 1,
        );
        let ids = ids.fetch_all(&mut *db).await?;
        let approvals = load(db, &ids, proof.actor()).await?;
        Ok(Page::from_rows(approvals, limit, |(last, _)| ApprovalPosition(last.id.0), |(approval, _)| approval))
    }

    pub async fn decide(&self, proof: Proof<can::ApproveMail>, id: ApprovalId, decision: Decision) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let version = locks::broadcasts(change.db()).await?;
        let (db, decider, now) = (change.db(), proof.actor(), self.platform.now());
        let (approval, subject) = load(db, &[id.0], decider).await?.pop().ok_or_else(|| id.not_found())?;
        let action = match &decision {
            Decision::Approve => {
                check_second_person(&approval)?;
                settle(db, id, ApprovalState::Approved, decider, None, now).await?;
                release(db, subject, version, now).await?;
                "approval.approve"
            }
            Decision::Reject { reason } => {
                settle(db, id, ApprovalState::Rejected, decider, Some(reason), now).await?;
                turn_down(db, subject, now).await?;
                "approval.reject"
            }
            Decision::ApproveInEmergency { reason } => {
                settle(db, id, ApprovalState::Approved, decider, Some(reason), now).await?;
                check_emergency(db, &approval).await?;
                release(db, subject, version, now).await?;
                let what = describe(subject, &approval.title, &approval.rewards);
                let text =
                    format!("{} approved {what} in an emergency, and it needs a review: {reason}", decider.name());
                webhook::notify_chat(db, &text, now).await?;
                "approval.approve_in_emergency"
            }
            Decision::MarkReviewed => {
                check_second_person(&approval)?;
                mark_reviewed(db, id, decider).await?;
                "approval.review"
            }
        };
        let decided = serde_json::json!({"rewards": approval.rewards, "decision": decision});
        change.commit(Entry::new(action, id).also_about("broadcast", approval.broadcast).after(decided), ()).await
    }
}

pub(crate) async fn request(db: &mut PgConnection, request: Request<'_>, now: DateTime<Utc>) -> Result<()> {
    let (broadcast_id, personal_key) = match request.subject {
        Subject::Broadcast(id) => (Some(id.0), None),
        Subject::Personal(key) => (None, Some(key)),
    };
    sqlx::query!(
        "insert into mail_approvals (broadcast_id, personal_key, authors, requested_by, requested_at)
         values ($1, $2, $3, $4, $5)",
        broadcast_id,
        personal_key,
        request.authors,
        request.requester,
        now,
    )
    .execute(&mut *db)
    .await?;
    let what = describe(request.subject, request.title, &rewards_of(request.actions));
    webhook::notify_chat(db, &format!("{} asks for approval of {what}.", request.requester), now).await
}

pub(crate) async fn void_for_broadcasts(db: &mut PgConnection, ids: &[i64]) -> Result<()> {
    sqlx::query!("update mail_approvals set state = 'void' where broadcast_id = any($1) and state = 'pending'", ids)
        .execute(db)
        .await?;
    Ok(())
}

pub(crate) async fn latest_for(db: &mut PgConnection, id: BroadcastId, viewer: &Actor) -> Result<Option<Approval>> {
    let latest = sqlx::query_scalar!("select max(id) from mail_approvals where broadcast_id = $1", id.0);
    let latest = latest.fetch_one(&mut *db).await?;
    Ok(load(db, latest.as_slice(), viewer).await?.pop().map(|(approval, _)| approval))
}

fn check_second_person(approval: &Approval) -> Result<(), Problem> {
    if approval.is_own {
        return Err(Problem::conflict("own_mail", "somebody who had no hand in this mail has to do that"));
    }
    Ok(())
}

async fn check_emergency(db: &mut PgConnection, approval: &Approval) -> Result<()> {
    let ceilings = settings::load(db).await?.settings.emergency_ceilings;
    let refuse = |detail: String| Err(Problem::conflict("not_an_allowed_emergency", detail).into());
    for Reward { item, quantity } in &approval.rewards {
        match ceilings.get(item) {
            None => return refuse(format!("an admin has not allowed emergency approval of {item}")),
            Some(ceiling) if quantity > ceiling => {
                return refuse(format!("the emergency ceiling of {item} is {ceiling}"));
            }
            Some(_) => {}
        }
    }
    match approval.broadcast {
        Some(id) if broadcast::get(db, id).await?.mail.repeat.is_some() => {
            refuse("a repeating mail needs a second person".into())
        }
        _ => Ok(()),
    }
}

/// An approval with a reason is an emergency one, and its giver joins those who cannot review it.
async fn settle(
    db: &mut PgConnection,
    id: ApprovalId,
    state: ApprovalState,
    decider: &Actor,
    reason: Option<&str>,
    now: DateTime<Utc>,
) -> Result<()> {
    reason.into_iter().try_for_each(|reason| limits::check_required_text("reason", reason, MAX_REASON_CHARS))?;
    let is_emergency = state == ApprovalState::Approved && reason.is_some();
    let settled = sqlx::query!(
        "update mail_approvals
         set state = $2, decided_by = $3, decided_at = $4, reason = $5, is_emergency = $6, authors = authors || $7::bigint[]
         where id = $1 and state = 'pending'",
        id.0,
        state.as_str(),
        decider.name(),
        now,
        reason,
        is_emergency,
        &Vec::from_iter(staff_id(decider).filter(|_| is_emergency)),
    );
    check_was_open(settled.execute(db).await?.rows_affected())
}

async fn mark_reviewed(db: &mut PgConnection, id: ApprovalId, reviewer: &Actor) -> Result<()> {
    let marked = sqlx::query!(
        "update mail_approvals set reviewed_by = $2 where id = $1 and is_emergency and is_open",
        id.0,
        reviewer.name(),
    );
    check_was_open(marked.execute(db).await?.rows_affected())
}

fn check_was_open(rows_changed: u64) -> Result<()> {
    if rows_changed == 0 {
        return Err(
            Problem::conflict("approval_closed", "this request was settled, or its mail was edited since").into()
        );
    }
    Ok(())
}

async fn release(db: &mut PgConnection, subject: Subject, version: i64, now: DateTime<Utc>) -> Result<()> {
    match subject {
        Subject::Broadcast(id) => broadcast::release_approved(db, id, version, now).await,
        Subject::Personal(key) => personal::release_approved(db, key, now).await,
    }
}

async fn turn_down(db: &mut PgConnection, subject: Subject, now: DateTime<Utc>) -> Result<()> {
    match subject {
        Subject::Broadcast(id) => sqlx::query!("update broadcasts set status = 'draft' where id = $1", id.0),
        Subject::Personal(key) => {
            sqlx::query!("update personal_mail set is_taken_back = true, removed_at = $2 where key = $1", key, now)
        }
    }
    .execute(db)
    .await?;
    Ok(())
}

fn describe(subject: Subject, title: &str, rewards: &[Reward]) -> String {
    let rewards: Vec<_> = rewards.iter().map(|reward| format!("{} × {}", reward.item, reward.quantity)).collect();
    let kind = match subject {
        Subject::Broadcast(id) => format!("broadcast {id}"),
        Subject::Personal(_) => "one-to-one mail".to_owned(),
    };
    format!("{kind}, “{title}” ({})", rewards.join(", "))
}

async fn load(db: &mut PgConnection, ids: &[i64], viewer: &Actor) -> Result<Vec<(Approval, Subject)>> {
    let mut approvals = Vec::new();
    for row in sqlx::query_file!("src/approvals.sql", ids, staff_id(viewer)).fetch_all(db).await? {
        let broadcast = row.broadcast_id.map(BroadcastId);
        let subject = broadcast.map_or(Subject::Personal(row.personal_key.unwrap_or_default()), Subject::Broadcast);
        let approval = Approval {
            id: ApprovalId(row.id),
            state: row.state.parse()?,
            broadcast,
            user: row.user_id.map(UserId::from_stored),
            title: row.title,
            content: row.content,
            ticket: row.ticket,
            rewards: row.rewards.0,
            requested_by: row.requested_by,
            requested_at: row.requested_at,
            is_own: row.is_own,
            decided_by: row.decided_by,
            decided_at: row.decided_at,
            reason: row.reason,
            is_emergency: row.is_emergency,
            reviewed_by: row.reviewed_by,
        };
        approvals.push((approval, subject));
    }
    Ok(approvals)
}

#[derive(Serialize, Deserialize)]
struct ApprovalPosition(i64);

impl Position for ApprovalPosition {
    const KIND: &'static str = "approvals1";
}
