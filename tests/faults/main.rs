//! Mixed load at two web and two worker processes, while they and their stores are killed, frozen and starved.
//!
//! The load keeps a record of what was acknowledged and what is in doubt. Each read is judged by that record as it
//! comes, and everything again at the end. The seed fixes the faults and each caller's choices, but not their timing.
//!
//! | Variable | Default | |
//! | --- | --- | --- |
//! | `FAULTS_SEED` | 1 | |
//! | `FAULTS_COUNT` | each kind once | |
//! | `FAULTS_GRAPH` | `cassandra` | or `postgres` |
//! | `FAULTS_REDIS` | `cluster` | or `single` |
//! | `FANFARE_BIN` | this build | such as a release build |
#![allow(clippy::unwrap_used)]

mod caller;
mod events;
mod fact;
mod fault;
mod feeds;
mod fleet;
mod mail;
mod probes;
mod run;

use std::env;
use std::time::Instant;

use rand::seq::SliceRandom;

use crate::events::Events;
use crate::fault::Fault;
use crate::feeds::Feeds;
use crate::fleet::Fleet;
use crate::mail::Mail;
use crate::run::Run;

#[tokio::test(flavor = "multi_thread")]
async fn what_was_acknowledged_holds_through_faults() {
    let mut fleet =
        Fleet::start(chooses("FAULTS_GRAPH", "cassandra", "postgres"), chooses("FAULTS_REDIS", "cluster", "single"))
            .await;
    let run = Run::new(number("FAULTS_SEED").unwrap_or(1), &fleet);
    let (events, feeds, mail) = (Events::new(&run), Feeds::prepare(&run).await, Mail::prepare(&run).await);
    run.settle().await;

    let faults = async {
        inflict_faults(&run, &mut fleet, &feeds).await;
        run.end_load();
    };
    tokio::join!(faults, run.follow_idle(), events.load(), feeds.load(), mail.load());

    if let Some(kafka) = &run.kafka {
        kafka.consumed().await;
    }
    mail.check().await;
    feeds.check().await;
    events.check().await;
    println!("Peak memory of each process, in MB: {:?}", fleet.peak_megabytes());
    // The processes that lived through the faults answered from memory. This one has only what is stored.
    fleet.processes[0].restart().await;
    events.check_totals().await;
    run.conclude();
}

async fn inflict_faults(run: &Run, fleet: &mut Fleet, feeds: &Feeds<'_>) {
    let (mut rng, mut kinds) = (run.rng("faults"), Fault::kinds_for(fleet));
    let (began, mut caller) = (Instant::now(), run.caller("recovery"));
    for number in 0..number("FAULTS_COUNT").map_or(kinds.len(), |count| count as usize) {
        if number.is_multiple_of(kinds.len()) {
            kinds.shuffle(&mut rng);
        }
        // Also builds every cached feed, so that the fault has something to spoil.
        feeds.read_all(&mut caller).await;
        if run.has_findings() {
            return;
        }
        let fault = kinds[number % kinds.len()];
        println!("{:5} s  fault {}: {fault:?}", began.elapsed().as_secs(), number + 1);
        fault.inflict(run, fleet, &mut rng).await;
        probes::await_recovery(run, fleet).await;
    }
}

fn number(variable: &str) -> Option<u64> {
    env::var(variable).ok().map(|value| value.parse().expect(variable))
}

fn chooses(variable: &str, default: &str, other: &str) -> bool {
    let choice = env::var(variable).unwrap_or(default.to_owned());
    assert!(choice == default || choice == other, "{variable} must be {default} or {other}");
    choice == default
}
