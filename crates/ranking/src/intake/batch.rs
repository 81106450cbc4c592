//! A batch between reading its entries and answering for each.

use fanfare_platform::Result;
use fanfare_types::ranking::{BatchOutcome, Rejection};
use serde_json::value::RawValue;

use super::event_ids::Verdict;
use crate::{
    Ranking,
    rules::entry::{self, Circumstances, Fact, Fault},
    store::{Delta, merged},
};

/// What each entry was read as.
pub struct Batch(pub Vec<Result<Fact, Fault>>);

impl Ranking {
    pub(super) async fn read_events(&self, entries: &[Box<RawValue>], needs_time: bool) -> Result<Batch> {
        let built_in = Circumstances { now: self.platform.now(), needs_time, metrics: &[] };
        let mut read: Vec<_> = entries.iter().map(|entry| entry::read_event(entry, built_in)).collect();
        // Only an event of another type is worth asking Postgres for the custom metrics.
        let is_custom =
            |read: &Result<Fact, Fault>| read.as_ref().is_err_and(|fault| fault.code == entry::UNKNOWN_TYPE);
        if read.iter().any(is_custom) {
            let settings = self.mirror.current().await?.settings;
            for (read, entry) in read.iter_mut().zip(entries).filter(|(read, _)| is_custom(read)) {
                *read = entry::read_event(entry, Circumstances { metrics: &settings.metrics, ..built_in });
            }
        }
        Ok(Batch(read))
    }
}

impl Batch {
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.0.iter().flatten()
    }

    /// Takes one verdict for each fact.
    pub fn outcome(&self, verdicts: &mut impl Iterator<Item = Verdict>) -> BatchOutcome {
        let mut outcome = BatchOutcome::default();
        for (index, read) in self.0.iter().enumerate() {
            let mut reject = |code: &str, detail: &str| {
                outcome.rejected.push(Rejection { index, code: code.to_owned(), detail: detail.to_owned() });
            };
            match read.as_ref().map(|_| verdicts.next().expect("each fact has a verdict")) {
                Ok(Verdict::New) => outcome.accepted += 1,
                Ok(Verdict::Duplicate) => outcome.duplicates += 1,
                Ok(Verdict::Conflict) => reject("id_conflict", "this was counted before, with other amounts"),
                Err(fault) => reject(fault.code, &fault.detail),
            }
        }
        outcome
    }
}

pub fn new_facts<'a>(facts: &[&'a Fact], verdicts: &[Verdict]) -> Vec<&'a Fact> {
    facts.iter().zip(verdicts).filter(|(_, verdict)| **verdict == Verdict::New).map(|(fact, _)| *fact).collect()
}

pub fn deltas_of<'a>(facts: &[&'a Fact]) -> Vec<Delta<&'a str>> {
    merged(facts.iter().flat_map(|fact| {
        fact.amounts.iter().map(|(metric, amount)| Delta(fact.product.as_str(), fact.slot, *metric, *amount))
    }))
}
