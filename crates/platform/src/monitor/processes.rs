//! Which processes are alive. All times are the database's, so the processes' clocks need not agree.

use std::time::{Duration, Instant};

use fanfare_types::health::{Health, Process, ProcessRole, StoreHealth};
use uuid::Uuid;

use crate::{Platform, Proof, Result, can};

pub const REPORT_INTERVAL: Duration = Duration::from_secs(3);
const SILENT_AFTER: Duration = Duration::from_secs(15);
/// Long enough to notice a process that keeps crashing.
const LISTED_WHILE_SILENT: Duration = Duration::from_secs(300);

pub struct ThisProcess {
    id: Uuid,
    host: String,
    role: ProcessRole,
    started: Instant,
}

impl ThisProcess {
    pub fn new(role: ProcessRole) -> Self {
        Self { id: Uuid::new_v4(), host: whoami::hostname().unwrap_or_default(), role, started: Instant::now() }
    }
}

impl Platform {
    /// Says that the process is alive and how it finds the stores, and writes down what it has counted.
    pub async fn report(&self, process: &ThisProcess) -> Result<()> {
        let stores = serde_json::to_value(self.check_stores().await)?;
        sqlx::query!(
            "insert into processes (id, host, pid, role, version, stores, started_at, seen_at)
             values ($1, $2, $3, $4, $5, $6, now() - make_interval(secs => $7), now())
             on conflict (id) do update set stores = excluded.stores, seen_at = excluded.seen_at",
            process.id,
            process.host,
            i64::from(std::process::id()),
            process.role.as_str(),
            env!("CARGO_PKG_VERSION"),
            stores,
            process.started.elapsed().as_secs_f64(),
        )
        .execute(self.background_db())
        .await?;
        self.flush_meters().await
    }

    /// The last report of a process that shuts down.
    pub async fn sign_off(&self, process: ThisProcess) -> Result<()> {
        self.flush_meters().await?;
        sqlx::query!("delete from processes where id = $1", process.id).execute(self.background_db()).await?;
        Ok(())
    }

    pub async fn health(&self, _: Proof<can::ReadStatus>) -> Result<Health> {
        let rows = sqlx::query!(
            "select host, pid, role, version, stores, started_at,
                    case when seen_at < now() - make_interval(secs => $1) then seen_at end as silent_since
             from processes where seen_at > now() - make_interval(secs => $2) order by role, started_at",
            SILENT_AFTER.as_secs_f64(),
            LISTED_WHILE_SILENT.as_secs_f64(),
        );
        let mut health = Health { stores: Vec::new(), processes: Vec::new() };
        for row in rows.fetch_all(self.db()).await? {
            if row.silent_since.is_none() {
                // A process of another version may report in another shape.
                let stores: Vec<StoreHealth> = serde_json::from_value(row.stores).unwrap_or_default();
                stores.into_iter().for_each(|store| keep_worst(&mut health.stores, store));
            }
            health.processes.push(Process {
                host: row.host,
                pid: row.pid,
                role: row.role.parse()?,
                version: row.version,
                started_at: row.started_at,
                silent_since: row.silent_since,
            });
        }
        Ok(health)
    }
}

fn keep_worst(stores: &mut Vec<StoreHealth>, found: StoreHealth) {
    match stores.iter_mut().find(|known| known.name == found.name) {
        Some(known) if (found.state, &found.detail) > (known.state, &known.detail) => *known = found,
        Some(_) => {}
        None => stores.push(found),
    }
}
