//! What an area's rows are measured with: fresh stores, a server on them, and the ways to put load on either.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fanfare_testing::{TestServer, TestStores};
use futures::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use redis::aio::MultiplexedConnection;
use sqlx::{PgPool, postgres::PgPoolOptions};

use crate::Options;
use crate::http::{Call, Connection};
use crate::report::{self, Figure};
use crate::sample::Sample;

/// How many clients a load has, unless a row says otherwise.
pub const CLIENTS: usize = 32;

pub struct Bench {
    pub server: TestServer,
    /// The server's Postgres. References keep their tables in the schema `reference`.
    pub db: PgPool,
    pub redis: MultiplexedConnection,
    pub stores: TestStores,
    options: Options,
    random: RefCell<StdRng>,
    serial: Cell<u64>,
}

impl Bench {
    pub async fn area(options: &Options, name: &str, rows: impl AsyncFnOnce(&Self) -> Result<()>) -> Result<()> {
        if !options.areas.is_empty() && !options.areas.iter().any(|area| area == name) {
            return Ok(());
        }
        let binary = options.binary.canonicalize().context("there is no binary to measure: see --binary")?;
        let stores = TestStores::start_at_full_size().await;
        let server = TestServer::start_on(&binary.to_string_lossy(), &stores).await;
        let db = PgPoolOptions::new().max_connections(CLIENTS as u32).test_before_acquire(false);
        let db = db.connect(&stores.database_url()).await?;
        sqlx::query("create schema reference").execute(&db).await?;
        let patient = redis::AsyncConnectionConfig::new().set_response_timeout(None);
        let redis =
            redis::Client::open(stores.redis_url())?.get_multiplexed_async_connection_with_config(&patient).await?;
        let random = RefCell::new(StdRng::seed_from_u64(options.seed));
        let bench = Self { server, db, redis, stores, options: options.clone(), random, serial: Cell::new(0) };
        rows(&bench).await.with_context(|| format!("in the {name} rows"))?;
        bench.report_memory(name).await
    }

    /// A count at this run's scale.
    pub fn scaled(&self, usual: u64) -> u64 {
        ((usual as f64 * self.options.scale) as u64).max(1)
    }

    /// A number that no earlier call has returned.
    pub fn serial(&self) -> u64 {
        self.serial.replace(self.serial.get() + 1)
    }

    pub fn below(&self, end: u64) -> u64 {
        self.random.borrow_mut().random_range(0..end)
    }

    /// A number below `end`, about as likely as the inverse of its rank.
    pub fn zipf(&self, end: u64) -> u64 {
        (((end + 1) as f64).powf(self.random.borrow_mut().random()) as u64).clamp(1, end) - 1
    }

    /// Whether `--only` lets a row run: ask before loading data that only this row needs.
    pub fn wants(&self, row: &str) -> bool {
        row.contains(&self.options.only)
    }

    /// Measures Fanfare and a reference in turn, and prints how many times better Fanfare is.
    pub async fn compare(
        &self,
        row: &str,
        mut fanfare: impl AsyncFnMut() -> Result<Figure>,
        reference_name: &str,
        mut reference: impl AsyncFnMut() -> Result<Figure>,
    ) -> Result<()> {
        if self.wants(row) {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            for _ in 0..self.options.rounds {
                ours.push(fanfare().await.context(row.to_owned())?);
                self.server.settle().await;
                theirs.push(reference().await.context(reference_name.to_owned())?);
            }
            report::comparison(row, &ours, reference_name, &theirs);
        }
        Ok(())
    }

    /// A row with no reference, or one that can be measured only once: a `Figure` can be printed by `report::alone`.
    pub async fn measure(&self, row: &str, mut fanfare: impl AsyncFnMut() -> Result<Figure>) -> Result<()> {
        if self.wants(row) {
            let mut figures = Vec::new();
            for _ in 0..self.options.rounds {
                figures.push(fanfare().await.context(row.to_owned())?);
            }
            report::alone(row, &figures);
        }
        Ok(())
    }

    /// Sends calls from each of `clients` connections for `--seconds`. An answer that is no success is an error.
    /// `next` may end the load early with None.
    pub async fn load(&self, clients: usize, next: impl Fn() -> Option<Call>) -> Result<Sample> {
        self.send_until(clients, Some(self.deadline()), next).await
    }

    /// Like [`Self::load`], but the time runs until the writes show in reads.
    pub async fn write_load(&self, clients: usize, next: impl Fn() -> Option<Call>) -> Result<Sample> {
        let mut sample = self.load(clients, next).await?;
        sample.elapsed += self.settle().await?;
        Ok(sample)
    }

    /// Sends all of `calls`, however long it takes, and waits until they show in reads.
    pub async fn send_all(&self, clients: usize, calls: impl Iterator<Item = Call>) -> Result<Sample> {
        let calls = RefCell::new(calls);
        let mut sample = self.send_until(clients, None, || calls.borrow_mut().next()).await?;
        sample.elapsed += self.settle().await?;
        Ok(sample)
    }

    /// Runs a reference's `work` in `clients` loops for `--seconds`.
    pub async fn repeat(&self, clients: usize, work: impl AsyncFn() -> Result<()>) -> Result<Sample> {
        let (deadline, started) = (self.deadline(), Instant::now());
        let client = async |_| {
            let mut latencies = Vec::new();
            while Instant::now() < deadline {
                latencies.push(timed(work()).await?);
            }
            anyhow::Ok(latencies)
        };
        Ok(Sample::new(try_join_all((0..clients).map(client)).await?.concat(), started.elapsed()))
    }

    pub async fn connect(&self) -> Result<Connection> {
        Connection::open(self.server.url(), self.server.key()).await
    }

    /// Waits for `idle`, however long it takes, and returns how long that was.
    pub async fn settle(&self) -> Result<Duration> {
        let (mut connection, started) = (self.connect().await?, Instant::now());
        while connection.json(Call::get("/v1/status?wait=60")).await?["idle"] != true {}
        Ok(started.elapsed())
    }

    async fn send_until(
        &self,
        clients: usize,
        deadline: Option<Instant>,
        next: impl Fn() -> Option<Call>,
    ) -> Result<Sample> {
        let started = Instant::now();
        let client = async |_| {
            let (mut connection, mut latencies) = (self.connect().await?, Vec::new());
            while deadline.is_none_or(|deadline| Instant::now() < deadline)
                && let Some(call) = next()
            {
                latencies.push(timed(connection.send(call)).await?);
            }
            anyhow::Ok(latencies)
        };
        Ok(Sample::new(try_join_all((0..clients).map(client)).await?.concat(), started.elapsed()))
    }

    fn deadline(&self) -> Instant {
        Instant::now() + Duration::from_secs_f64(self.options.seconds)
    }

    async fn report_memory(&self, area: &str) -> Result<()> {
        let process = self.server.id().to_string();
        let output = tokio::process::Command::new("ps").args(["-o", "rss=", "-p", &process]).output().await?;
        let kilobytes: f64 = String::from_utf8_lossy(&output.stdout).trim().parse()?;
        report::alone(&format!("The server's memory after the {area} rows"), &[Figure::cost(kilobytes / 1024.0, "MB")]);
        Ok(())
    }
}

pub async fn timed<T>(work: impl Future<Output = Result<T>>) -> Result<Duration> {
    let started = Instant::now();
    work.await?;
    Ok(started.elapsed())
}
