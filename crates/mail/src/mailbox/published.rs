//! The broadcasts that mailboxes point to, in memory.
//!
//! A read learns the version of the broadcasts in its own query, and loads the rows that have changed before it
//! uses them. So a recall or a correction holds on return, in every process.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{DateTime, Utc};
use fanfare_platform::{Platform, Result};
use fanfare_types::mail::{Action, Translations, translation_for, with_name};
use parking_lot::RwLock;
use sqlx::types::Json;

#[derive(Default)]
pub(crate) struct PublishedCache {
    current: RwLock<Arc<Published>>,
    loading: tokio::sync::Mutex<()>,
}

#[derive(Clone, Default)]
pub(super) struct Published {
    version: i64,
    /// The last index that was given out.
    pub(super) head: Option<i64>,
    /// Lacks those that had expired when it was loaded.
    pub(super) by_index: BTreeMap<i64, Arc<Letter>>,
}

pub(super) struct Letter {
    pub(super) wording: Wording,
    pub(super) actions: Vec<Action>,
    pub(super) sent_at: DateTime<Utc>,
    pub(super) expires_at: Option<DateTime<Utc>>,
    pub(super) is_withdrawn: bool,
}

pub(super) struct Wording {
    pub(super) title: String,
    pub(super) content: String,
    pub(super) translations: Translations,
}

impl PublishedCache {
    pub(super) fn last_known(&self) -> Arc<Published> {
        self.current.read().clone()
    }

    /// The broadcasts at `version` or later.
    pub(super) async fn at(&self, platform: &Platform, version: i64) -> Result<Arc<Published>> {
        let known = self.last_known();
        if known.version == version {
            return Ok(known);
        }
        let _turn = self.loading.lock().await;
        let known = self.last_known();
        if known.version == version {
            return Ok(known);
        }
        let loaded = Arc::new(known.caught_up(platform).await?);
        *self.current.write() = loaded.clone();
        Ok(loaded)
    }
}

impl Published {
    async fn caught_up(&self, platform: &Platform) -> Result<Self> {
        let (db, now) = (platform.db(), platform.now());
        let latest = sqlx::query!(
            "select value as version, (select max(index) from broadcasts) as head from counters where name = 'broadcasts'"
        )
        .fetch_one(db)
        .await?;
        // A version that has gone back means a restored database.
        let mut published = if latest.version < self.version { Self::default() } else { self.clone() };
        let changed = sqlx::query!(
            r#"select index as "index!", title, content, translations as "translations: Json<Translations>",
                      actions as "actions: Json<Vec<Action>>", went_live_at as "sent_at!", expires_at, withdrawn_at
               from broadcasts
               where version > $1 and index is not null and (expires_at is null or expires_at > $2 or $1 > 0)"#,
            published.version,
            now,
        );
        for row in changed.fetch_all(db).await? {
            let letter = Letter {
                wording: Wording { title: row.title, content: row.content, translations: row.translations.0 },
                actions: row.actions.0,
                sent_at: row.sent_at,
                expires_at: row.expires_at,
                is_withdrawn: row.withdrawn_at.is_some(),
            };
            published.by_index.insert(row.index, Arc::new(letter));
        }
        published.by_index.retain(|_, letter| !letter.has_expired(now));
        Ok(Self { version: latest.version, head: latest.head, ..published })
    }
}

impl Letter {
    pub(super) fn has_expired(&self, now: DateTime<Utc>) -> bool {
        self.expires_at.is_some_and(|expiry| expiry <= now)
    }
}

impl Wording {
    /// The title and the content. Without a name, `{name}` stays for the client to fill in.
    pub(super) fn for_reader(&self, locale: Option<&str>, name: Option<&str>) -> (String, String) {
        let translation = locale.and_then(|locale| translation_for(&self.translations, locale));
        let (title, content) = translation.map_or((&self.title, &self.content), |it| (&it.title, &it.content));
        let filled = |text: &str| name.map_or_else(|| text.to_owned(), |name| with_name(text, name).into_owned());
        (filled(title), filled(content))
    }
}
