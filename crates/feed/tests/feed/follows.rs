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

async fn counts(world: &World, id: &str) -> (i64, i64) {
    let standing = world.feed.standings(&Proof::system(), &[world.key_of(id).await]).await.unwrap().remove(0);
    (standing.followers, standing.following)
}

#[tokio::test]
async fn repeats_count_once() {
    let world = World::start().await;
    world.register(["a", "b"]).await;
    let saved = world.feed.follow_batch(Proof::system(), batch(&[("a", "b"), ("a", "b"), ("a", "a")])).await.unwrap();
    assert_eq!((saved.created, saved.duplicates), (2, 1));
    world.feed.follow(Proof::system(), &user("a"), &user("b")).await.unwrap();
    assert_eq!((counts(&world, "a").await, counts(&world, "b").await), ((1, 2), (1, 0)));
    world.unfollow("a", "b").await;
    world.unfollow("a", "b").await;
    assert_eq!((counts(&world, "a").await, counts(&world, "b").await), ((1, 1), (0, 0)));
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
    assert_eq!(counts(&world, "b").await, (0, 0));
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
    assert_eq!((created + rest, counts(&world, "u7").await), (1600, (40, 40)));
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
