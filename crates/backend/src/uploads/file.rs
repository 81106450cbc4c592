//! An upload's bytes, written and read a chunk at a time.

use std::{
    io::{self, Cursor, Read},
    mem,
    pin::pin,
    sync::Arc,
    thread,
};

use anyhow::anyhow;
use fanfare_platform::{Error, Result};
use fanfare_types::{
    Problem,
    imports::{MAX_UPLOAD_BYTES, upload_too_large},
};
use futures::{Stream, TryStreamExt};
use parking_lot::Mutex;
use sqlx::PgPool;
use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
};

const CHUNK_BYTES: usize = 512 * 1024;

#[derive(Clone)]
pub(super) struct StoredFile {
    db: PgPool,
    upload: i64,
    pub bytes: i64,
    runtime: Handle,
    /// The reader takes any failure of its input for a fault of the file, so the store's own is kept here.
    failure: Arc<Mutex<Option<Error>>>,
}

impl StoredFile {
    pub fn new(db: &PgPool, upload: i64, bytes: i64) -> Self {
        Self { db: db.clone(), upload, bytes, runtime: Handle::current(), failure: Arc::default() }
    }

    /// Each chunk has its own commit, so a slow sender holds no connection.
    pub async fn store(
        db: &PgPool,
        upload: i64,
        pieces: impl Stream<Item = Result<impl AsRef<[u8]>, Problem>>,
    ) -> Result<Self> {
        let (mut file, mut pieces, mut chunk) = (Self::new(db, upload, 0), pin!(pieces), Vec::new());
        while let Some(piece) = pieces.try_next().await? {
            if file.bytes as usize + chunk.len() + piece.as_ref().len() > MAX_UPLOAD_BYTES {
                return Err(upload_too_large().into());
            }
            chunk.extend_from_slice(piece.as_ref());
            if chunk.len() >= CHUNK_BYTES {
                file.append(mem::take(&mut chunk)).await?;
            }
        }
        if !chunk.is_empty() {
            file.append(chunk).await?;
        }
        Ok(file)
    }

    /// Runs `read` on a thread of its own, for which a process that is stopping does not wait.
    pub async fn read<T: Send + 'static>(&self, read: impl FnOnce(&Self) -> T + Send + 'static) -> Result<T> {
        let (file, (sender, receiver)) = (self.clone(), oneshot::channel());
        thread::spawn(move || drop(sender.send(read(&file))));
        let outcome = receiver.await.map_err(|_| Error::internal("reading an upload panicked"))?;
        self.check().map(|()| outcome)
    }

    /// The bytes from the start. Reading them blocks.
    pub fn open(&self) -> Bytes {
        let (file, (sender, chunks)) = (self.clone(), mpsc::channel(1));
        self.runtime.spawn(async move {
            if let Err(error) = file.send_chunks(&sender).await {
                *file.failure.lock() = Some(error);
            }
        });
        Bytes { chunks, chunk: Cursor::default(), left: self.bytes as usize, failure: self.failure.clone() }
    }

    /// Whether all that was read came whole from the store.
    pub fn check(&self) -> Result<()> {
        self.failure.lock().take().map_or(Ok(()), Err)
    }

    async fn append(&mut self, chunk: Vec<u8>) -> Result<()> {
        sqlx::query!("insert into upload_chunks values ($1, $2, $3)", self.upload, self.bytes, chunk)
            .execute(&self.db)
            .await?;
        self.bytes += chunk.len() as i64;
        Ok(())
    }

    async fn send_chunks(&self, sender: &mpsc::Sender<Vec<u8>>) -> Result<()> {
        let mut start = 0;
        while start < self.bytes {
            let Ok(room) = sender.reserve().await else { break };
            let chunk = sqlx::query_scalar!(
                "select bytes from upload_chunks where upload = $1 and start = $2",
                self.upload,
                start
            );
            let chunk = chunk.fetch_optional(&self.db).await?.ok_or_else(super::gone)?;
            start += chunk.len() as i64;
            room.send(chunk);
        }
        Ok(())
    }
}

pub(super) struct Bytes {
    chunks: mpsc::Receiver<Vec<u8>>,
    chunk: Cursor<Vec<u8>>,
    left: usize,
    failure: Arc<Mutex<Option<Error>>>,
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left > 0 && self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let Some(chunk) = self.chunks.blocking_recv() else {
                self.failure.lock().get_or_insert_with(|| Error::Unavailable(anyhow!("an upload's chunks stopped")));
                return Err(io::ErrorKind::BrokenPipe.into());
            };
            self.chunk = Cursor::new(chunk);
        }
        let count = self.chunk.read(buffer)?;
        self.left -= count;
        Ok(count)
    }
}
