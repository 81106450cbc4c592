//! A request's body, which must keep coming, and whose bytes count against the process's budget until the answer.
//!
//! Bytes count as they arrive, so a client cannot take up the budget by merely announcing them.

use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::{BoxError, body::Body};
use fanfare_types::limits::MAX_REQUEST_BYTES;
use hyper::body::{Body as HttpBody, Bytes, Frame, Incoming, SizeHint};
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::{Instant, Sleep, sleep_until};

/// So much of each body is free, so that large ones cannot crowd out the ordinary. The limit of requests bounds it.
const FREE_BYTES: usize = 64 * 1024;
/// What has arrived puts the deadline off at this rate.
const LEAST_BYTES_PER_SECOND: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Trouble {
    #[error("there is no room for the body")]
    NoRoom,
    #[error("the body came too slowly")]
    TooSlow,
}

/// Gives the bytes back when the body and the request are both over.
pub struct Meter {
    budget: Arc<Semaphore>,
    charged: Mutex<usize>,
    trouble: OnceLock<Trouble>,
}

pub fn metered(body: Incoming, budget: &Arc<Semaphore>, patience: Duration) -> (Body, Option<Arc<Meter>>) {
    if body.is_end_stream() {
        return (Body::empty(), None);
    }
    let meter = Arc::new(Meter { budget: budget.clone(), charged: Mutex::new(0), trouble: OnceLock::new() });
    let body = Metered { body, meter: meter.clone(), received: 0, due: Instant::now() + patience, timer: None };
    (Body::new(body), Some(meter))
}

impl Meter {
    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble.get().copied()
    }

    /// A body that is longer than a request may be is a file, which is passed on as it comes.
    fn charge_for(&self, received: usize) -> Result<(), Trouble> {
        let due = received.min(MAX_REQUEST_BYTES).saturating_sub(FREE_BYTES);
        if due > 0 {
            let mut charged = self.charged.lock();
            self.budget.try_acquire_many((due - *charged) as u32).map_err(|_| Trouble::NoRoom)?.forget();
            *charged = due;
        }
        Ok(())
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.budget.add_permits(*self.charged.get_mut());
    }
}

struct Metered {
    body: Incoming,
    meter: Arc<Meter>,
    received: usize,
    due: Instant,
    /// Made only once the body has to be waited for.
    timer: Option<Pin<Box<Sleep>>>,
}

impl Metered {
    fn poll_deadline(&mut self, context: &mut Context<'_>) -> Poll<Trouble> {
        let deadline = self.due + Duration::from_secs((self.received / LEAST_BYTES_PER_SECOND) as u64);
        let timer = self.timer.get_or_insert_with(|| Box::pin(sleep_until(deadline)));
        timer.as_mut().reset(deadline);
        timer.as_mut().poll(context).map(|()| Trouble::TooSlow)
    }
}

impl HttpBody for Metered {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let frame = match Pin::new(&mut self.body).poll_frame(context)? {
            Poll::Ready(None) => return Poll::Ready(None),
            Poll::Ready(Some(frame)) => {
                self.received += frame.data_ref().map_or(0, Bytes::len);
                self.meter.charge_for(self.received).map(|()| frame)
            }
            Poll::Pending => Err(ready!(self.poll_deadline(context))),
        };
        Poll::Ready(Some(frame.map_err(|trouble| (*self.meter.trouble.get_or_init(|| trouble)).into())))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
