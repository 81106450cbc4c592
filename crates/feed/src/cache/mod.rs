//! Cached lists of posts in Redis: a reader's feed, or a VIP's own posts.
//!
//! A build must not lose a post that is pushed while it reads Postgres. So it first *claims* the key with an empty
//! list, which collects pushes like any other. A post that was pushed before the claim is in Postgres for the build
//! to find. The build then puts its entries before those collected, but only if its claim still stands: if the key
//! was evicted or dropped meanwhile, pushes may have passed it by.

mod deliver;
mod list;
mod merge;

use std::sync::LazyLock;

use fanfare_platform::{
    Result,
    cache::{Link, shard_of},
};
use redis::Script;

pub(crate) use self::deliver::{Delivery, deliver};
pub use self::{
    list::{Claim, Entry, Found, List, MAX_PULLED_AUTHORS},
    merge::Merged,
};

/// A reader who stays away for this long costs no memory.
const LIFETIME_SECONDS: u64 = 3 * 24 * 3600;

static FILL: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("fill.lua")));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Feed,
    Timeline,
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
