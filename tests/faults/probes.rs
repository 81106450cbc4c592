//! What must hold while a store is away, and once it is back.

use std::time::Instant;

use fanfare_testing::eventually;
use futures::future::join_all;
use serde_json::json;

use crate::caller::Call;
use crate::fault::Fault;
use crate::fleet::Fleet;
use crate::run::Run;

/// They touch nothing that the load keeps a record of.
fn calls() -> [Call; 5] {
    let id = rand::random::<u64>();
    [
        Call::get("/v1/users/user0/feed"),
        Call::get("/v1/users/user0/mail?peek=true"),
        Call::post("/v1/users", json!({"users": [{"id": "probe"}]})),
        Call::post("/v1/posts", json!({"author": "loner", "body": "Anyone?"})),
        Call::post("/v1/events", json!({"events": [{"id": id, "type": "PRODUCT_VIEWED", "product": "probe"}]})),
    ]
}

/// Postgres stays away until this returns, so a call that waited for it would be reported as hanging.
pub async fn require_refusals(run: &Run, fault: Fault) {
    let began = Instant::now();
    for web in &run.webs {
        let is_noticed = async || (web.get("/readyz").await.status == 503).then_some(());
        eventually("a web process notices that Postgres is away", is_noticed).await;
    }
    let noticed = began.elapsed();
    require_status(run, 503, "while Postgres is away the API answers 503").await;
    println!(
        "         {fault:?} was noticed in {noticed:.1?}, and the refusals took {:.1?}",
        began.elapsed() - noticed
    );
}

pub async fn require_service(run: &Run) {
    require_status(run, 200, "while Redis is away the API serves").await;
}

pub async fn await_recovery(run: &Run, fleet: &Fleet) {
    for process in &fleet.processes {
        eventually("every process is ready", async || (process.get("/readyz").await.status == 200).then_some(())).await;
    }
    for web in &run.webs {
        let has_cache = async || (web.get("/v1/status").await.body["cache_available"] == true).then_some(());
        eventually("the cache is back in use", has_cache).await;
        let has_graph = async || (web.get("/v1/users/user0/following").await.status == 200).then_some(());
        eventually("the graph is read again", has_graph).await;
    }
    run.settle().await;
}

async fn require_status(run: &Run, wanted: u16, rule: &'static str) {
    let ask = async |web, call: Call| {
        let answer = run.send_to(web, &call).await;
        run.require(answer.as_ref().is_some_and(|it| it.status == wanted), rule, || format!("{call:?}: {answer:?}"));
    };
    join_all(run.webs.iter().flat_map(|web| calls().map(|call| ask(web, call)))).await;
}
