use std::collections::BTreeSet;
use std::io::Cursor;

use fanfare_import::{Kind, Options, read_entries};

use crate::{entries, in_seoul, pairs, read};

fn ids(rows: &[&str]) -> BTreeSet<String> {
    let file = format!("type,product,occurred_at,price,invoice,customer\n{}", rows.join("\n"));
    let entries = read(Kind::Events, file, &in_seoul()).unwrap().entries;
    entries.iter().map(|entry| entry["id"].as_str().unwrap().to_owned()).collect()
}

const ROW: &str = "purchase,hat,2024-01-31 09:30,5,1001,7";
const OTHER_ROW: &str = "view,cap,2024-01-31 09:31,,,";

/// Ids are stored for good. If this one changes, files that were imported before count twice.
#[test]
fn the_id_of_a_row_never_changes() {
    assert_eq!(ids(&[ROW]).first().unwrap(), "row-b3c4573ca9010d4fdbfbb0b2-1");
}

#[test]
fn equal_rows_all_count_in_any_order() {
    assert_eq!(ids(&[ROW, OTHER_ROW, ROW]).len(), 3);
    assert_eq!(ids(&[ROW, OTHER_ROW, ROW]), ids(&[OTHER_ROW, ROW, ROW]));
}

#[test]
fn a_mended_file_adds_only_the_mended_row() {
    let before = ids(&["purchase,hat,2024-01-31 09:30,five,1001,7", ROW, OTHER_ROW]);
    let after = ids(&[ROW, ROW, OTHER_ROW]);
    assert_eq!((before.len(), after.len(), before.is_subset(&after)), (2, 3, true));
}

#[test]
fn rows_that_differ_only_in_other_columns_stay_apart_across_files() {
    let others = [
        "1001,7", "1002,7", "7,1001", "10010,7", "1001,", ",1001", "C1001,7", "c1001,7", "가,7", "나,7", "1E3,7",
        "1000,7",
    ];
    let all: BTreeSet<_> =
        others.iter().flat_map(|rest| ids(&[&format!("purchase,hat,2024-01-31 09:30,5,{rest}")])).collect();
    assert_eq!(all.len(), others.len());
}

#[test]
fn other_columns_may_be_respelt() {
    let with = |rest| ids(&[&format!("view,hat,2024-01-31 09:30,,{rest}")]);
    assert_eq!(with("001001,2024-02-01"), with("1001.0,2/1/2024"));
    assert_eq!(with("it's,caf\u{e9}"), with("it’s,cafe\u{301}"));
    assert_eq!(with("true,a  b"), with("TRUE, a b "));
}

#[test]
fn a_post_saved_on_macos_is_the_same_post() {
    let post = |body| entries(Kind::Posts, format!("author,body\nann,{body}\n"), &Options::default());
    assert_eq!(post("\u{1112}\u{1161}\u{11ab} cafe\u{301}"), post("한 caf\u{e9}"));
}

/// More distinct rows than the counts hold in memory.
#[test]
fn equal_rows_are_counted_however_far_apart() {
    let distinct: String = (0..60_000).map(|number| format!("{number}\n")).collect();
    let file = format!("body\n{distinct}0\n31000\n59999\n0\n");
    let options = Options { fixed: pairs(&[("author", "ann")]), ..Options::default() };
    let rows = read_entries(Kind::Posts, Cursor::new(file), &options).unwrap();
    let counts: String = rows.map(|row| row.unwrap().value.unwrap().json.chars().nth_back(2).unwrap()).collect();
    assert_eq!(counts.trim_start_matches('1'), "2223");
    assert_eq!(counts.len(), 60_004);
}
