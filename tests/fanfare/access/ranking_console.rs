use fanfare_types::access::Role;
use serde_json::{Value, json};

use super::row::{Request, Row, console, empty, form};
use super::world::World;

const MANAGERS: &[Role] = &[Role::Product];

pub fn rows() -> Vec<Row> {
    vec![
        console("rankings/summary", Role::ALL, empty),
        console("rankings/read", Role::ALL, empty),
        console("rankings/product", Role::ALL, async |_| form(&[("id", "lamp")])),
        console("rankings/compare", Role::ALL, async |_| form(&[("weights[views]", "1"), ("top", "5")])),
        console("rankings/backtest", Role::ALL, async |_| {
            form(&[("from", "2024-01-01"), ("to", "2024-01-02"), ("top", "5")])
        }),
        console("rankings/impact", Role::ALL, empty),
        console("rankings/apply", MANAGERS, async |_| form(&[("draft[weights][views]", "1")])),
        console("rankings/versions", Role::ALL, empty),
        console("rankings/roll-back", MANAGERS, async |_| form(&[("version", "1")])),
        console("rankings/end-version", MANAGERS, async |world| {
            let scheduled =
                post(world, "/v1/boards/default/weights", json!({"starts_at": "2999-01-01T00:00:00Z"})).await;
            form(&[("version", &scheduled["version"].to_string())])
        }),
        console("rankings/recomputes", Role::ALL, empty),
        console("rankings/recompute", MANAGERS, async |_| form(&[("from", "2024-01-01"), ("to", "2024-01-02")])),
        console("rankings/rules", Role::ALL, empty),
        console("rankings/add-rule", MANAGERS, async |world| {
            form(&[("kind", "exclude"), ("product", &viewed_product(world).await)])
        }),
        console("rankings/remove-rule", MANAGERS, async |world| {
            let rule = json!({"kind": "exclude", "product": viewed_product(world).await});
            id_of(post(world, "/v1/boards/default/rules", rule).await)
        }),
        console("rankings/corrections", Role::ALL, empty),
        console("rankings/try-correction", Role::ALL, correction),
        console("rankings/correct", MANAGERS, correction),
        console("rankings/undo-correction", MANAGERS, async |world| {
            let correction = json!({
                "product": viewed_product(world).await, "metric": "views", "factor": 0, "note": "A bot",
                "from": "2024-01-01T00:00:00Z", "to": "2024-01-03T00:00:00Z",
            });
            id_of(post(world, "/v1/corrections", correction).await)
        }),
        console("rankings/refusals", Role::ALL, empty),
        console("rankings/boards", Role::ALL, empty),
        console("rankings/save-board", MANAGERS, async |world| form(&[("id", &world.new_id()), ("time_zone", "UTC")])),
        console("rankings/delete-board", MANAGERS, async |world| {
            let id = world.new_id();
            let board = fanfare_types::ranking::BoardUpdate { time_zone: "UTC".into(), category: None, based_on: None };
            world
                .backend
                .ranking
                .save_board(fanfare_platform::Proof::system(), id.parse().unwrap(), board)
                .await
                .unwrap();
            form(&[("id", &id)])
        }),
        console("rankings/metrics", Role::ALL, empty),
        console("rankings/define-metric", &[], async |world| {
            let name = world.new_id();
            form(&[("name", &name), ("event_type", &name), ("aggregate", "count"), ("scale", "linear")])
        }),
        console("imports/list", Role::ALL, empty),
        console("imports/undo", MANAGERS, async |world| {
            id_of(post(world, "/v1/imports", json!({"name": "a.csv"})).await)
        }),
    ]
}

async fn correction(world: &World) -> Request {
    form(&[
        ("scaling[product]", &viewed_product(world).await),
        ("scaling[metric]", "views"),
        ("scaling[from]", "2024-01-01T00:00"),
        ("scaling[to]", "2024-01-03T00:00"),
        ("scaling[factor]", "0"),
        ("note", "A bot"),
    ])
}

async fn viewed_product(world: &World) -> String {
    let id = world.new_id();
    let view = json!({"id": id, "type": "PRODUCT_VIEWED", "product": id, "occurred_at": "2024-01-02T00:00:00Z"});
    post(world, "/v1/events", json!({"events": [view]})).await;
    world.server.settle().await;
    id
}

async fn post(world: &World, path: &str, body: Value) -> Value {
    world.server.post(path, body).await.success()
}

fn id_of(created: Value) -> Request {
    form(&[("id", &created["id"].to_string())])
}
