//! Cuts a file's rows into batches, on a thread of its own, at most one batch ahead of the sender.

use std::{mem, thread};

use fanfare_import::{Entry, Fault, Reader};
use fanfare_types::limits::MAX_REQUEST_BYTES;
use futures::channel::mpsc;
use futures::executor::block_on;
use futures::{SinkExt, Stream, StreamExt, future, stream};

/// A batch ends with the entry that takes it past this. No entry is larger, so a request keeps within its limit.
const FULL_BYTES: usize = MAX_REQUEST_BYTES / 4;

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<(u64, Entry)>,
    /// The rows among them that could not be read, each with its cause.
    pub refused: Vec<(u64, String)>,
    bytes: usize,
}

/// The rows before a fault that ends the file still come as a batch.
pub fn read(reader: Reader<Entry>, rows_in_batch: usize) -> impl Stream<Item = Result<Batch, Fault>> {
    let (mut sender, receiver) = mpsc::channel(0);
    let reading = thread::spawn(move || {
        let mut hand_over = |batch| block_on(sender.send(batch));
        let mut batch = Batch::default();
        for row in reader {
            match row {
                Ok(row) => batch.add(row.number, row.value),
                Err(fault) => return hand_over(Ok(batch)).and_then(|()| hand_over(Err(fault))),
            }
            if batch.entries.len() + batch.refused.len() >= rows_in_batch || batch.bytes >= FULL_BYTES {
                hand_over(Ok(mem::take(&mut batch)))?;
            }
        }
        hand_over(Ok(batch))
    });
    // Without this, a reader that panics would look like the end of the file.
    let failure = stream::once(async { reading.join().err().map(|_| Err(Fault::new("reading the file failed"))) });
    receiver.chain(failure.filter_map(future::ready)).boxed()
}

impl Batch {
    fn add(&mut self, row: u64, entry: Result<Entry, Fault>) {
        match entry {
            Ok(entry) if entry.json.len() > FULL_BYTES => self.refused.push((row, "it is larger than 4 MB".to_owned())),
            Ok(entry) => {
                self.bytes += entry.json.len() + 1;
                self.entries.push((row, entry));
            }
            Err(fault) => self.refused.push((row, fault.to_string())),
        }
    }
}
