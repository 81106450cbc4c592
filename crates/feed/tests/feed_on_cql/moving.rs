//! Moving the graph out of Postgres.

use fanfare_feed::graph::{BUCKET_SIZE, Move, Progress};
use fanfare_platform::{Error, Proof};
use fanfare_testing::TestStores;
use fanfare_types::PageRequest;
use tokio::sync::Notify;

use crate::{
    homes::refusal,
    keyspace::Keyspace,
    world::{Process, World, user},
};

async fn mover(world: &World) -> Move {
    Move::connect(&world.stores.database_url()).await.unwrap()
}

/// Cuts a move off after its first page.
async fn begin_moving(world: &World, keyspace: &Keyspace) {
    let copied = Notify::new();
    tokio::select! {
        biased;
        () = copied.notified() => {}
        outcome = mover(world).await.run(&keyspace.settings, |_| copied.notify_one()) => panic!("{outcome:?}"),
    }
}

async fn is_frozen(process: &Process) -> bool {
    matches!(process.feed.follow(Proof::system(), &user("me"), &user("a")).await, Err(Error::Unavailable(_)))
}

#[tokio::test]
async fn a_move_resumes_and_servers_meanwhile_read_but_change_nothing() {
    let (keyspace, world) = (Keyspace::new().await, World::on(TestStores::start().await, None).await);
    let fans = BUCKET_SIZE + 2;
    world.connect(&(0..fans).map(|number| (format!("fan{number:05}"), "star")).collect::<Vec<_>>()).await;
    world.connect(&[("me", "a")]).await;
    world.post("star", "p").await;

    begin_moving(&world, &keyspace).await;
    assert!(is_frozen(&world).await);
    assert_eq!(world.another_process().await.feed_of("fan00007").await, ["p"]);
    assert!(refusal(&world.platform, Some(&keyspace.settings)).await.contains("has not finished moving"));
    let elsewhere = mover(&world).await.run(&Keyspace::new().await.settings, drop).await;
    assert!(elsewhere.unwrap_err().to_string().contains("fanfare graph abort"));

    let mut reports = Vec::new();
    let verified = mover(&world).await.run(&keyspace.settings, |progress| reports.push(progress)).await.unwrap();
    let copied = |follows| Progress::Copied { follows, of: fans + 1 };
    assert_eq!(
        (verified, reports),
        (Some(fans as u64 + 1), vec![copied(10_000), copied(fans + 1), Progress::Verifying])
    );
    assert_eq!(keyspace.follows().await.iter().filter(|(.., bucket)| *bucket == 1).count(), 2);
    assert!(is_frozen(&world).await, "a server that was not restarted");
    let stale = world.feed.followers(Proof::system(), &user("star"), PageRequest::default()).await;
    assert!(matches!(stale, Err(Error::Unavailable(_))));
    assert_eq!(mover(&world).await.run(&keyspace.settings, drop).await.unwrap(), None);
    assert!(mover(&world).await.abort().await.is_err());

    let mut world = World::on(world.stores, Some(keyspace.settings.clone())).await;
    world.start_workers();
    let last = format!("fan{:05}", fans - 1);
    assert_eq!(world.feed_of(&last).await, ["p"]);
    world.unfollow(&last, "star").await;
    world.connect(&[("me", "star"), ("fan00001", "star")]).await;
    world.settle().await;
    assert_eq!((world.feed_of(&last).await.len(), world.counts("star").await), (0, (fans, 0)));
    assert_eq!(keyspace.follows().await.len() as i64, fans + 1);
}

#[tokio::test]
async fn a_copy_that_differs_is_not_switched_to() {
    let (keyspace, world) = (Keyspace::new().await, World::on(TestStores::start().await, None).await);
    world.connect(&[("me", "a"), ("me", "b")]).await;
    begin_moving(&world, &keyspace).await;
    keyspace.run("truncate followers").await;
    keyspace.run("insert into followings (follower, followee, bucket) values (98, 99, 0)").await;
    let failure = format!("{:#}", mover(&world).await.run(&keyspace.settings, drop).await.unwrap_err());
    assert!(failure.contains("followings has 3 rows") && failure.contains("followers has 0 rows"), "{failure}");
    assert_eq!(world.followers_of("a", 10).await, ["me"]);

    keyspace.run("delete from followings where follower = 98").await;
    assert_eq!(mover(&world).await.run(&keyspace.settings, drop).await.unwrap(), Some(2));
}

#[tokio::test]
async fn an_aborted_move_frees_the_graph_and_its_copy_is_never_used() {
    let (keyspace, world) = (Keyspace::new().await, World::on(TestStores::start().await, None).await);
    world.connect(&[("me", "a"), ("me", "b")]).await;
    assert!(!mover(&world).await.abort().await.unwrap());
    begin_moving(&world, &keyspace).await;
    assert!(mover(&world).await.abort().await.unwrap());
    world.unfollow("me", "a").await;
    assert!(mover(&world).await.run(&keyspace.settings, drop).await.unwrap_err().to_string().contains("drop it"));
    assert!(!is_frozen(&world).await);
    assert_eq!(mover(&world).await.run(&Keyspace::new().await.settings, drop).await.unwrap(), Some(2));
}
