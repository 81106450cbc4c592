//! Calls every API operation and every server function as nobody, as each role, with each scope, and with a token of
//! the user concerned and of another.
//!
//! The tables say who is let through, independently of the policy in the code. Whether a call changed something is
//! not declared but seen, by comparing the database before and after.

mod feed;
mod keys;
mod mail;
mod monitoring;
mod platform;
mod ranking;
mod ranking_console;
mod row;
mod search;
mod staff;
mod uploads;
mod world;

use std::collections::BTreeSet;

use self::row::{Door, Row};
use self::world::{Visitor, World};

fn table() -> Vec<Row> {
    let areas = [
        // One line for each file of rows.
        feed::rows(),
        keys::rows(),
        platform::rows(),
        staff::rows(),
        mail::rows(),
        monitoring::rows(),
        ranking::rows(),
        search::rows(),
        uploads::rows(),
        ranking_console::rows(),
    ];
    areas.into_iter().flatten().collect()
}

#[tokio::test]
async fn everything_lets_only_the_right_callers_through_and_audits_staff() {
    let (table, world) = (table(), World::start().await);
    let listed: BTreeSet<_> = table.iter().map(|row| row.name.clone()).collect();
    let served = served();
    let mut faults: Vec<_> = served.difference(&listed).map(|name| format!("{name} is not in the table")).collect();
    faults.extend(listed.difference(&served).map(|name| format!("{name} is not served")));

    for row in &table {
        let (welcome, unwelcome): (Vec<_>, Vec<_>) = world.visitors().iter().partition(|it| row.lets_through(it));
        // Background work can change the database at any moment, but a fault shows each time.
        if check_refused(&world, row, &unwelcome).await.is_err() {
            faults.extend(check_refused(&world, row, &unwelcome).await.err());
        }
        for visitor in welcome {
            if check_let_through(&world, row, visitor).await.is_err() {
                faults.extend(check_let_through(&world, row, visitor).await.err());
            }
        }
    }
    faults.extend(world.leaked_secrets().await.iter().map(|secret| format!("the secret {secret} was recorded")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_description_names_the_operations_that_take_a_user_token() {
    let open: BTreeSet<_> = table().into_iter().filter(|row| row.is_open_to_own_user).map(|row| row.name).collect();
    let described = operations().into_iter().filter(|(_, about)| about["security"].to_string().contains("user_token"));
    assert_eq!(described.map(|(name, _)| name).collect::<BTreeSet<_>>(), open);
}

fn operations() -> Vec<(String, serde_json::Value)> {
    let description = serde_json::to_value(fanfare_api::description()).unwrap();
    let operations = description["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        let methods = methods.as_object().unwrap().iter();
        methods.map(move |(method, about)| (format!("{} {path}", method.to_uppercase()), about.clone()))
    });
    operations.collect()
}

fn served() -> BTreeSet<String> {
    let functions = fanfare_app::function_paths().map(|path| format!("POST {path}"));
    operations().into_iter().map(|(name, _)| name).chain(functions).collect()
}

async fn check_refused(world: &World, row: &Row, visitors: &[&Visitor]) -> Result<(), String> {
    let request = row.prepare(world).await;
    let before = world.snapshot().await;
    for visitor in visitors {
        let wanted = match (visitor, row.door) {
            (Visitor::Staff { .. }, Door::Console) => 403,
            (Visitor::Key { .. } | Visitor::OwnToken | Visitor::OthersToken, Door::Api) => 403,
            _ => 401,
        };
        let answer = world.send(visitor, row, &request).await;
        if answer.status != wanted {
            return Err(format!("{} answered {visitor} {}, not {wanted}: {}", row.name, answer.status, answer.body));
        }
    }
    match world.snapshot().await.changed_since(&before) {
        tables if tables.is_empty() => Ok(()),
        tables => Err(format!("{} changed {tables:?} for a caller that it refused", row.name)),
    }
}

async fn check_let_through(world: &World, row: &Row, visitor: &Visitor) -> Result<(), String> {
    let request = row.prepare(world).await;
    let before = if matches!(visitor, Visitor::Staff { .. }) { Some(world.snapshot().await) } else { None };
    let answer = world.send(visitor, row, &request).await;
    if row.needs_a_secret && [409, 422].contains(&answer.status) {
        return Ok(());
    }
    if answer.status >= 400 {
        return Err(format!("{} answered {visitor} {}: {}", row.name, answer.status, answer.body));
    }
    let Some(before) = before else { return Ok(()) };
    match world.snapshot().await.changed_since(&before) {
        tables if tables.is_empty() || tables.contains(&"audit_entries".to_owned()) => Ok(()),
        tables => Err(format!("{} changed {tables:?} for {visitor} with no audit entry", row.name)),
    }
}
