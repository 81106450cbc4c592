//! A process opens only the store that holds its graph.

use fanfare_feed::graph::{CqlSettings, Graph, Replication};
use fanfare_platform::{Clock, Platform, Proof, monitor::ThisProcess};
use fanfare_testing::{TestStores, eventually};
use fanfare_types::health::{ProcessRole, StoreDetail, StoreState};
use futures::future::join_all;

use crate::{keyspace::Keyspace, world::World};

pub async fn refusal(platform: &Platform, settings: Option<&CqlSettings>) -> String {
    format!("{:#}", Graph::open(platform, settings).await.err().expect("a refusal"))
}

#[tokio::test]
async fn processes_that_start_together_set_one_keyspace_up() {
    let (keyspace, stores) = (Keyspace::new().await, TestStores::start().await);
    let platform = stores.platform(&Clock::default()).await;
    for graph in join_all((0..4).map(|_| Graph::open(&platform, Some(&keyspace.settings)))).await {
        graph.unwrap();
    }
    // Had it run again, the migration would bring this table back.
    keyspace.run("drop table followers").await;
    assert!(refusal(&platform, Some(&keyspace.settings)).await.contains("followers"));
    keyspace.run("insert into migrations (name) values ('9999_future')").await;
    assert!(refusal(&platform, Some(&keyspace.settings)).await.contains("newer version"));
}

#[tokio::test]
async fn a_graph_in_a_keyspace_is_looked_for_nowhere_else() {
    let (own, foreign, missing) = (Keyspace::new().await, Keyspace::new().await, Keyspace::new().await);
    let (world, _other) = (own.world().await, foreign.world().await);
    let cure = format!("FANFARE_SCYLLA_KEYSPACE to {}", own.settings.keyspace);
    assert!(refusal(&world.platform, None).await.contains(&cure));
    own.run("truncate owners").await;
    for wrong in [&foreign, &missing, &own] {
        let refusal = refusal(&world.platform, Some(&wrong.settings)).await;
        assert!(refusal.contains(&format!("which went to the keyspace {}", own.settings.keyspace)), "{refusal}");
    }
}

#[tokio::test]
async fn a_graph_in_postgres_is_not_left_behind_and_takes_nobodys_keyspace() {
    let (taken, new) = (Keyspace::new().await, Keyspace::new().await);
    let (_other, world) = (taken.world().await, World::on(TestStores::start().await, None).await);
    assert!(refusal(&world.platform, Some(&taken.settings)).await.contains("another installation"));
    for replication in [Replication::InEachDatacenter(3), Replication::ByDatacenter(vec![("nowhere".into(), 1)])] {
        let settings = CqlSettings { replication, ..new.settings.clone() };
        assert!(refusal(&world.platform, Some(&settings)).await.contains("more copies than there are nodes"));
    }
    world.connect(&[("me", "a")]).await;
    assert!(refusal(&world.platform, Some(&new.settings)).await.contains("fanfare graph migrate"));
}

#[tokio::test]
async fn the_overview_shows_whether_the_keyspace_answers() {
    let (keyspace, process) = (Keyspace::new().await, ThisProcess::new(ProcessRole::All));
    let mut world = keyspace.world().await;
    world.start_workers();
    let finding = async || {
        world.platform.report(&process).await.unwrap();
        let stores = world.platform.health(Proof::system()).await.unwrap().stores;
        stores.into_iter().find(|store| store.name == "graph").unwrap()
    };
    let working = eventually("it works", async || Some(finding().await).filter(|it| it.state == StoreState::Working));
    assert_eq!(working.await.detail, StoreDetail::Nodes { up: 1, total: 1 });
    keyspace.run("drop table followings").await;
    assert_eq!(finding().await.state, StoreState::Away);
}
