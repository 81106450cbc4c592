//! Following and unfollowing.
//!
//! A change touches no cache. It moves the follower's version in its own commit, and a cached feed of another
//! version is rebuilt: so it holds on return, whatever Redis does.

use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    Page, PageRequest, Problem, UserId,
    feed::{FollowBatch, FollowsSaved, MAX_FOLLOWING},
    limits,
    page::Position,
    users::UserName,
};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use crate::{
    Feed,
    graph::{self, Edges},
    plan_for,
};

impl Feed {
    pub async fn follow(&self, proof: Proof<can::WriteFeeds>, user: &UserId, target: &UserId) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let edge = hold_pair(change.db(), user, target).await?;
        let added = self.graph.add(change.db(), &edge).await?;
        if count(change.db(), &added.edges, 1).await?.is_some() {
            return Err(follows_too_many(user).into());
        }
        change.commit(Entry::new("user.follow", user), ()).await?;
        self.graph.apply(added).await;
        Ok(())
    }

    pub async fn unfollow(&self, proof: Proof<can::WriteFeeds>, user: &UserId, target: &UserId) -> Result<()> {
        let mut change = self.platform.begin(&proof).await?;
        let edge = hold_pair(change.db(), user, target).await?;
        let removed = self.graph.remove(change.db(), edge.followers[0], edge.followees[0]).await?;
        if !removed.edges.followers.is_empty() {
            count(change.db(), &removed.edges, -1).await?;
        }
        change.commit(Entry::new("user.unfollow", user), ()).await?;
        self.graph.apply(removed).await;
        Ok(())
    }

    /// The batch is taken whole or not at all.
    pub async fn follow_batch(&self, proof: Proof<can::WriteFeeds>, batch: FollowBatch) -> Result<FollowsSaved> {
        let follows = batch.follows;
        limits::check_batch("follows", follows.len())?;
        let ids: Vec<_> = follows.iter().flat_map(|follow| [&follow.follower, &follow.followee]).collect();
        let mut change = self.platform.begin(&proof).await?;
        plan_for(change.db(), follows.len()).await?;
        let keys = fanfare_users::hold_all_active(change.db(), &ids).await?;
        if let Some(at) = keys.iter().position(Option::is_none) {
            let problem = fanfare_users::unknown(ids[at]).at(["follower", "followee"][at % 2]);
            return Err(problem.within("follows", at / 2).into());
        }
        let column = |first| keys.iter().skip(first).step_by(2).flatten().copied().collect();
        let edges = Edges { followers: column(0), followees: column(1) };
        let added = self.graph.add(change.db(), &edges).await?;
        if let Some(follower) = count(change.db(), &added.edges, 1).await? {
            let index = edges.followers.iter().rposition(|key| *key == follower).unwrap_or_default();
            return Err(follows_too_many(&follows[index].follower).at("follower").within("follows", index).into());
        }
        let created = added.edges.followers.len() as u64;
        let saved = FollowsSaved { created, duplicates: follows.len() as u64 - created };
        let saved = change.commit(Entry::new("follows.add", "").after(&saved), saved).await?;
        self.graph.apply(added).await;
        Ok(saved)
    }

    pub async fn followers(
        &self,
        proof: Proof<can::InspectFeeds>,
        id: &UserId,
        page: PageRequest,
    ) -> Result<Page<UserName>> {
        self.neighbours(proof, id, Side::Followers, page).await
    }

    pub async fn following(
        &self,
        proof: Proof<can::InspectFeeds>,
        id: &UserId,
        page: PageRequest,
    ) -> Result<Page<UserName>> {
        self.neighbours(proof, id, Side::Following, page).await
    }

    /// Live accounts only, in the graph's order.
    async fn neighbours(
        &self,
        proof: Proof<can::InspectFeeds>,
        id: &UserId,
        side: Side,
        page: PageRequest,
    ) -> Result<Page<UserName>> {
        let (db, limit) = (self.platform.db(), page.limit()?);
        let mut after = page.after()?.map_or(0, |Neighbour(place)| place);
        let user = self.look_at(&proof, id).await?.key;
        let (mut live, mut size) = (Vec::new(), limit as i64 + 1);
        while live.len() <= limit {
            let places = match side {
                Side::Followers => {
                    self.graph.followers(&mut *db.acquire().await?, &[(user, after)], size).await?.concat()
                }
                Side::Following => self.graph.followees(db, user, after, size).await?,
            };
            let rows = sqlx::query!(
                r#"select place as "place!", id, name
                   from unnest($1::bigint[], $2::bigint[]) as given (key, place) join users using (key)
                   where users.key = any($1) and deleted_at is null and suspended_at is null order by place"#,
                &graph::users_at(&places),
                &places,
            );
            live.extend(rows.fetch_all(db).await?);
            match places.last() {
                Some(last) if places.len() as i64 == size => (after, size) = (*last, (size * 4).min(5000)),
                _ => break,
            }
        }
        Ok(Page::from_rows(
            live,
            limit,
            |row| Neighbour(row.place),
            |row| UserName { id: UserId::from_stored(row.id), name: row.name },
        ))
    }
}

/// Adds `sign` to both ends' counts for each edge, and moves the followers' versions.
/// Returns a follower who now follows too many.
pub(crate) async fn count(db: &mut PgConnection, edges: &Edges, sign: i64) -> Result<Option<i64>> {
    let over = sqlx::query_file_scalar!("src/count.sql", &edges.followers, &edges.followees, sign, MAX_FOLLOWING);
    Ok(over.fetch_one(db).await?)
}

async fn hold_pair(db: &mut PgConnection, user: &UserId, target: &UserId) -> Result<Edges> {
    let keys = fanfare_users::hold_all_active(db, &[user, target]).await?;
    let follower = keys[0].ok_or_else(|| fanfare_users::not_found(user))?;
    let followee = keys[1].ok_or_else(|| fanfare_users::not_found(target))?;
    Ok(Edges { followers: vec![follower], followees: vec![followee] })
}

fn follows_too_many(user: &UserId) -> Problem {
    let detail = format!("user {:?} cannot follow more than {MAX_FOLLOWING} accounts", user.as_str());
    Problem::new(422, "too_many_follows", detail)
}

#[derive(Clone, Copy)]
enum Side {
    Followers,
    Following,
}

#[derive(Serialize, Deserialize)]
struct Neighbour(i64);

impl Position for Neighbour {
    const KIND: &'static str = "follows1";
}
