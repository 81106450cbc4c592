//! Idempotency keys.
//!
//! An operation inserts its key when it begins, and the answer when it commits. So the work and the memory of it
//! are one commit, and a concurrent repeat waits on the uncommitted row.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_types::Problem;
use serde::Serialize;
use sqlx::PgConnection;

use crate::{
    Error, Platform, Result,
    secret::{Hash, hash},
};

pub const LIFETIME: TimeDelta = TimeDelta::days(7);
pub const MAX_KEY_BYTES: usize = 255;

#[derive(Clone, Debug)]
pub struct IdempotencyKey {
    pub(crate) key: Hash,
    body: Hash,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredAnswer {
    pub status: u16,
    pub json: String,
}

impl IdempotencyKey {
    pub fn new(path: &str, key: &[u8], body: &[u8]) -> Result<Self, Problem> {
        if !(1..=MAX_KEY_BYTES).contains(&key.len()) {
            return Err(Problem::invalid("Idempotency-Key", format!("a key holds 1 to {MAX_KEY_BYTES} bytes")));
        }
        Ok(Self { key: hash([path.as_bytes(), b"\0", key].concat()), body: hash(body) })
    }
}

impl StoredAnswer {
    pub(crate) fn success(answer: &impl Serialize) -> Result<Self> {
        Ok(Self { status: 200, json: serde_json::to_string(answer)? })
    }

    fn refusal(problem: &Problem) -> Result<Self> {
        Ok(Self { status: problem.status, json: serde_json::to_string(problem)? })
    }
}

impl Platform {
    /// Makes a refusal the key's answer; it changed nothing, so it has no commit of its own to share.
    /// If the key has an answer already, that one stands, and comes back as [`Error::Replayed`].
    pub async fn remember_refusal(&self, key: &IdempotencyKey, problem: &Problem) -> Result<()> {
        let mut transaction = self.db().begin().await?;
        reserve(&mut transaction, &[key], self.now()).await?.into_iter().collect::<Result<()>>()?;
        store(&mut transaction, &[(key, StoredAnswer::refusal(problem)?, None)]).await?;
        Ok(transaction.commit().await?)
    }
}

/// Removes the answers whose audit entry is about this user: they can hold the user's posts and mail.
pub async fn forget_user(db: &mut PgConnection, user_id: &str) -> Result<()> {
    sqlx::query!("delete from idempotent_answers where user_id = $1", user_id).execute(db).await?;
    Ok(())
}

/// For each of the distinct `keys`: `Ok` if this transaction now holds it, or else what to answer instead.
pub(crate) async fn reserve(
    db: &mut PgConnection,
    keys: &[&IdempotencyKey],
    now: DateTime<Utc>,
) -> Result<Vec<Result<()>>> {
    let (hashes, bodies): (Vec<_>, Vec<_>) = keys.iter().map(|key| (key.key.to_vec(), key.body.to_vec())).unzip();
    // In order of key, so that two batches cannot wait for each other.
    let reserved = sqlx::query!(
        "insert into idempotent_answers (key, body_hash, created_at)
         select key, body_hash, $3 from unnest($1::bytea[], $2::bytea[]) as new (key, body_hash) order by key
         on conflict do nothing",
        &hashes,
        &bodies,
        now,
    )
    .execute(&mut *db)
    .await?;
    let mut earlier = HashMap::new();
    if reserved.rows_affected() < keys.len() as u64 {
        let rows = sqlx::query!(
            r#"select key, body_hash, status as "status!", answer as "answer!"
               from idempotent_answers where key = any($1) and status is not null"#,
            &hashes,
        )
        .fetch_all(db)
        .await?;
        earlier.extend(rows.into_iter().map(|row| (row.key.clone(), row)));
    }
    let outcome = |key: &&IdempotencyKey| match earlier.remove(&key.key[..]) {
        None => Ok(()),
        Some(row) if row.body_hash == key.body => {
            Err(Error::Replayed(StoredAnswer { status: row.status as u16, json: row.answer }))
        }
        Some(_) => {
            Err(Problem::new(422, "idempotency_key_reused", "this Idempotency-Key was used with another body").into())
        }
    };
    Ok(keys.iter().map(outcome).collect())
}

/// Each answer comes with the id of the user whom it is about, if any.
pub(crate) async fn store(
    db: &mut PgConnection,
    answers: &[(&IdempotencyKey, StoredAnswer, Option<String>)],
) -> Result<()> {
    let keys: Vec<_> = answers.iter().map(|(key, ..)| key.key.to_vec()).collect();
    let statuses: Vec<_> = answers.iter().map(|(_, answer, _)| answer.status as i16).collect();
    let bodies: Vec<_> = answers.iter().map(|(_, answer, _)| answer.json.as_str()).collect();
    let users: Vec<_> = answers.iter().map(|(.., user)| user.as_deref()).collect();
    sqlx::query!(
        "update idempotent_answers set status = new.status, answer = new.answer, user_id = new.user_id
         from unnest($1::bytea[], $2::smallint[], $3::text[], $4::text[]) as new (key, status, answer, user_id)
         where idempotent_answers.key = new.key and idempotent_answers.key = any($1)",
        &keys,
        &statuses,
        &bodies as &[&str],
        &users as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Gives keys up as a rollback would, where the transaction goes on for others.
pub(crate) async fn release(db: &mut PgConnection, keys: &[&IdempotencyKey]) -> Result<()> {
    let keys: Vec<_> = keys.iter().map(|key| key.key.to_vec()).collect();
    sqlx::query!("delete from idempotent_answers where key = any($1)", &keys).execute(db).await?;
    Ok(())
}
