//! One-to-one mail.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::{Actor, Proof, Result, audit::Entry, can, monitor::Meter};
use fanfare_types::{
    MailId, Problem, UserId,
    mail::{
        Action, Catalogue, Clearance, MailItem, NewPersonalMail, Reward, SentMail, SentStatus, Translations,
        check_deadline, rewards_of,
    },
};
use serde_json::json;
use sqlx::{PgConnection, types::Json};

use crate::{Mail, approvals, catalogue, locks, staff_id};

/// The expired mail that a reissue stands in for.
pub(crate) struct Original {
    pub(crate) reissue_id: String,
    pub(crate) origin_id: i64,
    pub(crate) reward_key: String,
    pub(crate) translations: Translations,
}

impl Mail {
    pub async fn send(
        &self,
        proof: Proof<can::SendPersonalMail>,
        user: &UserId,
        mail: NewPersonalMail,
    ) -> Result<SentMail> {
        let mut change = self.platform.begin(&proof).await?;
        let user_key = lock_for_grant(change.db(), proof.actor(), user).await?;
        let entry = Entry::new("user.send_mail", user);
        let ticket = mail.ticket.clone();
        let sent = send(change.db(), proof.actor(), user_key, mail, None, self.platform.now()).await?;
        let sent = change.commit(entry.after(json!({ "mail": sent, "ticket": ticket })), sent).await?;
        self.platform.count(Meter::MailDeliveries, sent.status == SentStatus::Sent);
        Ok(sent)
    }
}

pub(crate) async fn lock_for_grant(db: &mut PgConnection, sender: &Actor, user: &UserId) -> Result<i64> {
    if sender.is_staff() {
        locks::grants(db).await?;
    }
    locks::mailbox(db, user).await
}

pub(crate) async fn send(
    db: &mut PgConnection,
    sender: &Actor,
    user_key: i64,
    mail: NewPersonalMail,
    original: Option<Original>,
    now: DateTime<Utc>,
) -> Result<SentMail> {
    mail.check()?;
    check_deadline("expires_at", mail.expires_at, now)?;
    let rewards = rewards_of(&mail.actions);
    let catalogue = catalogue::for_actions(db, &mail.actions).await?;
    let is_held = catalogue.judge(&mail.actions)? == Clearance::NeedsApproval;
    // What a second person approves needs no daily cap.
    let capped_agent = staff_id(sender).filter(|_| !is_held);
    if let Some(agent) = capped_agent {
        check_daily_caps(db, &catalogue, &rewards, agent, user_key, now).await?;
    }
    let stored = sqlx::query!(
        "with new as materialized (select coalesce($2, 'mail-' || gen_random_uuid()) as id)
         insert into personal_mail (user_key, id, reward_key, origin_id, translations, title, content, actions, rewards,
             sent_by, capped_agent, ticket, is_held, sent_at, expires_at)
         select $1, id, coalesce($3, id), $4, coalesce($5::jsonb, '{}'), $6, $7, $8, $9, $10, $11, $12, $13, $14, $15
         from new
         returning key, id, expires_at",
        user_key,
        original.as_ref().map(|original| &original.reissue_id),
        original.as_ref().map(|original| &original.reward_key),
        original.as_ref().map_or(0, |original| original.origin_id),
        original.as_ref().map(|original| Json(&original.translations)) as _,
        mail.title,
        mail.content,
        Json(&mail.actions) as _,
        Json(&rewards) as _,
        sender.name(),
        capped_agent,
        mail.ticket,
        is_held,
        now,
        mail.expires_at,
    )
    .fetch_one(&mut *db)
    .await?;
    if is_held {
        let request = approvals::Request {
            subject: approvals::Subject::Personal(stored.key),
            title: &mail.title,
            actions: &mail.actions,
            authors: &Vec::from_iter(staff_id(sender)),
            requester: sender.name(),
        };
        approvals::request(db, request, now).await?;
    }
    let mail = MailItem {
        id: MailId::from_stored(stored.id),
        common_mail_index: None,
        title: mail.title,
        content: mail.content,
        actions: mail.actions,
        sent_at: now,
        read_at: None,
        claimed_at: None,
        expires_at: stored.expires_at,
    };
    Ok(SentMail { mail, status: if is_held { SentStatus::AwaitingApproval } else { SentStatus::Sent } })
}

/// Approval stands in for the threshold, but not for the cap or the expiry.
pub(crate) async fn release_approved(db: &mut PgConnection, key: i64, now: DateTime<Utc>) -> Result<()> {
    let mail = sqlx::query!(
        r#"update personal_mail set is_held = false, sent_at = $2 where key = $1
           returning actions as "actions: Json<Vec<Action>>", expires_at"#,
        key,
        now,
    )
    .fetch_one(&mut *db)
    .await?;
    check_deadline("expires_at", mail.expires_at, now)?;
    catalogue::judge(db, &mail.actions).await.map(drop)
}

async fn check_daily_caps(
    db: &mut PgConnection,
    catalogue: &Catalogue,
    rewards: &[Reward],
    agent: i64,
    user_key: i64,
    now: DateTime<Utc>,
) -> Result<()> {
    let given = sqlx::query!(
        r#"select reward.item as "item!",
                  coalesce(sum(reward.quantity) filter (where user_key = $1), 0)::bigint as "to_player!",
                  coalesce(sum(reward.quantity) filter (where capped_agent = $2), 0)::bigint as "by_agent!"
           from personal_mail cross join lateral jsonb_to_recordset(rewards) as reward (item text, quantity bigint)
           where (user_key = $1 or capped_agent = $2) and capped_agent is not null and sent_at > $3 and not is_taken_back
           group by 1"#,
        user_key,
        agent,
        now - TimeDelta::hours(24),
    )
    .fetch_all(db)
    .await?;
    for (Reward { item: id, quantity }, item) in rewards.iter().filter_map(|it| Some((it, catalogue.item(&it.item)?))) {
        let given = given.iter().find(|given| given.item == id.as_str());
        let (to_player, by_agent) = given.map_or((0, 0), |given| (given.to_player, given.by_agent));
        let caps = [
            ("player_cap_reached", "staff can give this player", item.player_cap() - to_player),
            ("agent_cap_reached", "you can give", item.agent_cap() - by_agent),
        ];
        if let Some((code, who, left)) = caps.into_iter().find(|(.., left)| quantity > left) {
            let detail = format!("{who} {} more of {id} in these 24 hours, not {quantity}", left.max(0));
            return Err(Problem::new(422, code, detail).at("actions").with("left", left.max(0)).into());
        }
    }
    Ok(())
}
