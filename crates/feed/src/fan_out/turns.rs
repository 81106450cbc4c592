//! Which fan-outs a step serves.
//!
//! Those that have not begun and those that have each get a budget of followers, so neither kind can starve the
//! other. Of the first, the smallest go first: a post to 40 never waits for one to 400,000. The others take turns,
//! one chunk per author.

use foldhash::{HashMap, HashSet};

use crate::cache::Entry;

/// How many followers of one author a step visits.
pub const CHUNK: i64 = 10_000;
/// Large, since posts in one step share their pushes to a reader. Only a backlog fills it.
const FRESH_BUDGET: i64 = 20 * CHUNK;
/// Small, since a new post waits for the step that is running.
const BEGUN_BUDGET: i64 = 2 * CHUNK;
/// More posts of one author at once are an import. To drop each feed is then cheaper than to push them all.
const MAX_ENTRIES_PER_PUSH: usize = 32;

#[derive(Clone, Debug)]
pub struct Waiting {
    pub id: i64,
    pub author: i64,
    /// None for a promotion.
    pub entry: Option<Entry>,
    pub is_pulled: bool,
    /// 0 until it has begun.
    pub after_follower: i64,
    pub followers_left: i64,
}

/// The fan-outs of one author that have come equally far, and so share their next page of followers.
#[derive(Debug)]
pub struct Turn {
    pub ids: Vec<i64>,
    pub author: i64,
    pub is_pulled: bool,
    pub after_follower: i64,
    entries: Vec<Entry>,
    cost: i64,
}

impl Turn {
    /// Empty if the lists are to be dropped instead.
    pub fn to_push(&self) -> &[Entry] {
        let has_promotion = self.entries.len() < self.ids.len();
        if has_promotion || self.entries.len() > MAX_ENTRIES_PER_PUSH { &[] } else { &self.entries }
    }
}

/// `waiting` has those first that have waited longest.
pub fn take_turns(waiting: Vec<Waiting>) -> Vec<Turn> {
    let (mut turns, mut places) = (Vec::<Turn>::new(), HashMap::default());
    for Waiting { id, author, entry, is_pulled, after_follower, followers_left } in waiting {
        let place = *places.entry((author, after_follower, is_pulled)).or_insert(turns.len());
        if place == turns.len() {
            let cost = if is_pulled { 0 } else { followers_left.min(CHUNK) };
            turns.push(Turn { ids: Vec::new(), author, is_pulled, after_follower, entries: Vec::new(), cost });
        }
        turns[place].ids.push(id);
        turns[place].entries.extend(entry);
    }
    let (mut fresh, mut begun): (Vec<_>, Vec<_>) = turns.into_iter().partition(|turn| turn.after_follower == 0);
    // The one that has waited longest keeps its place, so that a stream of small ones cannot starve it.
    if let Some((_, others)) = fresh.split_first_mut() {
        others.sort_by_key(|turn| turn.cost);
    }
    let mut authors = HashSet::default();
    begun.retain(|turn| authors.insert(turn.author));
    within(FRESH_BUDGET, fresh).chain(within(BEGUN_BUDGET, begun)).collect()
}

fn within(budget: i64, turns: Vec<Turn>) -> impl Iterator<Item = Turn> {
    let mut spent = 0;
    turns.into_iter().take_while(move |turn| {
        spent += turn.cost;
        spent <= budget
    })
}
