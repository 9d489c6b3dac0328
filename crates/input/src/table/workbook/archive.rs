//! The parts of a workbook's zip archive, each as a stream of its own.

use std::fmt::Display;
use std::io::{self, Read, Seek, SeekFrom};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use hardnut_budget::{Budget, format_size};
use zip::{CompressionMethod, ZipArchive};

use super::xml::Xml;
use crate::{Error, Source, Store};

/// An archive is read from its end, so one that comes through a pipe is held in memory.
const MAX_PIPED_BYTES: u64 = 1 << 30;

pub(super) struct Archive {
    pub(super) name: String,
    store: Store,
    zip: ZipArchive<Store>,
    budget: Budget,
}

pub(super) fn damaged(name: &str, cause: impl Display) -> Error {
    let cause = crate::printable(&cause.to_string()).into_owned();
    Error::invalid(name, format!("the workbook is damaged or cut short ({cause})"))
}

impl Archive {
    pub(super) fn open(source: Source, budget: &Budget) -> Result<Self, Error> {
        let name = source.name().to_owned();
        let store = match source.store() {
            Some(store) => store.clone(),
            None => Store::of_bytes(source.into_bytes(MAX_PIPED_BYTES.min(budget.memory()))?),
        };
        let zip = ZipArchive::new(store.clone()).map_err(|error| damaged(&name, error))?;
        Ok(Self { name, store, zip, budget: budget.clone() })
    }

    /// The XML at `path`, if there is any. It may unpack to `limit` bytes.
    pub(super) fn part(&mut self, path: &str, limit: u64) -> Result<Option<Xml>, Error> {
        let name = &self.name;
        let Some(index) = self.zip.index_for_name(path) else { return Ok(None) };
        let entry = self.zip.by_index_raw(index).map_err(|error| damaged(name, error))?;
        if entry.size() > limit {
            let limit = format_size(limit);
            let cause = format!("a part of the workbook unpacks to more than the limit of {limit}");
            return Err(Error::invalid(name, format!("{cause}; save the table as CSV")));
        }
        let start = entry.data_start().ok_or_else(|| damaged(name, "a part has no start"))?;
        let mut store = self.store.clone();
        store.seek(SeekFrom::Start(start)).map_err(|error| damaged(name, error))?;
        let packed = store.take(entry.compressed_size());
        let unpacked: Box<dyn Read + Send> = match entry.compression() {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            _ => return Err(damaged(name, "a part is packed in an unknown way")),
        };
        // The stated size has passed the limit, and the checksum fails if there is more.
        let bytes = CrcReader::new(unpacked.take(entry.size()));
        Ok(Some(Xml::new(name, Box::new(Checked { bytes, crc: entry.crc32() }), &self.budget)))
    }
}

/// Compares the checksum at the end.
struct Checked<R> {
    bytes: CrcReader<R>,
    crc: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 if self.bytes.crc().sum() != self.crc => Err(io::Error::other("wrong checksum")),
            count => Ok(count),
        }
    }
}
