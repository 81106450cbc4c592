use std::io::Cursor;

use fanfare_import::{Kind, Options, Setting, read_entries};
use serde_json::json;

use crate::{entries, in_seoul, pairs, read};

#[test]
fn event_types_are_mapped_and_take_only_their_own_fields() {
    let file = "id,type,product,occurred_at,price,quantity,value
1,VIEW,p,1706661000,n/a,,
2,like,p,1706661000,,,
3,unlike,p,1706661000,,,
4,purchase,p,1706661000,2.9500000000000002,,
5,refund,p,1706661000,5,-3,
6,Added_To_Cart,p,1706661000,,,2.5
7,purchase,p,1706661000,,1,
8,purchase,p,1706661000,5,1.5,
9,view,p,,,,
10,view,#N/A,1706661000,,,";
    let read = read(Kind::Events, file, &Options::default()).unwrap();
    let shown = read.entries.iter().map(|it| json!([it["id"], it["type"], it["price"], it["quantity"], it["value"]]));
    let expected = json!([
        ["1", "PRODUCT_VIEWED", null, null, null],
        ["2", "PRODUCT_LIKED", null, null, null],
        ["3", "PRODUCT_UNLIKED", null, null, null],
        ["4", "PAYMENT_SUCCEEDED", "2.95", 1, null],
        ["5", "PAYMENT_REFUNDED", "5", 3, null],
        ["6", "Added_To_Cart", null, null, "2.5"],
    ]);
    assert_eq!(json!(shown.collect::<Vec<_>>()), expected);
    let causes = [
        (8, "price is empty"),
        (9, "quantity: \"1.5\" is not a whole number"),
        (10, "occurred_at is empty"),
        (11, "product: \"#N/A\" is a spreadsheet's error"),
    ];
    assert_eq!(read.refused, causes.map(|(row, cause)| (row, cause.to_owned())));
}

#[test]
fn columns_are_mapped_and_values_fixed() {
    let columns = pairs(&[("product", "ID"), ("Occurred_At", "주문 일시")]);
    let options = Options { columns, fixed: pairs(&[("type", "view")]), ..in_seoul() };
    let file = "id,주문일시,type\nhat,2024-01-31 09:30,shoes\n";
    let event = &entries(Kind::Events, file, &options)[0];
    assert_eq!([&event["product"], &event["type"]], ["hat", "PRODUCT_VIEWED"]);
    assert!(event["id"].as_str().unwrap().starts_with("row-"));
    let reader = read_entries(Kind::Events, Cursor::new(file), &options).unwrap();
    assert_eq!(reader.outline().ignored_columns().collect::<Vec<_>>(), ["type"]);
}

#[test]
fn metrics_need_a_date_and_some_metric() {
    let file = "Date;Product;Views;Likes;Sales\n31.01.2024;p;1.200;-2;15,50\n";
    let day = json!({"date": "2024-01-31", "product": "p", "views": 1200, "likes": -2, "sales": "15.5"});
    assert_eq!(entries(Kind::Metrics, file, &Options::default()), [day]);
    let fault = read(Kind::Metrics, "date,product,hits\n2024-01-31,p,3\n", &Options::default()).unwrap_err();
    assert_eq!(fault.setting, Some(Setting::Column));
}

#[test]
fn an_empty_cell_leaves_its_field_out() {
    let product = json!({"id": "p", "name": "Hat", "available": false});
    assert_eq!(entries(Kind::Products, "id,name,brand,available\np,Hat,,No\n", &Options::default()), [product]);
    let file = "id,name,created_at,last_seen_at,attributes\nu,,2024-01-31,\\N,\"{\"\"level\"\": 3}\"\n";
    let user = json!({"id": "u", "created_at": "2024-01-30T15:00:00Z", "attributes": {"level": 3}});
    assert_eq!(entries(Kind::Users, file, &in_seoul()), [user]);
}

#[test]
fn a_post_keeps_its_text_and_data_and_names_its_author() {
    let file = r#"{"id": 123456789012345678901234, "author": 7, "body": " '=1 ", "data": {"z": 1.10, "a": []}}"#;
    let mut reader = read_entries(Kind::Posts, Cursor::new(file), &Options::default()).unwrap();
    let entry = reader.next().unwrap().unwrap().value.unwrap();
    assert_eq!(
        entry.json,
        r#"{"id":"123456789012345678901234","author":"7","body":" '=1 ","data":{"z": 1.10, "a": []}}"#
    );
    assert_eq!(entry.users, ["7"]);
}

#[test]
fn a_row_that_would_spoil_its_batch_is_refused_alone() {
    let mail = |actions| json!({"id": "m", "user": "u", "title": "Hi", "content": "Hello", "actions": actions});
    let good = mail(json!([{"type": "reward", "item": "gem", "quantity": 5}]));
    let file = format!("{good}\n{}\n{{\"id\": \n", mail(json!([{"type": "gift"}])));
    let read = read(Kind::Mail, file, &Options::default()).unwrap();
    assert_eq!(read.entries, [good]);
    assert!(
        matches!(&read.refused[..], [(2, action), (3, json)] if action.starts_with("actions[0]") && json.contains("JSON"))
    );
}
