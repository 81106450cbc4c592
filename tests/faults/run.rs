//! What all parts of one run share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use fanfare_testing::{ApiClient, TestKafka};
use rand::{SeedableRng, rngs::StdRng};

use crate::caller::{Call, Caller};
use crate::fleet::Fleet;

const FINDINGS_SHOWN_PER_RULE: usize = 5;

pub struct Run {
    pub webs: [ApiClient; 2],
    pub kafka: Option<Rc<TestKafka>>,
    /// `idle` has said that all work from before this moment shows in reads.
    pub settled: Cell<Instant>,
    seed: u64,
    is_loading: Cell<bool>,
    tally: RefCell<BTreeMap<String, usize>>,
    findings: RefCell<BTreeMap<&'static str, Vec<String>>>,
}

impl Run {
    pub fn new(seed: u64, fleet: &Fleet) -> Self {
        Self {
            webs: [0, 1].map(|web| fleet.processes[web].client()),
            kafka: fleet.kafka.clone(),
            settled: Cell::new(Instant::now()),
            seed,
            is_loading: Cell::new(true),
            tally: RefCell::default(),
            findings: RefCell::default(),
        }
    }

    pub fn rng(&self, name: &str) -> StdRng {
        StdRng::seed_from_u64(name.bytes().fold(self.seed, |mixed, byte| mixed.wrapping_mul(257) ^ u64::from(byte)))
    }

    pub fn caller(&self, name: &str) -> Caller<'_> {
        Caller { run: self, rng: self.rng(name) }
    }

    pub fn is_loading(&self) -> bool {
        self.is_loading.get()
    }

    pub fn end_load(&self) {
        self.is_loading.set(false);
    }

    pub async fn follow_idle(&self) {
        let mut caller = self.caller("idle");
        while caller.rest(200).await {
            self.ask_for_idle(&mut caller).await;
        }
    }

    /// Returns once all that has been acknowledged shows in reads.
    pub async fn settle(&self) {
        let (began, mut caller) = (Instant::now(), self.caller("settle"));
        while self.settled.get() < began {
            let status = self.ask_for_idle(&mut caller).await;
            assert!(began.elapsed() < Duration::from_secs(180), "idle does not come: {status}");
        }
    }

    pub fn count(&self, what: impl Into<String>, how_many: usize) {
        *self.tally.borrow_mut().entry(what.into()).or_default() += how_many;
    }

    /// A broken rule ends the faults but not the checks, so that the report is whole.
    pub fn require(&self, holds: bool, rule: &'static str, evidence: impl FnOnce() -> String) {
        if !holds {
            self.findings.borrow_mut().entry(rule).or_default().push(evidence());
        }
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.borrow().is_empty()
    }

    pub fn conclude(&self) {
        self.tally.borrow().iter().for_each(|(what, how_many)| println!("{how_many:8} {what}"));
        for (rule, evidence) in self.findings.borrow().iter() {
            println!("BROKEN {} times: {rule}", evidence.len());
            evidence.iter().take(FINDINGS_SHOWN_PER_RULE).for_each(|evidence| println!("    {evidence}"));
        }
        assert!(!self.has_findings(), "rules were broken with FAULTS_SEED={}", self.seed);
    }

    async fn ask_for_idle(&self, caller: &mut Caller<'_>) -> serde_json::Value {
        let asked_at = Instant::now();
        let status = caller.insist(&Call::get("/v1/status?wait=10")).await.success();
        if status["idle"] == true {
            self.settled.set(self.settled.get().max(asked_at));
        }
        status
    }
}
