use std::collections::BTreeMap;

use chrono::TimeDelta;
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    ItemId, Problem, UserId,
    mail::{FirstIndex, MailSettings, MailSetup},
};
use sqlx::{PgConnection, types::Json};

use crate::{
    Mail, catalogue, locks,
    webhook::{address, signature},
};

/// After a new secret is made, the old one signs alongside it for this long.
const RETIRED_KEY_LIFETIME: TimeDelta = TimeDelta::hours(24);

impl Mail {
    pub async fn setup(&self, _: Proof<can::ManageMailSettings>) -> Result<MailSetup> {
        load(&mut *self.platform.db().acquire().await?).await
    }

    pub async fn save_settings(&self, proof: Proof<can::ManageMailSettings>, settings: MailSettings) -> Result<()> {
        settings.check()?;
        let urls =
            [("claim_webhook_url", &settings.claim_webhook_url), ("chat_webhook_url", &settings.chat_webhook_url)];
        for (field, url) in urls {
            url.as_deref().map(address::checked_url).transpose().map_err(|problem| problem.at(field))?;
        }
        let mut change = self.platform.begin(&proof).await?;
        let ceiling_items: Vec<_> = settings.emergency_ceilings.keys().collect();
        let catalogue = catalogue::named(change.db(), ceiling_items).await?;
        if let Some(unknown) = settings.emergency_ceilings.keys().find(|item| catalogue.item(item).is_none()) {
            let detail = format!("the catalogue has no item {:?}", unknown.as_str());
            return Err(Problem::new(422, "unknown_item", detail).at("emergency_ceilings").into());
        }
        let mut test_user_keys = Vec::new();
        for user in &settings.test_users {
            let key = sqlx::query_scalar!("select key from users where id = $1", user.as_str());
            let unknown = || Problem { status: 422, ..fanfare_users::not_found(user) }.at("test_users");
            test_user_keys.push(key.fetch_optional(change.db()).await?.ok_or_else(unknown)?);
        }
        let before = load(change.db()).await?.settings;
        let saved = sqlx::query!(
            "update mail_settings
             set claim_webhook_url = $2, chat_webhook_url = $3, emergency_ceilings = $4, test_user_keys = $5,
                 revision = revision + 1
             where revision = $1",
            settings.revision,
            settings.claim_webhook_url,
            settings.chat_webhook_url,
            Json(&settings.emergency_ceilings) as _,
            &test_user_keys,
        );
        if saved.execute(change.db()).await?.rows_affected() == 0 {
            return Err(Problem::conflict("edit_conflict", "somebody else has saved these settings meanwhile").into());
        }
        change
            .commit(Entry::new("mail_settings.save", "").before(for_audit(before)).after(for_audit(settings)), ())
            .await
    }

    pub async fn renew_signing_secret(&self, proof: Proof<can::ManageMailSettings>) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        sqlx::query!(
            "update mail_settings set signing_key = default, retired_signing_key = signing_key, retired_signing_key_until = $1",
            change.now() + RETIRED_KEY_LIFETIME,
        )
        .execute(change.db())
        .await?;
        change.commit(Entry::new("mail_settings.renew_secret", ""), ()).await
    }

    /// Lets a game that moves in carry on from the indexes that its clients have stored.
    pub async fn set_first_index(&self, proof: Proof<can::ImportMail>, first: FirstIndex) -> Result<FirstIndex> {
        first.check()?;
        let mut change = self.platform.begin(&proof).await?;
        locks::broadcasts(change.db()).await?;
        let before = load(change.db()).await?;
        if before.has_broadcasts && before.first_index != first.first_index {
            return Err(Problem::conflict(
                "first_index_taken",
                "a broadcast has gone live, so the first index is fixed",
            )
            .into());
        }
        sqlx::query!("update mail_settings set first_index = $1", first.first_index).execute(change.db()).await?;
        change
            .commit(
                Entry::new("mail_settings.set_first_index", "").before(before.first_index).after(first.first_index),
                first,
            )
            .await
    }
}

pub(crate) async fn load(db: &mut PgConnection) -> Result<MailSetup> {
    let row = sqlx::query!(
        r#"select revision, first_index, claim_webhook_url, chat_webhook_url, signing_key,
                  emergency_ceilings as "emergency_ceilings: Json<BTreeMap<ItemId, i64>>",
                  array(select id from users where key = any(test_user_keys) order by id) as "test_users!",
                  exists (select from broadcasts where index is not null) as "has_broadcasts!"
           from mail_settings"#
    )
    .fetch_one(db)
    .await?;
    Ok(MailSetup {
        settings: MailSettings {
            revision: row.revision,
            claim_webhook_url: row.claim_webhook_url,
            chat_webhook_url: row.chat_webhook_url,
            emergency_ceilings: row.emergency_ceilings.0,
            test_users: row.test_users.into_iter().map(UserId::from_stored).collect(),
        },
        signing_secret: signature::secret_of(&row.signing_key),
        first_index: row.first_index,
        has_broadcasts: row.has_broadcasts,
    })
}

/// A webhook's path is often its password, and a user's id would outlast their purge.
fn for_audit(settings: MailSettings) -> serde_json::Value {
    let origin = |url: String| Some(url::Url::parse(&url).ok()?.origin().ascii_serialization());
    serde_json::json!({
        "claim_webhook_url": settings.claim_webhook_url.and_then(origin),
        "chat_webhook_url": settings.chat_webhook_url.and_then(origin),
        "emergency_ceilings": settings.emergency_ceilings,
        "test_users": settings.test_users.len(),
    })
}
