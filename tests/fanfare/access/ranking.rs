use fanfare_platform::Proof;
use fanfare_types::access::Scope;
use serde_json::{Value, json};

use super::row::{Row, api, at, empty};
use super::world::World;

const READ: &[Scope] = &[Scope::RankingsRead, Scope::RankingsManage];
const WRITE: &[Scope] = &[Scope::RankingsWrite];
const MANAGE: &[Scope] = &[Scope::RankingsManage];
const NOON: &str = "2026-03-01T12:00:00Z";

pub fn rows() -> Vec<Row> {
    let default = async |_: &World| at(&["default"]);
    vec![
        api("POST /v1/events", WRITE, async |world| at(&[]).json(view(&world.new_id()))),
        api("GET /v1/events/refused", READ, empty),
        api("POST /v1/products", WRITE, async |world| at(&[]).json(json!({"products": [{"id": world.new_id()}]}))),
        api("GET /v1/metrics", READ, empty),
        api("POST /v1/metrics", MANAGE, async |world| {
            let name = world.new_id();
            at(&[]).json(json!({"name": name, "event_type": name, "aggregate": "count", "scale": "linear"}))
        }),
        api("GET /v1/boards", READ, empty),
        api("PUT /v1/boards/{board}", MANAGE, async |world| at(&[&world.new_id()]).json(json!({"time_zone": "UTC"}))),
        api("DELETE /v1/boards/{board}", MANAGE, async |world| at(&[&board(world).await])),
        api("GET /v1/boards/{board}/rankings/{period}", READ, async |_| at(&["default", "daily"]).query("limit=5")),
        api("GET /v1/boards/{board}/rankings/{period}/products/{id}", READ, async |_| at(&["default", "daily", "mug"])),
        api("GET /v1/boards/{board}/rules", READ, default),
        api("POST /v1/boards/{board}/rules", MANAGE, async |world| {
            at(&["default"]).json(json!({"kind": "exclude", "product": product(world).await}))
        }),
        api("DELETE /v1/boards/{board}/rules/{id}", MANAGE, async |world| at(&["default", &rule(world).await])),
        api("GET /v1/boards/{board}/weights", READ, default),
        api("POST /v1/boards/{board}/weights", MANAGE, async |_| {
            at(&["default"]).json(json!({"weights": {"views": 1}}))
        }),
        api("POST /v1/boards/{board}/weights/{version}/restore", MANAGE, async |_| at(&["default", "1"])),
        api("POST /v1/boards/{board}/weights/{version}/end", MANAGE, async |world| {
            at(&["default", &scheduled(world).await])
        }),
        api("GET /v1/boards/{board}/recomputes", READ, default),
        api("POST /v1/boards/{board}/recomputes", MANAGE, async |_| {
            at(&["default"]).json(json!({"from": "2026-03-01"}))
        }),
        api("POST /v1/boards/{board}/preview", READ, async |_| {
            at(&["default"]).json(json!({"weights": {}, "period": "daily"}))
        }),
        api("POST /v1/boards/{board}/backtest", READ, async |_| {
            at(&["default"]).json(json!({"weights": {}, "from": "2026-03-01", "to": "2026-03-02", "top": 5}))
        }),
        api("GET /v1/imports", READ, empty),
        api("POST /v1/imports", WRITE, async |_| at(&[]).json(json!({"name": "orders.csv"}))),
        api("POST /v1/imports/{id}/events", WRITE, async |world| at(&[&import(world).await]).json(view("mug"))),
        api("POST /v1/imports/{id}/metrics", WRITE, async |world| {
            at(&[&import(world).await]).json(json!({"metrics": []}))
        }),
        api("POST /v1/imports/{id}/undo", MANAGE, async |world| at(&[&import(world).await])),
        api("GET /v1/corrections", READ, empty),
        api("POST /v1/corrections", MANAGE, async |world| at(&[]).json(new_correction(world).await)),
        api("POST /v1/corrections/{id}/undo", MANAGE, async |world| at(&[&correction(world).await])),
    ]
}

fn view(product: &str) -> Value {
    json!({"events": [{"id": 1, "type": "PRODUCT_VIEWED", "product": product, "occurred_at": NOON}]})
}

/// Folds the totals too, which would otherwise change while the next call is watched.
async fn made(world: &World, path: &str, body: Value, field: &str) -> String {
    let answer = world.server.post(path, body).await.success();
    world.server.settle().await;
    world.backend.ranking.fold_totals(Proof::system()).await.unwrap();
    answer[field].to_string()
}

async fn product(world: &World) -> String {
    let id = world.new_id();
    made(world, "/v1/events", view(&id), "accepted").await;
    id
}

async fn board(world: &World) -> String {
    let id = world.new_id();
    world.server.put(&format!("/v1/boards/{id}"), json!({"time_zone": "UTC"})).await.success();
    id
}

async fn rule(world: &World) -> String {
    made(world, "/v1/boards/default/rules", json!({"kind": "exclude", "product": product(world).await}), "id").await
}

async fn scheduled(world: &World) -> String {
    made(world, "/v1/boards/default/weights", json!({"starts_at": "2100-01-01T00:00:00Z"}), "version").await
}

async fn import(world: &World) -> String {
    made(world, "/v1/imports", json!({"name": "orders.csv"}), "id").await
}

async fn new_correction(world: &World) -> Value {
    let (product, to) = (product(world).await, "2026-03-02T00:00:00Z");
    json!({"product": product, "metric": "views", "from": NOON, "to": to, "factor": 0, "note": "A bot"})
}

async fn correction(world: &World) -> String {
    made(world, "/v1/corrections", new_correction(world).await, "id").await
}
