//! Cuts a file's rows into batches, on a thread of its own, at most one batch ahead of the sender.

use std::{mem, thread};

use fanfare_types::limits::MAX_REQUEST_BYTES;
use futures::channel::mpsc;
use futures::executor::block_on;
use futures::stream::BoxStream;
use futures::{SinkExt, StreamExt, future, stream};

use crate::fault::fault;
use crate::{Entry, Fault, Row};

pub const ROWS_IN_BATCH: u16 = 5_000;

/// A batch ends with the row that takes it past this. No entry is larger, so a request keeps within its limit.
const FULL_BYTES: usize = MAX_REQUEST_BYTES / 4;

/// Rows that follow each other in a file, the refused ones too.
#[derive(Default)]
pub struct Batch {
    pub rows: Vec<Row<Entry>>,
    bytes: usize,
}

/// The same rows always give the same batches. Those before a fault that ends the file still come as one.
pub fn batches(
    rows: impl Iterator<Item = Result<Row<Entry>, Fault>> + Send + 'static,
    rows_in_batch: u16,
) -> BoxStream<'static, Result<Batch, Fault>> {
    let (mut sender, receiver) = mpsc::channel(0);
    let reading = thread::spawn(move || {
        let mut hand_over = |batch| block_on(sender.send(batch));
        let mut batch = Batch::default();
        for row in rows {
            match row {
                Ok(row) => batch.add(row),
                Err(fault) => return hand_over(Ok(batch)).and_then(|()| hand_over(Err(fault))),
            }
            if batch.rows.len() >= rows_in_batch.into() || batch.bytes >= FULL_BYTES {
                hand_over(Ok(mem::take(&mut batch)))?;
            }
        }
        hand_over(Ok(batch))
    });
    // Without this, a reader that panics would look like the end of the file.
    let failed = |_| Err(fault!("reading the file failed", "파일을 읽지 못했습니다"));
    let failure = stream::once(async move { reading.join().err().map(failed) });
    receiver.chain(failure.filter_map(future::ready)).boxed()
}

impl Batch {
    fn add(&mut self, mut row: Row<Entry>) {
        if row.value.as_ref().is_ok_and(|entry| entry.json.len() > FULL_BYTES) {
            row.value = Err(fault!("it is larger than 4 MB", "4 MB를 넘습니다"));
        }
        let sent = row.value.as_ref().map_or(0, |entry| entry.json.len() + 1);
        let kept = row.written.iter().map(|cell| size_of::<String>() + cell.len()).sum();
        self.bytes += sent.max(kept);
        self.rows.push(row);
    }
}
