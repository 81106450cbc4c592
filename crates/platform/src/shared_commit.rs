//! Shared commits: small writes that arrive while one transaction is under way all go into the next.
//!
//! Nothing waits for a batch to fill, so a lone write is as quick as its own commit would be.

use std::{collections::HashSet, future::Future, sync::Arc};

use fanfare_types::{Problem, access::Ability};
use serde::Serialize;
use sqlx::PgConnection;
use tokio::sync::{Mutex, mpsc, oneshot};

use crate::{
    Error, Platform, Proof, Result,
    audit::Entry,
    idempotency::{self, IdempotencyKey, StoredAnswer},
};

/// With two, one batch is written while the other waits for the disk.
const COMMITTERS: usize = 2;
const MAX_WAITING_WRITES: usize = 4096;
const MAX_BATCH_SIZE: usize = 10_000;
const ATTEMPTS_AFTER_DEADLOCK: usize = 3;

/// A kind of write that can be done for many callers at once.
pub trait SharedWork: Send + Sync + 'static {
    type Input: Send + Sync + 'static;
    type Answer: Serialize + Send + Sync + 'static;

    /// Gives one outcome per input, in order. A refused input must leave nothing behind, since the others commit.
    /// Batches run concurrently, so rows should be locked in one fixed order.
    fn apply(
        &self,
        db: &mut PgConnection,
        inputs: &[&Self::Input],
    ) -> impl Future<Output = Result<Vec<Result<Self::Answer, Problem>>>> + Send;

    /// The audit entry for when staff do this.
    fn audit_entry(input: &Self::Input) -> Entry;

    /// About how many rows an input writes.
    fn size(_: &Self::Input) -> usize {
        1
    }
}

pub struct SharedCommit<W: SharedWork> {
    committer: Arc<Committer<W>>,
    queue: mpsc::Sender<Write<W>>,
}

impl<W: SharedWork> SharedCommit<W> {
    pub fn new(platform: Platform, work: W) -> Self {
        let (queue, waiting) = mpsc::channel(MAX_WAITING_WRITES);
        let waiting = Mutex::new(Waiting { queue: waiting, held_back: None });
        let committer = Arc::new(Committer { platform, work, waiting });
        for _ in 0..COMMITTERS {
            tokio::spawn(committer.clone().run());
        }
        Self { committer, queue }
    }

    /// Returns once the write is durable.
    pub async fn submit<P: Ability>(&self, proof: &Proof<P>, input: W::Input) -> Result<W::Answer> {
        if proof.is_audited() {
            let mut change = self.committer.platform.begin(proof).await?;
            let answer = self.committer.work.apply(change.db(), &[&input]).await?.pop().ok_or_else(no_answer)??;
            return change.commit(W::audit_entry(&input), answer).await;
        }
        let (reply, answer) = oneshot::channel();
        let write = Write { input, key: proof.caller().idempotency_key.clone(), reply };
        self.queue.try_send(write).map_err(|_| Problem::too_fast(1, "too many writes are waiting for the database"))?;
        answer.await.map_err(|_| no_answer())?
    }
}

struct Write<W: SharedWork> {
    input: W::Input,
    key: Option<IdempotencyKey>,
    reply: oneshot::Sender<Result<W::Answer>>,
}

struct Waiting<W: SharedWork> {
    queue: mpsc::Receiver<Write<W>>,
    held_back: Option<Write<W>>,
}

impl<W: SharedWork> Waiting<W> {
    async fn next_batch(&mut self) -> Option<Vec<Write<W>>> {
        let mut next = match self.held_back.take() {
            None => Some(self.queue.recv().await?),
            held_back => held_back,
        };
        let (mut batch, mut size, mut keys) = (Vec::new(), 0, HashSet::new());
        while let Some(write) = next {
            let is_repeat = write.key.as_ref().is_some_and(|key| !keys.insert(key.key));
            if is_repeat || size >= MAX_BATCH_SIZE {
                self.held_back = Some(write);
                break;
            }
            size += W::size(&write.input);
            batch.push(write);
            next = self.queue.try_recv().ok();
        }
        Some(batch)
    }
}

