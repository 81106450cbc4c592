//! Decides whether a request is taken on. One that is not gets 503 at once: nothing queues here.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS};
use axum::response::{IntoResponse, Response};
use axum::{Router, body::Body};
use fanfare_api::problem_response;
use fanfare_platform::Platform;
use fanfare_types::Problem;
use hyper::{Request, body::Incoming};
use tokio::sync::Semaphore;
use tower::ServiceExt;

use super::body::{self, Trouble};
use super::limits::Limits;

pub const READINESS_PATH: &str = "/readyz";

pub struct Admission {
    pub limits: Limits,
    router: Router,
    platform: Platform,
    requests: Semaphore,
    body_bytes: Arc<Semaphore>,
    shed: AtomicU64,
}

/// Whether a connection lies within the limit.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Regular,
    Spare,
}

impl Admission {
    pub fn new(router: Router, platform: Platform, limits: Limits) -> Self {
        Self {
            limits,
            // Builds the handlers once, and not for each request.
            router: router.with_state(()),
            platform,
            requests: Semaphore::new(limits.requests),
            body_bytes: Arc::new(Semaphore::new(limits.body_bytes)),
            shed: AtomicU64::new(0),
        }
    }

    pub async fn answer(&self, request: Request<Incoming>, seat: Seat) -> Response {
        let answer = match (request.uri().path(), seat) {
            // A busy process must not be taken for a dead one.
            (READINESS_PATH, _) => self.route(request.map(|_| Body::empty())).await,
            (_, Seat::Spare) => Err(self.shed("connections")),
            (_, Seat::Regular) => self.admit(request).await,
        };
        // These refusals tell nothing, so a page of any origin may read them.
        let readable = [(ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (ACCESS_CONTROL_EXPOSE_HEADERS, "retry-after")];
        answer.unwrap_or_else(|problem| (readable, problem_response(problem)).into_response())
    }

    async fn admit(&self, request: Request<Incoming>) -> Result<Response, Problem> {
        let _place = self.requests.try_acquire().map_err(|_| self.shed("requests in progress"))?;
        let (head, body) = request.into_parts();
        let (body, meter) = body::metered(body, &self.body_bytes, self.limits.client_patience);
        let response = self.route(Request::from_parts(head, body)).await?;
        // To the handler, a body that was cut off is malformed.
        match meter.and_then(|meter| meter.trouble()) {
            None => Ok(response),
            Some(Trouble::NoRoom) => Err(self.shed("large bodies")),
            Some(Trouble::TooSlow) => Err(Problem::new(408, "too_slow", "the request's body came too slowly")),
        }
    }

    async fn route(&self, request: Request<Body>) -> Result<Response, Problem> {
        match self.platform.unless_postgres_is_away(self.router.clone().oneshot(request)).await {
            Some(Ok(response)) => Ok(response),
            None => Err(Problem::new(503, "unavailable", "Postgres is away: try again shortly").with("retry_after", 1)),
        }
    }

    fn shed(&self, what: &str) -> Problem {
        let total = self.shed.fetch_add(1, Ordering::Relaxed) + 1;
        // A line for each would add to the load.
        if total.is_power_of_two() || total.is_multiple_of(10_000) {
            tracing::warn!(total, "a request was shed: there are too many {what}");
        }
        let detail = format!("the server has too many {what}: try again shortly");
        Problem::new(503, "overloaded", detail).with("retry_after", 1)
    }
}
