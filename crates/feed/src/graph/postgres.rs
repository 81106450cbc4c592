//! The graph as one table in Postgres, changed in the caller's transaction. A follower's place is their key.

use anyhow::anyhow;
use fanfare_platform::{Error, Result};
use sqlx::{PgConnection, PgExecutor};

use super::Edges;

const UNDEFINED_TABLE: &str = "42P01";

pub(super) async fn add(db: &mut PgConnection, edges: &Edges) -> Result<Edges> {
    // In one order, so that two batches cannot wait for each other.
    let added = sqlx::query_as!(
        Edges,
        r#"with added as (
             insert into follows select * from unnest($1::bigint[], $2::bigint[]) order by 1, 2
             on conflict do nothing returning follower, followee
           )
           select coalesce(array_agg(follower), '{}') as "followers!", coalesce(array_agg(followee), '{}') as "followees!"
           from added"#,
        &edges.followers,
        &edges.followees,
    );
    added.fetch_one(db).await.map_err(explain)
}

pub(super) async fn remove(db: &mut PgConnection, follower: i64, followee: i64) -> Result<bool> {
    let removed = sqlx::query!("delete from follows where follower = $1 and followee = $2", follower, followee);
    Ok(removed.execute(db).await.map_err(explain)?.rows_affected() > 0)
}

pub(super) async fn remove_some_of(db: &mut PgConnection, user: i64, limit: i64) -> Result<Edges> {
    let removed = sqlx::query_as!(
        Edges,
        r#"with removed as (
             delete from follows where ctid = any(array(
               (select ctid from follows where follower = $1 order by followee limit $2)
               union all
               (select ctid from follows where followee = $1 and follower <> $1 order by follower limit $2)
               limit $2
             ))
             returning follower, followee
           )
           select coalesce(array_agg(follower), '{}') as "followers!", coalesce(array_agg(followee), '{}') as "followees!"
           from removed"#,
        user,
        limit,
    );
    removed.fetch_one(db).await.map_err(explain)
}

pub(super) async fn contains(db: impl PgExecutor<'_>, follower: i64, followee: i64) -> Result<bool> {
    let found = sqlx::query_scalar!(
        r#"select exists (select from follows where follower = $1 and followee = $2) as "exists!""#,
        follower,
        followee,
    );
    found.fetch_one(db).await.map_err(explain)
}

pub(super) async fn followees(db: impl PgExecutor<'_>, user: i64, after: i64, limit: i64) -> Result<Vec<i64>> {
    let page = sqlx::query_scalar!(
        r#"select array(
             select followee from follows where follower = $1 and followee > $2 order by followee limit $3
           ) as "keys!""#,
        user,
        after,
        limit,
    );
    page.fetch_one(db).await.map_err(explain)
}

pub(super) async fn followers(db: impl PgExecutor<'_>, starts: &[(i64, i64)], limit: i64) -> Result<Vec<Vec<i64>>> {
    let (users, afters): (Vec<i64>, Vec<i64>) = starts.iter().copied().unzip();
    let pages = sqlx::query_scalar!(
        r#"select array(
             select follower from follows where followee = start.key and follower > start.after order by follower limit $3
           ) as "keys!"
           from unnest($1::bigint[], $2::bigint[]) with ordinality as start (key, after, place) order by place"#,
        &users,
        &afters,
        limit,
    );
    pages.fetch_all(db).await.map_err(explain)
}

/// A server that was running when the graph left finds the table gone.
fn explain(error: sqlx::Error) -> Error {
    if error.as_database_error().and_then(|error| error.code()).is_some_and(|code| code == UNDEFINED_TABLE) {
        return Error::Unavailable(anyhow!(
            "the follow graph has moved: restart this server with FANFARE_SCYLLA_NODES"
        ));
    }
    error.into()
}
