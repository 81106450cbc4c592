//! Live events. One commit holds the ids and one row of deltas, for all the requests that arrived together.

use chrono::{DateTime, Utc};
use fanfare_platform::{
    Actor, Proof, Result, audit::Entry, background::Follower, can, monitor::Meter, shared_commit::SharedWork,
};
use fanfare_types::{
    Problem,
    ranking::{BatchOutcome, EventBatch},
};
use sqlx::PgConnection;

use super::{
    batch::{Batch, deltas_of, new_facts},
    event_ids,
    refusals::{self, Refused},
};
use crate::{
    Ranking,
    store::inbox::{self, Sequencer},
};

impl Ranking {
    /// Durable on return. One bad event does not stop the others.
    pub async fn count_events(&self, proof: Proof<can::WriteEvents>, sent: EventBatch) -> Result<BatchOutcome> {
        let batch = self.read_events(sent.events.checked("events")?, false).await?;
        let request = Request { batch, sent, sender: proof.actor().clone(), received_at: self.platform.now() };
        let outcome = self.events.submit(&proof, request).await?;
        self.platform.count(Meter::Events, outcome.accepted);
        self.platform.wake(Sequencer::NAME);
        Ok(outcome)
    }
}

pub struct CountEvents;

pub struct Request {
    batch: Batch,
    sent: EventBatch,
    sender: Actor,
    received_at: DateTime<Utc>,
}

impl SharedWork for CountEvents {
    type Input = Request;
    type Answer = BatchOutcome;

    async fn apply(&self, db: &mut PgConnection, requests: &[&Request]) -> Result<Vec<Result<BatchOutcome, Problem>>> {
        let Some(now) = requests.iter().map(|request| request.received_at).max() else { return Ok(Vec::new()) };
        let facts: Vec<_> = requests.iter().flat_map(|request| request.batch.facts()).collect();
        let verdicts = event_ids::remember(db, &facts, Some(now + event_ids::LIFETIME)).await?;
        inbox::append(db, &deltas_of(&new_facts(&facts, &verdicts))).await?;

        let mut verdicts = verdicts.into_iter();
        let outcomes: Vec<_> = requests.iter().map(|request| request.batch.outcome(&mut verdicts)).collect();
        let mut refused = Vec::new();
        for (request, outcome) in requests.iter().zip(&outcomes) {
            let (entries, sender) = (request.sent.events.checked("events")?, request.sender.name());
            refused.extend(outcome.rejected.iter().map(|why| Refused { entry: &entries[why.index], why, sender }));
        }
        refusals::record(db, &refused, now).await?;
        Ok(outcomes.into_iter().map(Ok).collect())
    }

    fn audit_entry(request: &Request) -> Entry {
        Entry::new("events.count", "").after(request.batch.0.len())
    }

    fn size(request: &Request) -> usize {
        request.batch.0.len()
    }
}
