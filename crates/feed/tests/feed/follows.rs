use fanfare_platform::{Error, Proof};
use fanfare_types::{
    PageRequest,
    feed::{Follow, FollowBatch, MAX_FOLLOWING},
};
use futures::future::join_all;

use crate::world::{World, code, user};

fn batch(edges: &[(&str, &str)]) -> FollowBatch {
    FollowBatch {
        follows: edges.iter().map(|(from, to)| Follow { follower: user(from), followee: user(to) }).collect(),
    }
}

#[tokio::test]
async fn repeats_count_once() {
    let world = World::start().await;
    world.register(["a", "b"]).await;
    let saved = world.feed.follow_batch(Proof::system(), batch(&[("a", "b"), ("a", "b"), ("a", "a")])).await.unwrap();
    assert_eq!((saved.created, saved.duplicates), (2, 1));
    world.feed.follow(Proof::system(), &user("a"), &user("b")).await.unwrap();
    assert_eq!((world.counts("a").await, world.counts("b").await), ((1, 2), (1, 0)));
    world.unfollow("a", "b").await;
    world.unfollow("a", "b").await;
    assert_eq!((world.counts("a").await, world.counts("b").await), ((1, 1), (0, 0)));
}

#[tokio::test]
async fn a_batch_with_an_unknown_user_is_refused_whole_and_names_the_entry() {
    let world = World::start().await;
    world.register(["a", "b", "gone"]).await;
    world.delete_user("gone").await;
    for missing in ["nobody", "gone"] {
        let refusal = world.feed.follow_batch(Proof::system(), batch(&[("a", "b"), ("b", missing)])).await;
        let Err(Error::Refused(problem)) = refusal else { panic!("{refusal:?}") };
        assert_eq!((problem.code.as_str(), problem.field.as_deref()), ("unknown_user", Some("follows[1].followee")));
        assert_eq!(code(world.feed.follow(Proof::system(), &user("a"), &user(missing)).await), "user_not_found");
    }
    assert_eq!(world.counts("b").await, (0, 0));
}

#[tokio::test]
async fn a_user_follows_up_to_the_limit_and_reads_them_all() {
    let world = World::start().await;
    world.connect(&(0..MAX_FOLLOWING).map(|number| ("me", format!("a{number:05}"))).collect::<Vec<_>>()).await;
    world.register(["extra"]).await;
    assert_eq!(code(world.feed.follow(Proof::system(), &user("me"), &user("extra")).await), "too_many_follows");
    assert_eq!(code(world.feed.follow_batch(Proof::system(), batch(&[("me", "extra")])).await), "too_many_follows");
    world.feed.follow(Proof::system(), &user("me"), &user("a00000")).await.unwrap();
    world.post("a09999", "last").await;
    assert_eq!(world.feed_of("me").await, ["last"]);
}

#[tokio::test]
async fn crossing_batches_neither_deadlock_nor_miscount() {
    let world = World::start().await;
    let ids: Vec<_> = (0..40).map(|number| format!("u{number}")).collect();
    world.register(&ids).await;
    let mut edges: Vec<_> = ids.iter().flat_map(|from| ids.iter().map(move |to| (&**from, &**to))).collect();
    let batches = (0..8).map(|_| {
        edges.rotate_left(197);
        edges.reverse();
        world.feed.follow_batch(Proof::system(), batch(&edges[..1200]))
    });
    let created: u64 = join_all(batches).await.into_iter().map(|saved| saved.unwrap().created).sum();
    let rest = world.feed.follow_batch(Proof::system(), batch(&edges)).await.unwrap().created;
    assert_eq!((created + rest, world.counts("u7").await), (1600, (40, 40)));
}

#[tokio::test]
async fn lists_have_full_pages_of_live_accounts() {
    let world = World::start().await;
    world.connect(&(0..12).map(|number| (format!("f{number:02}"), "star")).collect::<Vec<_>>()).await;
    for number in 1..9 {
        world.delete_user(&format!("f{number:02}")).await;
    }
    let page = async |cursor| {
        let request = PageRequest { limit: Some(2), cursor };
        let page = world.feed.followers(Proof::system(), &user("star"), request).await.unwrap();
        (page.items.into_iter().map(|user| user.id.into_string()).collect::<Vec<_>>(), page.next_cursor)
    };
    let (first, cursor) = page(None).await;
    assert_eq!(first, ["f00", "f09"]);
    assert_eq!(page(cursor).await, (vec!["f10".to_owned(), "f11".to_owned()], None));
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_follows_and_unfollows_leave_the_counts_true() {
    let world = World::start().await;
    let (other, fans) = (world.another_process().await, ["f1", "f2", "f3"]);
    world.register(fans.iter().chain(&["star"])).await;
    for round in 0..12 {
        let changes = (0..12).map(async |number| {
            let (feed, fan) = (if number % 2 == 0 { &world.feed } else { &other.feed }, user(fans[number % 3]));
            match (number / 3 + round) % 3 {
                0 => feed.unfollow(Proof::system(), &fan, &user("star")).await.unwrap(),
                _ => feed.follow(Proof::system(), &fan, &user("star")).await.unwrap(),
            }
        });
        join_all(changes).await;
        let on_return = world.followers_of("star", 2).await;
        world.settle().await;
        assert_eq!(world.followers_of("star", 2).await, on_return);
        assert_eq!(world.counts("star").await, (on_return.len() as i64, 0));
        for fan in fans {
            let following = world.feed.following(Proof::system(), &user(fan), PageRequest::default()).await.unwrap();
            let wanted = i64::from(on_return.iter().any(|follower| follower == fan));
            assert_eq!((world.counts(fan).await.1, following.items.len() as i64), (wanted, wanted));
        }
    }
}
