//! How often each key has come, in memory that does not grow: a hash table that moves into a temporary file.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

pub(crate) const KEY_BYTES: usize = 12;

/// A key, and then its count in 32 bits. A bucket fills from its start, and an empty slot is zero.
type Slot = [u8; 16];
type Bucket = [Slot; 128];

const COUNT_BITS: u32 = 32;
const BYTES_IN_MEMORY: usize = 1024 * 1024;

pub(crate) struct Counts {
    file: SpooledTempFile,
    buckets: u64,
    /// Random, so that no file can be made to fill one bucket.
    spread: RandomState,
}

impl Default for Counts {
    fn default() -> Self {
        Self { file: SpooledTempFile::new(BYTES_IN_MEMORY), buckets: 0, spread: RandomState::new() }
    }
}

impl Counts {
    /// Counts a key of [`KEY_BYTES`] once more, and gives its count.
    pub fn add(&mut self, key: u128) -> io::Result<u32> {
        if self.buckets == 0 {
            self.write(0, 0, &empty_bucket())?;
            self.buckets = 1;
        }
        loop {
            let index = self.spread.hash_one(key) % self.buckets;
            let bucket = self.read(index)?;
            let mut slots = bucket.iter().map(|slot| u128::from_ne_bytes(*slot)).enumerate();
            if let Some((at, slot)) = slots.find(|&(_, slot)| slot == 0 || slot >> COUNT_BITS == key) {
                let count = (slot as u32).checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
                self.write(index, at, &[(key << COUNT_BITS | u128::from(count)).to_ne_bytes()])?;
                return Ok(count);
            }
            self.double()?;
        }
    }

    /// Each bucket's keys either stay, or move to its twin in the new half.
    fn double(&mut self) -> io::Result<()> {
        for index in 0..self.buckets {
            let (mut halves, mut filled) = ([empty_bucket(); 2], [0; 2]);
            for slot in self.read(index)?.into_iter().take_while(|slot| *slot != Slot::default()) {
                let hash = self.spread.hash_one(u128::from_ne_bytes(slot) >> COUNT_BITS);
                let half = usize::from(hash % (2 * self.buckets) != index);
                halves[half][filled[half]] = slot;
                filled[half] += 1;
            }
            self.write(index, 0, &halves[0])?;
            self.write(index + self.buckets, 0, &halves[1])?;
        }
        self.buckets *= 2;
        Ok(())
    }

    fn read(&mut self, index: u64) -> io::Result<Bucket> {
        let mut bucket = empty_bucket();
        self.seek(index, 0)?;
        self.file.read_exact(bucket.as_flattened_mut())?;
        Ok(bucket)
    }

    fn write(&mut self, index: u64, at: usize, slots: &[Slot]) -> io::Result<()> {
        self.seek(index, at)?;
        self.file.write_all(slots.as_flattened())
    }

    fn seek(&mut self, index: u64, at: usize) -> io::Result<u64> {
        self.file.seek(SeekFrom::Start(index * size_of::<Bucket>() as u64 + (at * size_of::<Slot>()) as u64))
    }
}

fn empty_bucket() -> Bucket {
    [[0; _]; _]
}
