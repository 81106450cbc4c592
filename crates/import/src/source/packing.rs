//! How far a gzip file or a workbook may unpack. A few megabytes can hold gigabytes.

use std::io::{self, Read, Take};

use flate2::read::MultiGzDecoder;

use super::Input;
use crate::Fault;
use crate::fault::fault;

const ALWAYS_ALLOWED_BYTES: u64 = 16 << 20;
/// Real tables shrink to a fifth or a thirtieth.
const MAX_RATIO: u64 = 200;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;

pub(super) fn check_unpacked(unpacked: u64, packed: u64) -> Result<(), Fault> {
    if unpacked > packed.saturating_mul(MAX_RATIO).clamp(ALWAYS_ALLOWED_BYTES, MAX_UNPACKED_BYTES) {
        return Err(fault!(
            "the file unpacks to more than {MAX_RATIO} times its size, or to more than 4 GB: import it as plain text",
            "압축을 풀면 원래 크기의 {MAX_RATIO}배 또는 4 GB를 넘습니다. 압축하지 않은 텍스트 파일로 가져오세요",
        ));
    }
    Ok(())
}

pub(super) struct Gunzipped {
    /// `Take` counts the packed bytes.
    decoder: MultiGzDecoder<Take<Input>>,
    unpacked: u64,
}

impl Gunzipped {
    pub fn new(input: Input) -> Self {
        Self { decoder: MultiGzDecoder::new(input.take(u64::MAX)), unpacked: 0 }
    }
}

impl Read for Gunzipped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        self.unpacked += count as u64;
        check_unpacked(self.unpacked, u64::MAX - self.decoder.get_ref().limit()).map_err(io::Error::other)?;
        Ok(count)
    }
}
