//! How far an installation has come through the overview's guide.

use fanfare_platform::{Proof, Result, audit::Entry, can, counter};
use fanfare_types::{access::Permission, overview::FirstSteps};

use crate::Backend;

const HIDDEN: &str = "guide_hidden";

impl Backend {
    /// None when there is no more need for the guide. Once any data has come, it is only for those who can hide it.
    pub async fn first_steps(&self, proof: Proof<can::ReadStatus>) -> Result<Option<FirstSteps>> {
        let has = sqlx::query!(
            r#"select exists (select from api_keys) as "key!",
                      exists (select from counters where name = 'ranking_log' and value > 0) and exists (select from products)
                          as "event!",
                      exists (select from posts) as "post!",
                      exists (select from personal_mail) or exists (select from broadcasts where index is not null) as "mail!",
                      exists (select from users) as "users!",
                      exists (select from counters where name = $1) as "hidden_it!""#,
            HIDDEN,
        );
        let has = has.fetch_one(self.platform.db()).await?;
        let is_empty = !(has.event || has.mail || has.users);
        let is_done = has.hidden_it || (has.event && has.post && has.mail);
        let is_shown = !is_done && (is_empty || proof.actor().may(Permission::ManageKeys));
        Ok(is_shown.then_some(FirstSteps { key: has.key, event: has.event, post: has.post, mail: has.mail }))
    }

    /// For an installation that will never use all three engines.
    pub async fn hide_guide(&self, proof: Proof<can::ManageKeys>) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        counter::advance(change.db(), HIDDEN, 1).await?;
        change.commit(Entry::new("guide.hide", ""), ()).await
    }
}
