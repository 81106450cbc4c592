use fanfare_types::access::{Role, Scope};
use serde_json::json;

use super::row::{Row, api, at, console, empty, form};
use super::world::{PASSWORD, email_of};

pub fn rows() -> Vec<Row> {
    vec![
        api("GET /readyz", &[], empty).public(),
        api("GET /v1/status", Scope::ALL, empty),
        api("POST /v1/users", &[Scope::UsersWrite], async |world| {
            at(&[]).json(json!({"users": [{"id": world.new_id()}]}))
        }),
        console("preferences", &[], async |_| form(&[("language", "ko")])).public(),
        console("sign-in", &[], async |_| form(&[("email", &email_of(Role::Viewer)), ("password", PASSWORD)])).public(),
        console("sign-out", &[], empty).public(),
        console("invitation", &[], async |world| form(&[("token", &world.invitation(Role::Viewer).await)])).public(),
        console("join", &[], async |world| {
            let (token, email) = (world.invitation(Role::Viewer).await, format!("{}@example.com", world.new_id()));
            form(&[("token", &token), ("name", "New"), ("email", &email), ("password", PASSWORD)])
        })
        .public(),
        console("staff/list", &[], empty),
        console("staff/invite", &[], async |_| form(&[("role", "admin")])),
    ]
}
