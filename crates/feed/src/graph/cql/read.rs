//! Reading the tables with the waiting intents laid over them. Postgres is always asked first.

use std::collections::BTreeMap;

use fanfare_platform::Result;
use foldhash::HashMap;
use sqlx::{PgConnection, PgExecutor};

use super::{Tables, change::buckets_for, requests::together, tables::ROWS_PER_REQUEST};
use crate::graph::{Edges, place, split_place};

/// Intents, oldest first: the user at the other end, and the follow's bucket unless it was removed.
type Waiting = Vec<(i64, Option<i64>)>;

/// A page of followers that is being filled, bucket by bucket.
struct Unfinished {
    page: usize,
    user: i64,
    bucket: i64,
    after: i64,
}

impl Tables {
    /// The bucket of each of the `(follower, followee)` pairs that is a follow.
    pub async fn find(&self, db: impl PgExecutor<'_>, pairs: &[(i64, i64)]) -> Result<HashMap<(i64, i64), i64>> {
        let Edges { followers, followees } = pairs.iter().copied().collect();
        let rows = sqlx::query_file!("src/graph/cql/latest_intents.sql", &followers, &followees).fetch_all(db).await?;
        let (mut found, mut unknown) = (HashMap::default(), BTreeMap::<i64, Vec<i64>>::new());
        for row in rows {
            match (row.is_follow, row.bucket) {
                (Some(true), Some(bucket)) => drop(found.insert((row.follower, row.followee), bucket)),
                (None, _) if row.follows_anyone => unknown.entry(row.follower).or_default().push(row.followee),
                _ => {}
            }
        }
        let (mut askers, mut requests) = (Vec::new(), Vec::new());
        for (follower, followees) in unknown {
            for followees in followees.chunks(ROWS_PER_REQUEST) {
                askers.push(follower);
                requests.push(self.stored_among(follower, followees.to_vec()));
            }
        }
        for (follower, stored) in askers.into_iter().zip(together(requests).await?) {
            found.extend(stored.into_iter().map(|(followee, bucket)| ((follower, followee), bucket)));
        }
        Ok(found)
    }

    /// Each with its bucket.
    pub async fn followees(
        &self,
        db: impl PgExecutor<'_>,
        user: i64,
        after: i64,
        limit: i64,
    ) -> Result<Vec<(i64, i64)>> {
        let rows = sqlx::query!(
            "select followee, bucket, is_follow from follow_intents where follower = $1 and followee > $2 order by id",
            user,
            after,
        );
        let rows = rows.fetch_all(db).await?;
        let waiting: Waiting = rows.iter().map(|row| (row.followee, row.is_follow.then_some(row.bucket))).collect();
        let stored = self.stored_followees(user, after, limit as usize + waiting.len()).await?;
        Ok(overlay(stored, waiting, limit as usize))
    }

    /// Each round reads one bucket for every page that is not full yet. Most users have only one.
    pub async fn followers(&self, db: &mut PgConnection, starts: &[(i64, i64)], limit: i64) -> Result<Vec<Vec<i64>>> {
        let (limit, mut pages, mut unfinished) = (limit as usize, vec![Vec::new(); starts.len()], Vec::new());
        for (page, &(user, after)) in starts.iter().enumerate() {
            let (bucket, after) = split_place(after.max(0));
            unfinished.push(Unfinished { page, user, bucket, after });
        }
        while !unfinished.is_empty() {
            let column = |of: fn(&Unfinished) -> i64| unfinished.iter().map(of).collect::<Vec<_>>();
            let (users, buckets, afters) = (column(|it| it.user), column(|it| it.bucket), column(|it| it.after));
            let rows = sqlx::query_file!("src/graph/cql/bucket_intents.sql", &users, &buckets, &afters);
            let rows = rows.fetch_all(&mut *db).await?;
            let (mut asked, mut requests) = (Vec::new(), Vec::new());
            for (at, row) in std::mem::take(&mut unfinished).into_iter().zip(rows) {
                let buckets = buckets_for(row.arrivals);
                if at.bucket < buckets {
                    let waiting = row.followers.into_iter().zip(row.are_follows);
                    let waiting = waiting.map(|(follower, is_follow)| (follower, is_follow.then_some(at.bucket)));
                    let room = limit - pages[at.page].len();
                    requests.push(self.places_in(at.user, at.bucket, at.after, waiting.collect(), room));
                    asked.push((at, buckets));
                }
            }
            for ((at, buckets), places) in asked.into_iter().zip(together(requests).await?) {
                pages[at.page].extend(places);
                if pages[at.page].len() < limit && at.bucket + 1 < buckets {
                    unfinished.push(Unfinished { bucket: at.bucket + 1, after: 0, ..at });
                }
            }
        }
        Ok(pages)
    }

    async fn places_in(&self, user: i64, bucket: i64, after: i64, waiting: Waiting, limit: usize) -> Result<Vec<i64>> {
        let stored = self.stored_followers(user, bucket, after, limit + waiting.len()).await?;
        let followers = overlay(stored.into_iter().map(|follower| (follower, bucket)), waiting, limit);
        Ok(followers.into_iter().map(|(follower, bucket)| place(bucket, follower)).collect())
    }
}

/// `stored` must have been asked for one more row for each intent, so that removals cannot make the page short.
fn overlay(stored: impl IntoIterator<Item = (i64, i64)>, waiting: Waiting, limit: usize) -> Vec<(i64, i64)> {
    let mut rows = BTreeMap::from_iter(stored);
    for (user, bucket) in waiting {
        match bucket {
            Some(bucket) => rows.insert(user, bucket),
            None => rows.remove(&user),
        };
    }
    rows.into_iter().take(limit).collect()
}
