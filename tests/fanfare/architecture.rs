//! Keeps the crates' dependencies to the map in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

const TRANSPORTS: &[&str] = &["axum", "leptos", "leptos_axum"];
const STORES: &[&str] = &["sqlx", "redis"];

/// Each crate's direct dependencies, without those of its tests. The project's own go by their short names.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().trim_start_matches("fanfare-").to_owned();
    let of = |package: &Value| {
        package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"].is_null()).map(name).collect()
    };
    metadata["packages"].as_array().unwrap().iter().map(|package| (name(package), of(package))).collect()
}

/// The rows of the page's table of crates: a crate, and those that it may use.
fn map() -> BTreeMap<&'static str, Vec<&'static str>> {
    let names = |cell: &'static str| cell.split('`').skip(1).step_by(2).collect::<Vec<_>>();
    let section =
        include_str!("../../docs/architecture.md").split("\n## ").find(|it| it.starts_with("Crates")).unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').collect::<Vec<_>>());
    rows.flat_map(|cells| names(cells[1]).into_iter().map(move |name| (name, names(cells[3])))).collect()
}

#[test]
fn crates_use_only_what_the_map_allows() {
    let (dependencies, map) = (dependencies(), map());
    assert_eq!(dependencies.keys().collect::<Vec<_>>(), map.keys().collect::<Vec<_>>());
    for (name, used) in &dependencies {
        for own in used.iter().filter(|it| dependencies.contains_key(*it)) {
            assert!(map[name.as_str()].contains(&own.as_str()), "{name} may not use {own}");
        }
    }
}

#[test]
fn engines_know_no_transport_and_transports_no_store() {
    let dependencies = dependencies();
    let rules = [
        (&["types", "import", "platform", "users", "feed", "mail", "ranking", "backend"][..], TRANSPORTS),
        (&["types", "import", "api", "app"][..], STORES),
    ];
    for (crates, forbidden) in rules {
        for name in crates {
            let used = dependencies[*name].iter().find(|it| forbidden.contains(&it.as_str()));
            assert_eq!(used, None, "in the dependencies of {name}");
        }
    }
}
