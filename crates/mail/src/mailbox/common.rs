use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    MailId, Page, PageRequest,
    mail::{Action, CommonMail, CommonMailRequest, Translations},
    page::Position,
};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::published::Wording;
use crate::Mail;

impl Mail {
    /// For clients that keep their own last index. Oldest first. It delivers nothing.
    pub async fn common_mail(
        &self,
        _: Proof<can::InspectMailboxes>,
        request: CommonMailRequest,
    ) -> Result<Page<CommonMail>> {
        let page = PageRequest { limit: request.limit, cursor: request.cursor };
        let limit = page.limit()?;
        let after = page.after()?.map(|CommonPosition(index)| index).max(request.after).unwrap_or(-1);
        let (mut key, mut name, mut locale) = (None, None, request.locale);
        if let Some(id) = request.user {
            let user = fanfare_users::find_active(self.platform.db(), &id).await?;
            (key, name, locale) = (Some(user.key), user.name.or(Some(id.into_string())), locale.or(user.locale));
        }
        let rows = sqlx::query_file!("src/mailbox/common.sql", self.platform.now(), after, key, limit as i64 + 1);
        Ok(Page::from_rows(
            rows.fetch_all(self.platform.db()).await?,
            limit,
            |last| CommonPosition(last.index),
            |row| {
                let wording = Wording { title: row.title, content: row.content, translations: row.translations.0 };
                let (title, content) = wording.for_reader(locale.as_deref(), name.as_deref());
                CommonMail {
                    id: MailId::of_broadcast(row.index),
                    index: row.index,
                    title,
                    content,
                    actions: row.actions.0,
                    sent_at: row.sent_at,
                    valid_until: row.valid_until,
                    expires_at: row.expires_at,
                }
            },
        ))
    }
}

#[derive(Serialize, Deserialize)]
struct CommonPosition(i64);

impl Position for CommonPosition {
    const KIND: &'static str = "common_mail1";
}
