use fanfare_testing::TestStores;

use crate::world::World;

#[tokio::test]
async fn purges_that_take_turns_count_each_follow_once() {
    for has_workers in [false, true] {
        let mut world = World::without_workers(TestStores::start().await).await;
        if has_workers {
            world.start_workers();
        }
        let users = ["gone1", "kept1", "gone2", "kept2"];
        world.connect(&users.iter().flat_map(|from| users.map(|to| (*from, to))).collect::<Vec<_>>()).await;
        world.post("gone1", "unwanted").await;
        world.post("kept2", "wanted").await;
        assert_eq!(world.feed_of("kept1").await, ["wanted", "unwanted"]);

        let (mut waiting, mut removed) = (vec!["gone1", "gone2"], 0);
        while let Some(user) = waiting.pop() {
            let rows = world.purge_step(user, 1).await;
            removed += rows;
            if rows > 0 {
                waiting.insert(0, user);
            }
            if has_workers {
                world.settle().await;
            }
        }
        assert_eq!((removed, world.counts("kept1").await, world.counts("gone1").await), (12, (2, 2), (0, 0)));
        assert_eq!(world.followers_of("kept2", 10).await, ["kept1", "kept2"]);
        assert_eq!(world.feed_of("kept1").await, ["wanted"]);
    }
}
