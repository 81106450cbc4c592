//! The feed's part in purging an account. Each step removes up to `max_rows`, and says how many: 0 when done.

use fanfare_platform::{Result, edit_log};
use sqlx::PgConnection;

use crate::{
    EDIT_SUBJECT, Feed,
    cache::{self, Delivery, Kind},
    follow, plan_for,
};

impl Feed {
    /// How many follows and posts there are to remove.
    pub async fn rows_to_purge(&self, db: &mut PgConnection, user_key: i64) -> Result<i64> {
        let rows = sqlx::query_scalar!(
            r#"select coalesce((select followers + following from feed_accounts where user_key = $1), 0)
                      + (select count(*) from posts where author = $1) as "rows!""#,
            user_key,
        );
        Ok(rows.fetch_one(db).await?)
    }

    /// This moves each follower's version, so their next read rebuilds their feed without the user.
    pub async fn purge_follows_step(&self, db: &mut PgConnection, user_key: i64, max_rows: i64) -> Result<u64> {
        plan_for(db, max_rows as usize).await?;
        let removed = self.graph.remove_some_of(db, user_key, max_rows).await?;
        follow::count(db, &removed, -1).await?;
        Ok(removed.followers.len() as u64)
    }

    /// Locks the edit log, so call it after the other engines' steps.
    pub async fn purge_posts_step(&self, db: &mut PgConnection, user_key: i64, max_rows: i64) -> Result<u64> {
        let keys = sqlx::query_scalar!(
            "delete from posts where key = any(array(select key from posts where author = $1 limit $2)) returning key",
            user_key,
            max_rows,
        );
        let keys = keys.fetch_all(&mut *db).await?;
        sqlx::query!("delete from fan_outs where post = any($1)", &keys).execute(&mut *db).await?;
        edit_log::record(db, EDIT_SUBJECT, &keys).await?;
        Ok(keys.len() as u64)
    }

    /// Once both kinds of step have found nothing.
    pub async fn finish_purge(&self, db: &mut PgConnection, user_key: i64) -> Result<()> {
        self.graph.forget(db, user_key).await?;
        sqlx::query!(
            "with promotions as (delete from fan_outs where author = $1 and post is null)
             delete from feed_accounts where user_key = $1",
            user_key,
        )
        .execute(&mut *db)
        .await?;
        // The purge does not wait for Redis: the lists hold only keys that are never used again, and they expire.
        let owners = [user_key];
        let lists = [Kind::Feed, Kind::Timeline].map(|kind| Delivery { kind, owners: &owners, entries: &[] });
        if let Ok(link) = self.platform.cache().current_link(db).await {
            let _ = cache::deliver(&link, &lists, 0).await;
        }
        Ok(())
    }
}