struct Committer<W: SharedWork> {
    platform: Platform,
    work: W,
    waiting: Mutex<Waiting<W>>,
}

impl<W: SharedWork> Committer<W> {
    async fn run(self: Arc<Self>) {
        loop {
            let Some(batch) = self.waiting.lock().await.next_batch().await else { return };
            // In a task of its own, so that a panic fails one batch and not all later ones.
            let _ = tokio::spawn(self.clone().answer(batch)).await;
        }
    }

    async fn answer(self: Arc<Self>, batch: Vec<Write<W>>) {
        let mut batches = vec![batch];
        while let Some(mut batch) = batches.pop() {
            let outcomes = match self.commit_despite_deadlocks(&batch).await {
                Ok(outcomes) => outcomes,
                Err(Error::Unavailable(cause)) => {
                    batch.iter().map(|_| Err(Error::Unavailable(anyhow::anyhow!("{cause:#}")))).collect()
                }
                Err(error) if batch.len() == 1 => vec![Err(error)],
                // One input may have spoilt it for all: halve until it stands alone.
                Err(_) => {
                    batches.extend([batch.split_off(batch.len() / 2), batch]);
                    continue;
                }
            };
            for (write, outcome) in batch.into_iter().zip(outcomes) {
                let _ = write.reply.send(outcome);
            }
        }
    }

    async fn commit_despite_deadlocks(&self, batch: &[Write<W>]) -> Result<Vec<Result<W::Answer>>> {
        for _ in 0..ATTEMPTS_AFTER_DEADLOCK {
            match self.commit(batch).await {
                Err(error) if error.is_deadlock() => {}
                outcome => return outcome,
            }
        }
        self.commit(batch).await
    }

    async fn commit(&self, batch: &[Write<W>]) -> Result<Vec<Result<W::Answer>>> {
        let mut transaction = self.platform.db().begin().await?;
        let keys: Vec<_> = batch.iter().filter_map(|write| write.key.as_ref()).collect();
        let mut reserved = match keys.is_empty() {
            true => Vec::new().into_iter(),
            false => idempotency::reserve(&mut transaction, &keys, self.platform.now()).await?.into_iter(),
        };
        let admissions: Vec<Result<()>> =
            batch.iter().map(|write| write.key.as_ref().and_then(|_| reserved.next()).unwrap_or(Ok(()))).collect();
        let admitted = batch.iter().zip(&admissions).filter(|(_, admission)| admission.is_ok());
        let inputs: Vec<_> = admitted.map(|(write, _)| &write.input).collect();
        let mut answers = self.work.apply(&mut transaction, &inputs).await?.into_iter();

        let (mut outcomes, mut to_store, mut to_release) = (Vec::with_capacity(batch.len()), Vec::new(), Vec::new());
        for (write, admission) in batch.iter().zip(admissions) {
            if let Err(earlier) = admission {
                outcomes.push(Err(earlier));
                continue;
            }
            let answer = answers.next().ok_or_else(no_answer)?;
            match (&write.key, &answer) {
                (Some(key), Ok(answer)) => {
                    to_store.push((key, StoredAnswer::success(answer)?, W::audit_entry(&write.input).user_id()))
                }
                (Some(key), Err(_)) => to_release.push(key),
                (None, _) => {}
            }
            outcomes.push(answer.map_err(Error::Refused));
        }
        if !to_store.is_empty() {
            idempotency::store(&mut transaction, &to_store).await?;
        }
        if !to_release.is_empty() {
            idempotency::release(&mut transaction, &to_release).await?;
        }
        transaction.commit().await?;
        Ok(outcomes)
    }
}

fn no_answer() -> Error {
    Error::internal("a shared commit gave no answer")
}
