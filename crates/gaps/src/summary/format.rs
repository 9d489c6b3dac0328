//! The summary file, versions 1 to 3.
//!
//! It is a magic of 8 bytes and the version in 4, then chunks. A chunk is its length in 4 bytes,
//! that many bytes of zstd, and the CRC-32 of everything in the file so far but the checksums.
//! The first chunk holds the header as JSON, the next ones the tape, and the last is empty.
//! Numbers are little-endian. Each later version has more fields in its header, and is written
//! only where one of them is used.

use std::io::{self, Write};

use crc32fast::Hasher;
use hardnut_input::{Source, zstandard};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::ids::Recipe;
use crate::spill::Spool;
use crate::tape::Tape;

/// No text starts like this, and a transfer that mends line endings breaks it.
const MAGIC: &[u8; 8] = b"\x89GAPS\r\n\0";
const NEWEST_VERSION: u32 = 3;
const TAPE_CHUNK_BYTES: usize = 256 << 10;
const MOST_CHUNK_BYTES: usize = 4 << 20;
const ZSTD_LEVEL: i32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub recipe: Recipe,
    pub skipped: u64,
    pub passed_over: u64,
    // Only an option of version 3 makes these more than 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub filtered: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub blank: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ignored: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// Whether `source` is a summary, or the remains of one.
pub(super) fn is_summary(source: &mut Source) -> Result<bool, Error> {
    let is_named_so = source.name().ends_with(".gaps");
    let start = source.peek(MAGIC.len())?;
    let differences = start.iter().zip(MAGIC).filter(|(byte, magic)| byte != magic).count();
    Ok(is_named_so || (!start.is_empty() && differences <= start.len() / 4))
}

pub(super) fn write(
    header: &Header,
    tape: &Tape,
    file: &str,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let failed = |error| Error::from(hardnut_input::Error::io(file, error));
    let mut writer = ChunkWriter { out, checksum: Hasher::new() };
    let has_new_counts = [header.filtered, header.blank, header.ignored] != [0; 3];
    let version = if has_new_counts { NEWEST_VERSION } else { header.recipe.least_version() };
    writer.put(&[&MAGIC[..], &version.to_le_bytes()].concat()).map_err(failed)?;
    let json = serde_json::to_vec(header).map_err(io::Error::from);
    json.and_then(|json| writer.put_chunk(&json)).map_err(failed)?;
    let mut chunk = Vec::new();
    for offset in (0..tape.bytes.size()).step_by(TAPE_CHUNK_BYTES) {
        tape.bytes.read(offset, TAPE_CHUNK_BYTES, &mut chunk)?;
        writer.put_chunk(&chunk).map_err(failed)?;
    }
    writer.put_chunk(&[]).map_err(failed)
}

struct ChunkWriter<'a> {
    out: &'a mut dyn Write,
    checksum: Hasher,
}

impl ChunkWriter<'_> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.out.write_all(bytes)
    }

    fn put_chunk(&mut self, content: &[u8]) -> io::Result<()> {
        let packed = zstandard::compress(content, ZSTD_LEVEL)?;
        self.put(&(packed.len() as u32).to_le_bytes())?;
        self.put(&packed)?;
        self.out.write_all(&self.checksum.clone().finalize().to_le_bytes())
    }
}

/// Reads a summary as a stream. No byte is used before its checksum has been verified.
pub(super) struct ChunkReader {
    source: Source,
    checksum: Hasher,
}

impl ChunkReader {
    pub(super) fn open(source: Source) -> Result<(Self, Header), Error> {
        let mut reader = Self { source, checksum: Hasher::new() };
        let magic = reader.take(MAGIC.len())?;
        let version = reader.take_number()?;
        if magic != MAGIC {
            return Err(Error::Malformed);
        } else if !(1..=NEWEST_VERSION).contains(&version) {
            let cause = format!(
                "this summary has version {version}, and only 1 to {NEWEST_VERSION} can be read; \
                 it is damaged, or needs a newer hardnut"
            );
            return Err(reader.source.invalid(cause).into());
        }
        reader.checksum.update(&[magic, version.to_le_bytes().into()].concat());
        let header = serde_json::from_slice(&reader.take_chunk()?).map_err(|_| Error::Malformed)?;
        Ok((reader, header))
    }

    pub(super) fn copy_tape(mut self, mut spool: Spool) -> Result<Tape, Error> {
        loop {
            let chunk = self.take_chunk()?;
            if chunk.is_empty() {
                break;
            }
            spool.buffer.extend(chunk);
            spool.flush_if_full()?;
        }
        if !self.source.peek(1)?.is_empty() {
            return Err(Error::Malformed);
        }
        Ok(Tape { bytes: spool.finish()? })
    }

    fn take_chunk(&mut self) -> Result<Vec<u8>, Error> {
        let length = self.take_number()?;
        if length as usize > MOST_CHUNK_BYTES {
            return Err(Error::Malformed);
        }
        let packed = self.take(length as usize)?;
        self.checksum.update(&length.to_le_bytes());
        self.checksum.update(&packed);
        if self.take_number()? != self.checksum.clone().finalize() {
            return Err(Error::Malformed);
        }
        zstandard::decompress(&packed, MOST_CHUNK_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::Unsupported => self.source.invalid(error).into(),
            _ => Error::Malformed,
        })
    }

    fn take_number(&mut self) -> Result<u32, Error> {
        self.take(4)?.try_into().map(u32::from_le_bytes).map_err(|_| Error::Malformed)
    }

    fn take(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = self.source.peek(count)?.to_vec();
        if bytes.len() < count {
            return Err(Error::Malformed);
        }
        // All of it has been peeked, so one read consumes it.
        self.source.read_some(&mut bytes)?;
        Ok(bytes)
    }
}
