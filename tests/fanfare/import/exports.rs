//! What Fanfare exports, as a spreadsheet would meet it.

use fanfare_platform::Proof;
use fanfare_testing::Answer;
use fanfare_types::ranking::Selection;
use futures::TryStreamExt;
use reqwest::Method;
use serde_json::json;

use super::site::Site;

const IDS: [&str; 5] = ["00123", "9912140000000001", "=1+1", "@SUM(A1)", "김하늘"];

#[track_caller]
fn check(file: Vec<u8>) -> String {
    let text = String::from_utf8(file).unwrap().strip_prefix('\u{feff}').expect("a byte-order mark").to_owned();
    let cells: Vec<_> = text.split("\r\n").flat_map(|line| line.split(',')).collect();
    for id in ["'00123", "'9912140000000001", "'=1+1", "'@SUM(A1)", "김하늘"] {
        assert!(cells.contains(&id), "{id} is not in {text}");
    }
    assert!(!cells.iter().any(|cell| cell.trim_start_matches('"').starts_with(['=', '+', '@'])), "{text}");
    text
}

#[tokio::test]
async fn ids_stay_text_and_nothing_runs() {
    let site = Site::start().await;
    let server = site.server().await;
    let products = IDS.map(|id| json!({"id": id, "name": "+cmd|' /C calc'!A0", "brand": "=2", "category": "@x"}));
    server.post("/v1/products", json!({"products": products})).await.success();
    let events = IDS
        .map(|id| json!({"id": "e", "type": "PRODUCT_VIEWED", "product": id, "occurred_at": "2024-01-31T09:00:00Z"}));
    server.post("/v1/events", json!({"events": events})).await.success();
    server.post("/v1/users", json!({"users": IDS.map(|id| json!({"id": id}))})).await.success();
    let broadcast = server.post("/v1/broadcasts", json!({"title": "Hi", "content": "Hello"})).await.success();
    for id in IDS {
        server.get(&format!("/v1/users/{id}/mail")).await.success();
    }
    server.settle().await;

    let selection: Selection =
        serde_json::from_value(json!({"board": "default", "period": "daily", "at": "2024-01-31"})).unwrap();
    check(site.backend.export_ranking(Proof::system(), selection).await.unwrap().1);
    let id = broadcast["id"].as_str().unwrap().parse().unwrap();
    let recipients =
        check(site.backend.export_recipients(Proof::system(), id, false).await.unwrap().try_concat().await.unwrap());

    let again = server.request(Method::POST, "/v1/audience-lists?name=again").body(recipients);
    assert_eq!(Answer::to(again).await.success()["matched"], IDS.len());
}

#[tokio::test]
async fn a_list_in_a_legacy_encoding_names_its_parameter_and_may_pass_the_usual_limit_of_a_request() {
    let site = Site::start().await;
    let server = site.server().await;
    server.post("/v1/users", json!({"users": [{"id": "김"}]})).await.success();
    let upload = |query: &str, file: Vec<u8>| {
        let request = server.request(Method::POST, &format!("/v1/audience-lists?name=list{query}"));
        Answer::to(request.header("idempotency-key", file.len() + query.len()).body(file))
    };
    let refusal = upload("", b"id\n\xb1\xe8\n".to_vec()).await.body;
    assert_eq!(refusal["detail"], "row 2 is not UTF-8 text; the parameter encoding settles it");
    assert_eq!(upload("&encoding=cp949", b"id\n\xb1\xe8\n".to_vec()).await.success()["matched"], 1);
    // It is read, and then refused for what it holds.
    assert_eq!(upload("", vec![b'x'; 17 << 20]).await.body["code"], "unreadable_file");
}
