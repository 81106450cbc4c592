use fanfare_types::UserId;
use serde_json::{Value, json};

fn read(json: Value) -> Option<String> {
    serde_json::from_value(json).ok().map(UserId::into_string)
}

#[test]
fn an_integer_means_its_digits_and_text_stays_as_it_is() {
    assert_eq!(read(json!(9_007_199_254_740_993_u64)).unwrap(), "9007199254740993");
    for text in ["007", " a ", "독자/1", &"글".repeat(128)] {
        assert_eq!(read(json!(text)).unwrap(), text);
    }
}

#[test]
fn anything_else_is_refused() {
    for json in
        [json!(""), json!("a\u{0}b"), json!("a\nb"), json!("a".repeat(129)), json!(1.5), json!(null), json!([1])]
    {
        assert_eq!(read(json.clone()), None, "{json}");
    }
}
