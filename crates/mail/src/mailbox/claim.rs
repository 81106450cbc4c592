//! The rules of reading, claiming and deleting, on mail that a batch has loaded under its users' locks.

use std::collections::{BTreeMap, HashMap, hash_map};

use chrono::{DateTime, Utc};
use fanfare_types::{
    MailId, Problem,
    mail::{Claim, Claims, MailRead, MailState, Reward},
};
use serde::Serialize;
use serde_json::json;
use sqlx::types::Json;
use uuid::Uuid;

pub(super) struct Mailboxes {
    by_user: HashMap<i64, BTreeMap<String, Entry>>,
    /// What the ledger holds under each claim id. Two mails share one when one stands in for the other.
    paid: HashMap<Uuid, Vec<Reward>>,
    now: DateTime<Utc>,
}

#[derive(Serialize)]
pub(super) struct Entry {
    pub(super) user_key: i64,
    pub(super) mail_id: String,
    pub(super) index: Option<i64>,
    pub(super) personal_key: Option<i64>,
    pub(super) origin_id: i64,
    pub(super) claim_id: Uuid,
    pub(super) rewards: Json<Vec<Reward>>,
    #[serde(skip)]
    pub(super) state: String,
    #[serde(skip)]
    pub(super) sent_at: DateTime<Utc>,
    pub(super) read_at: Option<DateTime<Utc>>,
    pub(super) claimed_at: Option<DateTime<Utc>>,
    pub(super) removed_at: Option<DateTime<Utc>>,
    #[serde(skip)]
    pub(super) paid: Option<Json<Vec<Reward>>>,
    pub(super) is_newly_read: bool,
    pub(super) is_newly_paid: bool,
    #[serde(skip)]
    pub(super) is_changed: bool,
}

impl Mailboxes {
    pub(super) fn new(entries: Vec<Entry>, now: DateTime<Utc>) -> Self {
        let mut mailboxes = Self { by_user: HashMap::new(), paid: HashMap::new(), now };
        for mut entry in entries {
            mailboxes.paid.extend(entry.paid.take().map(|Json(rewards)| (entry.claim_id, rewards)));
            mailboxes.by_user.entry(entry.user_key).or_default().insert(entry.mail_id.clone(), entry);
        }
        mailboxes
    }

    pub(super) fn read(&mut self, user_key: i64, mail: &MailId) -> Result<MailRead, Problem> {
        let entry = find(&mut self.by_user, user_key, mail)?;
        entry.check_in_mailbox()?;
        Ok(MailRead { id: mail.clone(), read_at: entry.mark_read(self.now) })
    }

    pub(super) fn claim(&mut self, user_key: i64, mail: &MailId) -> Result<Claim, Problem> {
        let entry = find(&mut self.by_user, user_key, mail)?;
        // A game that lost the first answer can learn it here, even when the mail has gone since.
        if entry.claimed_at.is_none() {
            entry.check_in_mailbox()?;
            entry.mark_read(self.now);
            (entry.claimed_at, entry.is_changed) = (Some(self.now), true);
            if let hash_map::Entry::Vacant(unpaid) = self.paid.entry(entry.claim_id) {
                entry.is_newly_paid = true;
                unpaid.insert(entry.rewards.0.clone());
                return Ok(Claim { mail: mail.clone(), claim_id: entry.claim_id, rewards: entry.rewards.0.clone() });
            }
        }
        // Mail that was imported as claimed is not in the ledger, and must give the game nothing to grant.
        let rewards = self.paid.get(&entry.claim_id).map_or(&[][..], Vec::as_slice);
        Err(Problem::conflict("already_claimed", format!("{mail} has been claimed"))
            .with("claim_id", entry.claim_id.to_string())
            .with("rewards", json!(rewards)))
    }

    pub(super) fn claim_all(&mut self, user_key: i64) -> Claims {
        let entries = self.by_user.get(&user_key).into_iter().flat_map(BTreeMap::values);
        let unclaimed = entries.filter(|entry| entry.has_unclaimed_rewards());
        let mut mail: Vec<_> = unclaimed.map(|entry| (entry.sent_at, entry.index, entry.mail_id.clone())).collect();
        mail.sort();
        let claims = mail.into_iter().filter_map(|(.., id)| self.claim(user_key, &MailId::from_stored(id)).ok());
        Claims { claims: claims.collect() }
    }

    pub(super) fn delete(&mut self, user_key: i64, mail: &MailId) -> Result<(), Problem> {
        let entry = find(&mut self.by_user, user_key, mail)?;
        if entry.state()? == MailState::Deleted {
            return Ok(());
        }
        entry.check_in_mailbox()?;
        if entry.has_unclaimed_rewards() {
            return Err(Problem::conflict(
                "unclaimed_rewards",
                format!("claim the rewards of {mail} before deleting it"),
            ));
        }
        entry.state = MailState::Deleted.to_string();
        (entry.removed_at, entry.is_changed) = (Some(self.now), true);
        Ok(())
    }

    pub(super) fn into_changed(self) -> Vec<Entry> {
        self.by_user.into_values().flat_map(BTreeMap::into_values).filter(|entry| entry.is_changed).collect()
    }
}

impl Entry {
    fn state(&self) -> Result<MailState, Problem> {
        self.state.parse()
    }

    fn check_in_mailbox(&self) -> Result<(), Problem> {
        let code = match self.state()? {
            MailState::Unread | MailState::Read | MailState::Claimed => return Ok(()),
            MailState::AwaitingApproval => return Err(crate::support::mail_not_found(&self.mail_id)),
            MailState::Deleted => "mail_deleted",
            MailState::Expired => "mail_expired",
            MailState::Recalled | MailState::TakenBack => "mail_recalled",
        };
        Err(Problem::new(410, code, format!("{} is no longer in this mailbox", self.mail_id)))
    }

    fn has_unclaimed_rewards(&self) -> bool {
        self.claimed_at.is_none() && !self.rewards.is_empty()
    }

    fn mark_read(&mut self, now: DateTime<Utc>) -> DateTime<Utc> {
        if self.read_at.is_none() {
            (self.is_newly_read, self.is_changed) = (true, true);
        }
        *self.read_at.get_or_insert(now)
    }
}

fn find<'a>(
    by_user: &'a mut HashMap<i64, BTreeMap<String, Entry>>,
    user_key: i64,
    mail: &MailId,
) -> Result<&'a mut Entry, Problem> {
    let entry = by_user.get_mut(&user_key).and_then(|mailbox| mailbox.get_mut(mail.as_str()));
    entry.ok_or_else(|| crate::support::mail_not_found(mail.as_str()))
}
