use fanfare_platform::{
    Error, Proof, Result,
    audit::Entry,
    can,
    shared_commit::{SharedCommit, SharedWork},
};
use fanfare_types::Problem;
use futures::future::join_all;
use sqlx::PgConnection;

use crate::{add_number, keyed, numbers, start};

/// Stores numbers. It refuses a negative one, and 0 makes the whole statement fail.
struct Store;

impl SharedWork for Store {
    type Input = i64;
    type Answer = i64;

    async fn apply(&self, db: &mut PgConnection, inputs: &[&i64]) -> Result<Vec<Result<i64, Problem>>> {
        let mut answers = Vec::new();
        for &&value in inputs {
            if value < 0 {
                answers.push(Err(Problem::invalid("value", "negative")));
                continue;
            }
            sqlx::query("select 1 / $1").bind(value).execute(&mut *db).await?;
            add_number(&mut *db, value).await?;
            answers.push(Ok(value));
        }
        Ok(answers)
    }

    fn audit_entry(input: &i64) -> Entry {
        Entry::new("number.add", input)
    }

    fn size(input: &i64) -> usize {
        input.unsigned_abs() as usize
    }
}

#[tokio::test]
async fn concurrent_writes_share_transactions() {
    let (_stores, platform) = start().await;
    let (shared, proof) = (SharedCommit::new(platform.clone(), Store), Proof::<can::WriteEvents>::system());
    let answers = join_all((1..=100).map(|value| shared.submit(&proof, value))).await;
    assert_eq!(answers.into_iter().map(Result::unwrap).collect::<Vec<_>>(), numbers(&platform).await);
    let commits = sqlx::query_scalar::<_, i64>("select count(distinct xmin::text) from numbers");
    assert!(commits.fetch_one(platform.db()).await.unwrap() < 10);
}

#[tokio::test]
async fn a_bad_input_fails_alone() {
    let (_stores, platform) = start().await;
    let (shared, proof) = (SharedCommit::new(platform.clone(), Store), Proof::<can::WriteEvents>::system());
    let answers = join_all([1, -1, 2, 0, 3].map(|value| shared.submit(&proof, value))).await;
    assert!(matches!(answers[..], [Ok(1), Err(Error::Refused(_)), Ok(2), Err(Error::Internal(_)), Ok(3)]));
    assert_eq!(numbers(&platform).await, [1, 2, 3]);
}

#[tokio::test]
async fn writes_past_the_room_for_waiting_rows_are_refused_until_there_is_room_again() {
    let (_stores, platform) = start().await;
    let (shared, proof) = (SharedCommit::new(platform.clone(), Store), Proof::<can::WriteEvents>::system());
    let answers = join_all([150_000, 60_000, 1].map(|value| shared.submit(&proof, value))).await;
    assert!(matches!(&answers[..], [Ok(150_000), Err(Error::Refused(Problem { status: 429, .. })), Ok(1)]));
    shared.submit(&proof, 60_000).await.unwrap();
    assert_eq!(numbers(&platform).await, [1, 60_000, 150_000]);
}

#[tokio::test]
async fn repeats_of_a_key_are_replayed_even_within_one_batch() {
    let (_stores, platform) = start().await;
    let shared = SharedCommit::new(platform.clone(), Store);
    let answers = join_all([1, 1, 2, -1, 1, 2, -1].map(async |value: i64| {
        let proof = keyed(&value.to_string(), "").proof::<can::WriteEvents>().unwrap();
        shared.submit(&proof, value).await
    }))
    .await;
    let count = |is: fn(&Error) -> bool| answers.iter().filter(|answer| answer.as_ref().is_err_and(is)).count();
    assert_eq!((count(|it| matches!(it, Error::Replayed(_))), count(|it| matches!(it, Error::Refused(_)))), (3, 2));
    assert_eq!(numbers(&platform).await, [1, 2]);
}
