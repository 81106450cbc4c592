//! The locks that mail takes, in the order in which it takes them.

use fanfare_platform::{Result, counter};
use fanfare_types::UserId;
use sqlx::PgConnection;

/// Makes changes to broadcasts take turns, so that indexes have no gaps and become visible in order.
/// A change that mailboxes can see stores the returned version in its row, and every process reloads that row.
pub(crate) async fn broadcasts(db: &mut PgConnection) -> Result<i64> {
    counter::advance(db, "broadcasts", 1).await
}

/// Waits for the deliveries and claims that are under way, and holds back new ones until the commit.
pub(crate) async fn against_visits(db: &mut PgConnection) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('mail visits', 0))").execute(db).await?;
    Ok(())
}

/// The shared side of [`against_visits`]. A shared row lock would not do, since those overtake a waiting recall.
///
/// It also keeps the transaction's plans to index lookups, planned once. A plan that was made while a table was
/// small would otherwise go on scanning it through a rush.
pub(crate) const FOR_VISITS: &str = "
    select from pg_advisory_xact_lock_shared(hashtextextended('mail visits', 0));
    set local enable_seqscan = off;
    set local enable_bitmapscan = off;
    set local plan_cache_mode = force_generic_plan";

/// Makes the grants of staff take turns, so that two at once cannot both fit under a cap.
pub(crate) async fn grants(db: &mut PgConnection) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('mail grants', 0))").execute(db).await?;
    Ok(())
}

/// The ids and keys of those of the users who are active. Whatever writes to a mailbox holds its user's row, which
/// also keeps the account from being deleted meanwhile.
pub(crate) async fn mailboxes(db: &mut PgConnection, ids: &[&str]) -> Result<Vec<(String, i64)>> {
    let users = sqlx::query!(
        "select id, key from users where id = any($1) and deleted_at is null order by key for no key update",
        ids as &[&str],
    );
    Ok(users.map(|user| (user.id, user.key)).fetch_all(db).await?)
}

pub(crate) async fn mailbox(db: &mut PgConnection, user: &UserId) -> Result<i64> {
    let (_, key) = mailboxes(db, &[user.as_str()]).await?.pop().ok_or_else(|| fanfare_users::not_found(user))?;
    Ok(key)
}
