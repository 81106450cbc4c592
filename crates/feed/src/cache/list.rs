//! The layout of a cached list: one string, to which a push only appends.
//!
//! | Bytes | |
//! | --- | --- |
//! | 1 | Whether it is a claim or a built list |
//! | 8 | The version that it was built for |
//! | 8 | A claim's token, or the greatest post key that existed when the list was built |
//! | 12 | The floor: the list is complete above this entry |
//! | 1 + 8 each | The VIPs to pull from |
//! | 12 each | Entries, in order of arrival: 56 bits of time, 39 of post key, 1 for "pushed" |

use chrono::{DateTime, Utc};
use fanfare_types::{feed::Via, page::Position};
use serde::{Deserialize, Serialize};

/// For a reader who follows more VIPs than this, one query is cheaper than fetching all their lists.
pub const MAX_PULLED_AUTHORS: usize = 100;

const ENTRY_BYTES: usize = 12;
const CLAIM: u8 = b'c';
const BUILT: u8 = b'b';
/// Microseconds either side of 1970 that fit in an entry: some 1,100 years.
const TIME_RANGE: i64 = 1 << 55;

/// A post's place in every feed. Cursors hold it whole: time alone would skip posts that share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub micros: i64,
    pub post: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct List {
    /// Every post above it is among the entries.
    pub floor: Entry,
    pub pulled_authors: Vec<i64>,
    pub last_post_at_build: i64,
    /// Oldest first, without repeats.
    pub entries: Vec<(Entry, Via)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub version: i64,
    pub token: i64,
}

/// What a reader makes of a key's value.
#[derive(Debug, PartialEq)]
pub enum Found {
    Usable(List),
    /// With the claim of the build that is under way, if there is one.
    ToBuild(Option<Claim>),
}

impl Entry {
    /// Below every post.
    pub const BEGINNING: Self = Self { micros: -TIME_RANGE, post: 0 };
    /// Above every post.
    pub const END: Self = Self { micros: TIME_RANGE - 1, post: 0 };

    pub fn new(created_at: DateTime<Utc>, post: i64) -> Self {
        Self { micros: created_at.timestamp_micros(), post }
    }

    pub fn time(self) -> DateTime<Utc> {
        DateTime::from_timestamp_micros(self.micros.clamp(-TIME_RANGE, TIME_RANGE)).expect("the time is in range")
    }

    /// The bytes that a push appends.
    pub fn encode_pushed(entries: &[Self]) -> Vec<u8> {
        entries.iter().flat_map(|entry| entry.encode(Via::Pushed)).collect()
    }

    fn encode(self, via: Via) -> [u8; ENTRY_BYTES] {
        let bits =
            ((self.micros + TIME_RANGE) as u128) << 40 | (self.post as u128) << 1 | u128::from(via == Via::Pushed);
        *bits.to_be_bytes().last_chunk().expect("an entry is shorter than 16 bytes")
    }

    fn decode(bytes: &[u8; ENTRY_BYTES]) -> (Self, Via) {
        let mut wide = [0; 16];
        wide[16 - ENTRY_BYTES..].copy_from_slice(bytes);
        let bits = u128::from_be_bytes(wide);
        let entry = Self { micros: (bits >> 40) as i64 - TIME_RANGE, post: (bits >> 1) as i64 & ((1 << 39) - 1) };
        (entry, if bits & 1 == 1 { Via::Pushed } else { Via::Storage })
    }
}

impl Position for Entry {
    const KIND: &'static str = "posts1";
}

impl List {
    /// From up to `length + 1` stored entries, newest first. The extra one becomes the floor.
    pub fn built(mut newest: Vec<Entry>, length: usize, pulled_authors: Vec<i64>, last_post_at_build: i64) -> Self {
        let floor = newest.get(length).copied().unwrap_or(Entry::BEGINNING);
        newest.truncate(length);
        let entries = newest.into_iter().rev().map(|entry| (entry, Via::Storage)).collect();
        Self { floor, pulled_authors, last_post_at_build, entries }
    }

    pub fn encode(&self, version: i64) -> Vec<u8> {
        let mut bytes = header(BUILT, version, self.last_post_at_build, self.floor, &self.pulled_authors);
        bytes.extend(self.entries.iter().flat_map(|(entry, via)| entry.encode(*via)));
        bytes
    }
}

impl Claim {
    pub fn encode(self) -> Vec<u8> {
        header(CLAIM, self.version, self.token, Entry::BEGINNING, &[])
    }
}

impl Found {
    /// `length` is how many entries a list should keep.
    pub fn decode(bytes: Option<&[u8]>, version: i64, length: usize) -> Self {
        bytes.and_then(|bytes| Self::try_decode(bytes, version, length)).unwrap_or(Self::ToBuild(None))
    }

    fn try_decode(mut bytes: &[u8], version: i64, length: usize) -> Option<Self> {
        let [state] = take(&mut bytes)?;
        if i64::from_be_bytes(take(&mut bytes)?) != version {
            return None;
        }
        let mark = i64::from_be_bytes(take(&mut bytes)?);
        let (floor, _) = Entry::decode(&take(&mut bytes)?);
        if state != BUILT {
            // A claim that was trimmed has lost pushes, and can no longer be filled.
            return (state == CLAIM && floor == Entry::BEGINNING)
                .then_some(Self::ToBuild(Some(Claim { version, token: mark })));
        }
        let [pulled] = take(&mut bytes)?;
        let pulled_authors = (0..pulled).map(|_| take(&mut bytes).map(i64::from_be_bytes)).collect::<Option<_>>()?;
        let mut entries: Vec<_> = bytes.as_chunks().0.iter().map(Entry::decode).collect();
        // Posts mostly arrive once and in order.
        if !entries.is_sorted_by(|(one, _), (next, _)| one < next) {
            entries.sort();
            entries.dedup_by_key(|(entry, _)| *entry);
        }
        entries.drain(..entries.partition_point(|(entry, _)| *entry <= floor));

        // A fan-out that listed the reader before an unfollow can arrive after the rebuild. It brings a post that
        // existed at the build and that the build left out. So does an unhide: only a new build can tell which.
        let is_doubtful = entries.iter().any(|(entry, via)| *via == Via::Pushed && entry.post <= mark);
        // Back-dated posts can crowd out the recent ones, and leave nearly every read to storage.
        let is_thin = floor != Entry::BEGINNING && entries.len() < length / 2;
        let list = List { floor, pulled_authors, last_post_at_build: mark, entries };
        (!is_doubtful && !is_thin).then_some(Self::Usable(list))
    }
}

fn header(state: u8, version: i64, mark: i64, floor: Entry, pulled_authors: &[i64]) -> Vec<u8> {
    let mut bytes = vec![state];
    bytes.extend([version, mark].into_iter().flat_map(i64::to_be_bytes));
    bytes.extend(floor.encode(Via::Storage));
    bytes.push(pulled_authors.len() as u8);
    bytes.extend(pulled_authors.iter().copied().flat_map(i64::to_be_bytes));
    bytes
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}
