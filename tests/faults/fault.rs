//! The faults. Each is undone before it returns.

use std::time::Duration;

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use tokio::time::sleep;

use crate::fleet::Fleet;
use crate::probes::{require_refusals, require_service};
use crate::run::Run;

/// Either side of the three seconds after which workers give up on the cached feeds.
const LONGEST_MILLISECONDS: u64 = 4500;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    KillWeb,
    KillWorker,
    KillEveryProcess,
    RestartPostgres,
    KillPostgres,
    FreezePostgres,
    FlushRedis,
    FreezeRedis,
    KillRedis,
    RewindRedis,
    StarveRedis,
    RestartCassandra,
    RebalanceKafka,
}

use Fault::*;

impl Fault {
    pub fn kinds_for(fleet: &Fleet) -> Vec<Self> {
        let mut kinds = vec![KillWeb, KillWorker, KillEveryProcess, RestartPostgres, KillPostgres, FreezePostgres];
        kinds.extend([FlushRedis, FreezeRedis, KillRedis, RewindRedis, StarveRedis]);
        kinds.extend(fleet.cassandra.as_ref().map(|_| RestartCassandra));
        kinds.extend(fleet.kafka.as_ref().map(|_| RebalanceKafka));
        kinds
    }

    pub async fn inflict(self, run: &Run, fleet: &mut Fleet, rng: &mut StdRng) {
        let victims = match self {
            KillWeb => vec![rng.random_range(0..2)],
            KillWorker => vec![rng.random_range(2..4)],
            KillEveryProcess => vec![0, 1, 2, 3],
            // Sometimes a worker dies as well.
            _ => Vec::from_iter(rng.random_bool(0.2).then(|| rng.random_range(2..4))),
        };
        let killing = async {
            for &victim in &victims {
                fleet.processes[victim].kill().await;
            }
        };
        let (stores, duration) = (&fleet.stores, Duration::from_millis(rng.random_range(0..LONGEST_MILLISECONDS)));
        let (postgres, node) = (&stores.postgres, stores.redis.nodes.choose(rng).unwrap());
        let outage = async {
            match self {
                KillWeb | KillWorker | KillEveryProcess => sleep(duration / 2).await,
                RestartPostgres | KillPostgres => {
                    if matches!(self, KillPostgres) {
                        postgres.kill().await
                    } else {
                        postgres.stop().await
                    }
                    tokio::join!(require_refusals(run, self), sleep(duration / 2));
                    postgres.start().await;
                }
                FreezePostgres => {
                    let _frozen = postgres.freeze().await;
                    require_refusals(run, self).await;
                }
                FlushRedis => {
                    for _ in 0..5 {
                        stores.flush_redis().await;
                        sleep(duration / 10).await;
                    }
                }
                FreezeRedis => {
                    let _frozen = node.freeze();
                    tokio::join!(require_service(run), sleep(duration));
                }
                KillRedis => {
                    node.kill().await;
                    tokio::join!(require_service(run), sleep(duration));
                    node.start().await;
                }
                // It is back at once, so that only the check of its identity keeps the old feeds from being read.
                RewindRedis => {
                    node.save_snapshot().await;
                    sleep(Duration::from_secs(1) + duration / 4).await;
                    run.settle().await;
                    node.kill().await;
                    node.start_from_snapshot().await;
                }
                // First it refuses every write, and then it evicts all that it is given.
                StarveRedis => {
                    for policy in ["noeviction", "allkeys-lru"] {
                        node.tell(&["CONFIG", "SET", "maxmemory-policy", policy, "maxmemory", "1"]).await;
                        tokio::join!(require_service(run), sleep(duration));
                    }
                    node.tell(&["CONFIG", "SET", "maxmemory", "128mb"]).await;
                }
                RestartCassandra => fleet.cassandra.as_ref().unwrap().restart().await,
                RebalanceKafka => fleet.kafka.as_ref().unwrap().rebalance().await,
            }
        };
        tokio::join!(killing, outage);
        stores.redis.await_service().await;
        for victim in victims {
            fleet.processes[victim].restart().await;
        }
        run.count(format!("faults: {self:?}"), 1);
    }
}
