use fanfare_types::audit::differences;
use serde_json::{Value, json};

fn between(before: Value, after: Value) -> Vec<String> {
    let found = differences(Some(&before), Some(&after)).into_iter();
    found
        .map(|it| format!("{}: {} > {}", it.field, it.before.unwrap_or_default(), it.after.unwrap_or_default()))
        .collect()
}

#[test]
fn only_the_fields_that_differ_are_listed() {
    let before =
        json!({"title": "Gift", "note": "x", "actions": [{"item": "gem", "quantity": 5}], "tags": [], "revision": 1});
    let after = json!({"title": "Gift", "note": null, "actions": [{"item": "gem", "quantity": 9}], "tags": ["a", 1], "revision": 2});
    assert_eq!(between(before, after), ["actions[0].quantity: 5 > 9", "note: x > ", "tags:  > a, 1"]);
    assert_eq!(between(json!(0), json!(7)), [": 0 > 7"]);
    assert_eq!(between(json!({"on": true}), json!({"on": false})), ["on: true > false"]);
}

#[test]
fn long_texts_are_cut_to_where_they_differ() {
    let text = |word| json!(format!("{}{word}{}", "가".repeat(1000), "나".repeat(1000)));
    let cut = |word| format!("…{}{word}{}…", "가".repeat(40), "나".repeat(257));
    assert_eq!(between(text("old"), text("new")), [format!(": {} > {}", cut("old"), cut("new"))]);
}
