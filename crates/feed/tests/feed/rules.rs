//! The pure rules: a list's layout, the merge, and who is served when.

use std::collections::BTreeSet;

use fanfare_feed::{
    cache::{Entry, Found, List, Merged},
    fan_out::{CHUNK, Waiting, take_turns},
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn entry() -> impl Strategy<Value = Entry> {
    let from_1900 = -2_208_988_800_000_000..4_000_000_000_000_000_i64;
    (prop_oneof![0..5_i64, from_1900], prop_oneof![1..9_i64, 1..1_i64 << 39])
        .prop_map(|(micros, post)| Entry { micros, post })
}

fn newest_first(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    entries.into_iter().collect::<BTreeSet<_>>().into_iter().rev().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_list_gives_back_what_was_built_and_pushed(stored in vec(entry(), 0..30), pushed in vec(entry(), 0..30)) {
        let built = List::built(newest_first(stored.clone()), 10, vec![3, 5], 0);
        let bytes = [built.encode(9), Entry::encode_pushed(&pushed)].concat();
        prop_assert_eq!(Found::decode(Some(&bytes), 10, 10), Found::ToBuild(None));
        let Found::Usable(list) = Found::decode(Some(&bytes), 9, 10) else { panic!("the list is usable") };
        prop_assert_eq!(&list.pulled_authors, &[3, 5]);
        let wanted = newest_first(stored.into_iter().chain(pushed).filter(|entry| *entry > built.floor));
        prop_assert_eq!(list.entries.iter().rev().map(|(entry, _)| *entry).collect::<Vec<_>>(), wanted);
    }

    #[test]
    fn a_merge_is_complete_above_its_floor(sources in vec(vec(entry(), 0..20), 1..5), below in entry()) {
        let mut lists: Vec<_> = sources.iter().map(|source| List::built(newest_first(source.clone()), 10, vec![], 0)).collect();
        let merged = Merged::new(lists.remove(0), lists);
        let wanted = newest_first(sources.concat().into_iter().filter(|entry| merged.floor < *entry && *entry < below));
        prop_assert_eq!(merged.below(below).map(|(entry, _)| entry).collect::<Vec<_>>(), wanted);
    }
}

fn waiting(id: i64, author: i64, after_follower: i64, followers_left: i64) -> Waiting {
    Waiting {
        id,
        author,
        entry: Some(Entry { micros: id, post: id }),
        is_pulled: false,
        after_follower,
        followers_left,
    }
}

#[test]
fn a_small_post_is_served_at_once_behind_any_number_of_big_ones() {
    let begun = (0..100).map(|id| waiting(id, id, CHUNK, 400_000));
    let fresh = (100..200).map(|id| waiting(id, id, 0, 400_000));
    let turns = take_turns(begun.chain(fresh).chain([waiting(200, 200, 0, 40)]).collect());
    let wanted = [100, 200].into_iter().chain(101..119).chain([0, 1]);
    assert_eq!(turns.iter().map(|turn| turn.author).collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
}

#[test]
fn an_author_with_many_posts_under_way_gets_one_turn() {
    let busy = (1..50).map(|id| waiting(id, 1, id, 400_000));
    let turns = take_turns(busy.chain([waiting(50, 1, 1, 400_000), waiting(51, 2, 7, 400_000)]).collect());
    assert_eq!(turns.iter().map(|turn| turn.ids.clone()).collect::<Vec<_>>(), [vec![1, 50], vec![51]]);
    assert_eq!(turns[0].to_push().len(), 2);
}
