use std::time::Duration;

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Platform, Result,
    background::{Follower, Step},
};
use serde_json::json;
use sqlx::PgConnection;

use super::{client::Client, pause_after};

/// Queues a message, if there is a chat to tell.
pub(crate) async fn notify_chat(db: &mut PgConnection, text: &str, now: DateTime<Utc>) -> Result<()> {
    sqlx::query!(
        "insert into chat_notices (text, next_attempt_at) select $1, $2 from mail_settings where chat_webhook_url is not null",
        text,
        now,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Posts one message a second, which is all that Slack takes.
pub(crate) struct ChatSender {
    platform: Platform,
    client: Client,
}

impl ChatSender {
    pub(crate) fn new(platform: Platform) -> Self {
        Self { platform, client: Client::default() }
    }
}

impl Follower for ChatSender {
    const NAME: &'static str = "chat_webhook";
    const INTERVAL: Duration = Duration::from_secs(1);
    const CAN_PAUSE: bool = true;

    async fn step(&self, db: &mut PgConnection) -> Result<Step> {
        let now = self.platform.now();
        let due = sqlx::query!(
            "select id, text, attempts, (select chat_webhook_url from mail_settings) as url
             from chat_notices where next_attempt_at <= $1 order by id limit 1",
            now,
        );
        let Some(notice) = due.fetch_optional(&mut *db).await? else { return Ok(Step::CaughtUp) };
        let mut pause = None;
        if let Some(url) = &notice.url
            && let Err(cause) = self.client.post(url, slack_message(&notice.text), |request| request).await
        {
            tracing::warn!(cause, "the chat webhook did not take a message");
            pause = pause_after(notice.attempts + 1);
        }
        match pause {
            Some(pause) => sqlx::query!(
                "update chat_notices set attempts = attempts + 1, next_attempt_at = $2 where id = $1",
                notice.id,
                now + pause,
            ),
            None => sqlx::query!("delete from chat_notices where id = $1", notice.id),
        }
        .execute(db)
        .await?;
        Ok(Step::CaughtUp)
    }
}

/// A title must not be able to mention a channel or forge a link.
fn slack_message(text: &str) -> String {
    json!({ "text": text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"), "mrkdwn": false }).to_string()
}
