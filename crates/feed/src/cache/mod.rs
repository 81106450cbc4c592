//! Cached lists of posts in Redis: a reader's feed, or a VIP's own posts.
//!
//! A build must not lose a post that is pushed while it reads Postgres. So it first *claims* the key with an empty
//! list, which collects pushes like any other. A post that was pushed before the claim is in Postgres for the build
//! to find. The build then puts its entries before those collected, but only if its claim still stands: if the key
//! was evicted or dropped meanwhile, pushes may have passed it by.

mod list;
mod merge;

use std::{collections::BTreeMap, sync::LazyLock};

use fanfare_platform::{
    Result,
    cache::{Link, shard_of},
};
use futures::{StreamExt, TryStreamExt, stream};
use redis::Script;

pub use self::{
    list::{Claim, Entry, Found, List, MAX_PULLED_AUTHORS},
    merge::Merged,
};

/// A reader who stays away for this long costs no memory.
const LIFETIME_SECONDS: u64 = 3 * 24 * 3600;
/// A script holds up every other client of its node, at about a microsecond a key.
const KEYS_PER_CALL: usize = 1000;

static PUSH: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("push.lua")));
static FILL: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("fill.lua")));

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Feed,
    Timeline,
}

/// The same entries for the lists of many users. With no entries, the lists are dropped.
pub(crate) struct Delivery<'a> {
    pub kind: Kind,
    pub owners: &'a [i64],
    pub entries: &'a [Entry],
}

impl Kind {
    pub fn key(self, link: &Link, owner: i64) -> String {
        let letter = match self {
            Self::Feed => 'f',
            Self::Timeline => 't',
        };
        link.key(shard_of(owner), format_args!("{letter}{owner}"))
    }
}

/// Also starts the list's lifetime anew.
pub(crate) async fn get_and_keep(link: &mut Link, key: &str) -> Result<Option<Vec<u8>>> {
    Ok(redis::cmd("GETEX").arg(key).arg("EX").arg(LIFETIME_SECONDS).query_async(link).await?)
}

/// In a cluster, the client splits this by slot.
pub(crate) async fn get_all(link: &mut Link, keys: &[String]) -> Result<Vec<Option<Vec<u8>>>> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    Ok(redis::cmd("MGET").arg(keys).query_async(link).await?)
}

/// Joins the build that is under way, if any: concurrent readers would otherwise void each other's claims for ever.
pub(crate) async fn claim(link: &mut Link, key: &str, version: i64, under_way: Option<Claim>) -> Result<Claim> {
    if let Some(claim) = under_way {
        return Ok(claim);
    }
    let claim = Claim { version, token: rand::random() };
    redis::cmd("SET").arg(key).arg(claim.encode()).arg("EX").arg(LIFETIME_SECONDS).exec_async(link).await?;
    Ok(claim)
}

pub(crate) async fn fill(link: &mut Link, key: &str, claim: Claim, list: &List) -> Result<()> {
    Ok(FILL.key(key).arg(claim.encode()).arg(list.encode(claim.version)).invoke_async(link).await?)
}

/// Adds to the lists that exist, each of which keeps about `length` entries. Says how many each delivery found.
pub(crate) async fn deliver(link: &Link, deliveries: &[Delivery<'_>], length: usize) -> Result<Vec<i64>> {
    let mut by_slot = BTreeMap::<u16, Vec<(usize, i64)>>::new();
    for (index, delivery) in deliveries.iter().enumerate() {
        for &owner in delivery.owners {
            by_slot.entry(if link.is_cluster() { shard_of(owner) } else { 0 }).or_default().push((index, owner));
        }
    }
    let calls = by_slot.values().flat_map(|targets| targets.chunks(KEYS_PER_CALL));
    let calls: Vec<_> = calls.map(|targets| push(link.clone(), deliveries, targets, length)).collect();
    // Reads share the connection, and wait behind whatever is in flight. A cluster's calls are smaller.
    let mut counts = stream::iter(calls).buffer_unordered(if link.is_cluster() { 32 } else { 3 });
    let mut found = vec![0; deliveries.len()];
    while let Some(counts) = counts.try_next().await? {
        counts.into_iter().for_each(|(index, count)| found[index] += count);
    }
    Ok(found)
}

/// `targets` are (index of a delivery, owner), in runs of one delivery.
async fn push(
    mut link: Link,
    deliveries: &[Delivery<'_>],
    targets: &[(usize, i64)],
    length: usize,
) -> Result<Vec<(usize, i64)>> {
    let (mut call, mut indexes) = (PUSH.arg(length), Vec::new());
    for run in targets.chunk_by(|one, next| one.0 == next.0) {
        let delivery = &deliveries[run[0].0];
        call.arg(run.len()).arg(Entry::encode_pushed(delivery.entries));
        for (_, owner) in run {
            call.key(delivery.kind.key(&link, *owner));
        }
        indexes.push(run[0].0);
    }
    let counts: Vec<i64> = call.invoke_async(&mut link).await?;
    Ok(indexes.into_iter().zip(counts).collect())
}
