use fanfare_app::ui::{decimal, number, percent, rounded};

#[test]
fn digits_are_grouped_and_fractions_kept() {
    assert_eq!(number(0), "0");
    assert_eq!(number(999), "999");
    assert_eq!(number(-123_456), "−123,456");
    assert_eq!(number("1234567.000001"), "1,234,567.000001");
    assert_eq!(decimal(1234.5, 2), "1,234.50");
}

#[test]
fn rounding_leaves_no_trailing_or_negative_zero() {
    assert_eq!(rounded(2.0004, 2), "2");
    assert_eq!(rounded(-0.0004, 2), "0");
    assert_eq!(percent(0.2564), "25.6%");
}
