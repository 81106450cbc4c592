use fanfare_types::{Page, PageRequest, page::Position};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Number(i64);

#[derive(Debug, Serialize, Deserialize)]
struct Other(i64);

impl Position for Number {
    const KIND: &'static str = "number1";
}

impl Position for Other {
    const KIND: &'static str = "other1";
}

fn page(rows: Vec<i64>) -> Page<i64> {
    Page::from_rows(rows, 2, |row| Number(*row), |row| row)
}

#[test]
fn only_a_page_with_more_behind_it_has_a_cursor() {
    assert_eq!(page(vec![1, 2]).next_cursor, None);
    let Page { items, next_cursor } = page(vec![1, 2, 3]);
    assert_eq!(items, [1, 2]);
    assert_eq!(PageRequest { limit: None, cursor: next_cursor }.after(), Ok(Some(Number(2))));
}

#[test]
fn nonsense_and_another_lists_cursor_are_refused() {
    for cursor in ["!nonsense", "e30", &Other(2).to_cursor()] {
        assert_eq!(Number::from_cursor(cursor).unwrap_err().code, "invalid_cursor");
    }
}

#[test]
fn a_limit_has_a_default_and_bounds() {
    let limits = [None, Some(0), Some(100), Some(101)].map(|limit| PageRequest { limit, cursor: None }.limit().ok());
    assert_eq!(limits, [Some(20), None, Some(100), None]);
}
