//! Removing a deleted user's follows.
//!
//! Each follow has a row in someone else's partition, which must go singly, as their counts must move. The user's
//! own partitions are only walked through, and at the end go whole: one tombstone each.

use fanfare_platform::Result;
use sqlx::PgConnection;

use super::{
    Intent, Tables,
    change::{buckets_for, take_versions},
    intents,
};
use crate::graph::split_place;

impl Tables {
    /// Only purges change a deleted user's follows, and they take turns.
    pub async fn remove_some_of(&self, db: &mut PgConnection, user: i64, limit: i64) -> Result<Vec<Intent>> {
        let at = sqlx::query!(
            "insert into follow_purges (user_key) values ($1) on conflict (user_key) do update set user_key = $1
             returning after_followee, after_place, intents",
            user,
        );
        let mut at = at.fetch_one(&mut *db).await?;
        // The step before has committed by now.
        intents::write(db, self, &at.intents).await?;

        let followees = self.followees(&mut *db, user, at.after_followee, limit).await?;
        let follows: Vec<_> = if let Some((last, _)) = followees.last() {
            at.after_followee = *last;
            followees.iter().map(|&(followee, bucket)| (user, followee, bucket)).collect()
        } else {
            let places = self.followers(db, &[(user, at.after_place)], limit).await?.concat();
            at.after_place = places.last().copied().unwrap_or(at.after_place);
            places.into_iter().map(split_place).map(|(bucket, follower)| (follower, user, bucket)).collect()
        };
        let followers: Vec<_> = follows.iter().map(|(follower, ..)| *follower).collect();
        let versions = take_versions(db, &followers).await?;
        let removal = |(follower, followee, bucket)| {
            let version = versions[&follower];
            Intent { follower, followee, bucket, version, is_follow: false, purged: Some(user) }
        };
        let removed: Vec<_> = follows.into_iter().map(removal).collect();
        let ids = intents::record(db, &removed).await?;
        sqlx::query!(
            "update follow_purges set after_followee = $2, after_place = $3, intents = $4 where user_key = $1",
            user,
            at.after_followee,
            at.after_place,
            &ids,
        )
        .execute(db)
        .await?;
        Ok(removed)
    }

    pub async fn forget(&self, db: &mut PgConnection, user: i64) -> Result<()> {
        // A key is never used again, so the tombstones may lie ahead of every version, even if the clock was set back.
        let last = sqlx::query!(
            r#"with versions as (delete from follow_versions where user_key = $1),
                    purges as (delete from follow_purges where user_key = $1),
                    buckets as (delete from follower_buckets where user_key = $1 returning arrivals)
               select coalesce((select arrivals from buckets), 0) as "arrivals!",
                      (extract(epoch from clock_timestamp() + interval '1 hour') * 1000000)::bigint as "version!""#,
            user,
        );
        let last = last.fetch_one(db).await?;
        self.drop_partitions(user, buckets_for(last.arrivals), last.version).await
    }
}
