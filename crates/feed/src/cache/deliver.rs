//! Pushing to many lists.
//!
//! Redis spends its time on reaching a list in memory, and hardly any on the bytes that it adds. So everything that
//! a step has for one reader goes in one append, and the longer the backlog, the less each post costs.

use std::sync::LazyLock;

use fanfare_platform::{
    Result,
    cache::{Link, shard_of},
};
use futures::{StreamExt, TryStreamExt, stream};
use redis::Script;

use super::{Entry, Kind};

/// A script holds up every other client of its node, for a microsecond or two a key.
const LISTS_PER_CALL: usize = 500;

static PUSH: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("push.lua")));

/// The same entries for the lists of many users. With no entries, the lists are dropped.
pub(crate) struct Delivery<'a> {
    pub kind: Kind,
    pub owners: &'a [i64],
    pub entries: &'a [Entry],
}

/// Adds to the lists that exist, each of which keeps about `length` entries. Says how many each delivery found.
pub(crate) async fn deliver(link: &Link, deliveries: &[Delivery<'_>], length: usize) -> Result<Vec<i64>> {
    let payloads: Vec<_> = deliveries.iter().map(|delivery| Entry::encode_pushed(delivery.entries)).collect();
    let mut targets = Vec::new();
    for (delivery, &Delivery { kind, owners, .. }) in deliveries.iter().enumerate() {
        let slot = |owner| if link.is_cluster() { shard_of(owner) } else { 0 };
        targets.extend(owners.iter().map(|&owner| Target { slot: slot(owner), kind, owner, delivery }));
    }
    targets.sort_unstable_by_key(|target| (target.slot, target.owner, target.kind));
    let lists: Vec<_> = targets.chunk_by(|one, next| (one.owner, one.kind) == (next.owner, next.kind)).collect();
    let calls = lists.chunk_by(|one, next| one[0].slot == next[0].slot).flat_map(|lists| lists.chunks(LISTS_PER_CALL));
    let calls: Vec<_> = calls.map(|lists| push(link.clone(), lists, &payloads, length)).collect();
    // Reads share the connection, and wait behind whatever is in flight. A cluster's calls are smaller.
    let mut reached = stream::iter(calls).buffer_unordered(if link.is_cluster() { 16 } else { 4 });
    let mut found = vec![0; deliveries.len()];
    while let Some(reached) = reached.try_next().await? {
        reached.into_iter().for_each(|delivery| found[delivery] += 1);
    }
    Ok(found)
}

/// One delivery to one list.
struct Target {
    slot: u16,
    kind: Kind,
    owner: i64,
    delivery: usize,
}

/// Returns the delivery of each target whose list existed.
async fn push(mut link: Link, lists: &[&[Target]], payloads: &[Vec<u8>], length: usize) -> Result<Vec<usize>> {
    let (mut call, mut entries) = (PUSH.arg(length), Vec::new());
    for targets in lists {
        entries.clear();
        if targets.iter().all(|target| !payloads[target.delivery].is_empty()) {
            targets.iter().for_each(|target| entries.extend_from_slice(&payloads[target.delivery]));
        }
        call.key(targets[0].kind.key(&link, targets[0].owner)).arg(entries.as_slice());
    }
    let existed: Vec<u8> = call.invoke_async(&mut link).await?;
    let reached = lists.iter().zip(existed).filter(|(_, existed)| *existed == b'y');
    Ok(reached.flat_map(|(targets, _)| targets.iter().map(|target| target.delivery)).collect())
}
