//! A page of a mailbox: the user's receipts and their personal mail, merged by time.

use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    MailId, Page, PageRequest, UserId, limits,
    mail::{MailCounts, MailItem, MailboxRequest},
    page::Position,
};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::{
    published::{Published, Wording},
    rows::{Personal, Receipt, Time, Wanted},
    visit::Errand,
};
use crate::Mail;

const MAX_RECEIPTS_AT_FIRST: i64 = 128;

impl Mail {
    /// Newest first. Unless it is a peek, it first delivers the broadcasts that the user has not had.
    pub async fn mailbox(
        &self,
        proof: Proof<can::InspectMailboxes>,
        user: &UserId,
        request: MailboxRequest,
    ) -> Result<Page<MailItem>> {
        let visitor = (!request.peek).then(|| proof.caller().proof_for::<can::UseMailboxes>(user)).transpose()?;
        let page = PageRequest { limit: request.limit, cursor: request.cursor };
        let (limit, place) = (page.limit()?, page.after()?.unwrap_or(Place::TOP));
        place.sent_at.into_iter().try_for_each(|time| limits::check_time("cursor", time))?;
        let mut receipts_wanted = receipts_for_a_page(&self.published.last_known(), place, limit);
        let mut has_delivered = false;
        loop {
            let now = self.platform.now();
            let Place { index, sent_at, key } = place;
            let wanted = Wanted {
                user: user.clone(),
                index,
                receipts: receipts_wanted,
                sent_at,
                key,
                personal: limit as i64 + 1,
            };
            let row = self.reads.ask(wanted).await?.ok_or_else(|| fanfare_users::not_found(user))?;
            let published = self.published.at(&self.platform, row.version).await?;
            let may_have_more = row.receipts.len() as i64 == receipts_wanted;
            let mut receipts = row.receipts;
            if let Some(head) = published.head.filter(|head| row.last_index < Some(*head) && !has_delivered) {
                if let Some(visitor) = &visitor {
                    self.visit(visitor, user, Errand::Open).await?;
                    has_delivered = true;
                    continue;
                }
                let waiting = self.waiting_for(row.key, row.last_index, place.index.min(head + 1), now).await?;
                receipts.splice(0..0, waiting.into_iter().map(|index| (index, None, None)));
            }

            let reader = Reader { locale: row.locale.as_deref(), name: row.name.as_deref().unwrap_or(user.as_str()) };
            let shown = receipts.into_iter().filter_map(|receipt| reader.broadcast(&published, receipt, now));
            let broadcasts: Vec<_> = shown.take(limit + 1).collect();
            if broadcasts.len() <= limit && may_have_more {
                receipts_wanted *= 4;
                continue;
            }
            let personal = row.personal.into_iter().map(|mail| reader.personal(mail)).collect();
            match visitor {
                Some(_) => self.users.mark_seen(row.key, row.last_seen_at).await?,
                None => self.platform.audit_look(&proof, Entry::new("user.view_mailbox", user)).await?,
            }
            return Ok(merged(broadcasts, personal, place, limit));
        }
    }

    /// For a badge. It counts the broadcasts that are waiting, and delivers none.
    pub async fn counts(&self, _: Proof<can::InspectMailboxes>, user: &UserId) -> Result<MailCounts> {
        let key = fanfare_users::find_active(self.platform.db(), user).await?.key;
        let counts = sqlx::query_file_as!(MailCounts, "src/mailbox/counts.sql", key, self.platform.now());
        Ok(counts.fetch_one(self.platform.db()).await?)
    }

    /// The indexes below `end` that a visit would deliver, newest first.
    async fn waiting_for(&self, user_key: i64, last_index: Option<i64>, end: i64, now: Time) -> Result<Vec<i64>> {
        let indexes = sqlx::query_scalar!(
            r#"select index as "index!" from audience_verdicts($1)
               where user_key = $2 and is_open and index > $3 and index < $4 and miss is null order by index desc"#,
            now,
            user_key,
            last_index.unwrap_or(-1),
            end,
        );
        Ok(indexes.fetch_all(self.platform.db()).await?)
    }
}

/// How far a page has come in each of the two kinds of mail.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Place {
    index: i64,
    sent_at: Option<Time>,
    key: i64,
}

impl Place {
    const TOP: Self = Self { index: i64::MAX, sent_at: None, key: i64::MAX };
}

impl Position for Place {
    const KIND: &'static str = "mailbox1";
}

struct Reader<'a> {
    locale: Option<&'a str>,
    name: &'a str,
}

impl Reader<'_> {
    fn broadcast(&self, published: &Published, (index, read_at, claimed_at): Receipt, now: Time) -> Option<MailItem> {
        let letter = published.by_index.get(&index)?;
        if letter.has_expired(now) || (letter.is_withdrawn && claimed_at.is_none()) {
            return None;
        }
        let (title, content) = letter.wording.for_reader(self.locale, Some(self.name));
        Some(MailItem {
            id: MailId::of_broadcast(index),
            common_mail_index: Some(index),
            title,
            content,
            actions: letter.actions.clone(),
            sent_at: letter.sent_at,
            read_at,
            claimed_at,
            expires_at: letter.expires_at,
        })
    }

    fn personal(&self, mail: Personal) -> (i64, MailItem) {
        let (key, id, (title, content, Json(translations)), Json(actions), sent_at, expires_at, read_at, claimed_at) =
            mail;
        let (title, content) = Wording { title, content, translations }.for_reader(self.locale, Some(self.name));
        let id = MailId::from_stored(id);
        (
            key,
            MailItem { id, common_mail_index: None, title, content, actions, sent_at, read_at, claimed_at, expires_at },
        )
    }
}

/// Receipts outlive their broadcasts, so a page takes as many as a user has who received everything.
fn receipts_for_a_page(published: &Published, place: Place, limit: usize) -> i64 {
    let top = place.index.min(published.head.map_or(0, |head| head + 1));
    let last_needed = published.by_index.range(..top).rev().filter(|(_, letter)| !letter.is_withdrawn).nth(limit);
    last_needed.map_or(i64::MAX, |(index, _)| top - index).min(MAX_RECEIPTS_AT_FIRST)
}

fn merged(broadcasts: Vec<MailItem>, personal: Vec<(i64, MailItem)>, mut place: Place, limit: usize) -> Page<MailItem> {
    let has_more = broadcasts.len() + personal.len() > limit;
    let (mut broadcasts, mut personal) = (broadcasts.into_iter().peekable(), personal.into_iter().peekable());
    let mut items = Vec::with_capacity(limit);
    while items.len() < limit {
        let next_broadcast_at = broadcasts.peek().map(|mail| mail.sent_at);
        if let Some((key, mail)) = personal.next_if(|(_, mail)| Some(mail.sent_at) >= next_broadcast_at) {
            (place.sent_at, place.key) = (Some(mail.sent_at), key);
            items.push(mail);
        } else if let Some(mail) = broadcasts.next() {
            place.index = mail.common_mail_index.unwrap_or_default();
            items.push(mail);
        } else {
            break;
        }
    }
    Page { items, next_cursor: has_more.then(|| place.to_cursor()) }
}
